"""A game that is played together."""

from warptable.engine.game import Capability


class Cooperative(Capability):
    """The players win or lose as one, so the game can end with no winner."""
