"""The one filter between a campaign and anyone but its GM."""

from warptable.games.rpg.rules.secrets.events import event_for, shows_die
from warptable.games.rpg.rules.secrets.state import without_secrets

__all__ = ["event_for", "shows_die", "without_secrets"]
