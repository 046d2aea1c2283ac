"""The shape of most lines in the log."""

from warptable.games.rpg.rules.play.events.base import Who
from warptable.kit.presenter import Line


def about(who: Who, words: str, rule: int | None = None) -> Line:
    """A figure's name and then the words, as a line of its seat's."""
    return Line(f"{who.name} {words}.", who.seat, rule)
