"""The one filter between a campaign and anyone but its GM."""

from warptable.games.rpg.rules.secrets.events import event_for, shows_die
from warptable.games.rpg.rules.secrets.state import for_a_playing_host, without_secrets

__all__ = ["event_for", "for_a_playing_host", "shows_die", "without_secrets"]
