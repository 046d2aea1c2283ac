"""A game that its host runs."""

from warptable.engine.game import Capability


class GameMaster(Capability):
    """The host plays no seat, and the game need not end."""
