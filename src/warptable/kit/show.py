"""What a game adds to the TV's show: its cards, who leads, and the awards at the end."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct

from warptable.engine.game import AnyGame, Event
from warptable.kit.cues import Moment

GameT = TypeVar("GameT", bound=AnyGame)
StateT = TypeVar("StateT")

Merit = tuple[float, ...]


class Award(Struct, frozen=True):
    """Something true and kind about one player's game."""

    seat: int
    title: str
    reason: str


class Show(Generic[GameT, StateT]):
    """Every member is optional. With none, a game still ends on a podium."""

    charts_merit: ClassVar[bool] = False
    """The end screen plots the first figure of `merit`, as a score, and not the progress."""
    ranks_by_place: ClassVar[bool] = False
    """The ranking says where each player got to, and not their score."""
    match_point_title: ClassVar[str] = "Match point for {}!"

    def __init__(self, game: GameT) -> None:
        self.game = game

    def merit(self, state: StateT, seat: int) -> Merit | None:
        """The greatest leads, and equals share a place. With None, nobody is said to lead."""
        return None

    def match_point(self, state: StateT, seat: int) -> str:
        """What would now end the game, if this seat is that close."""
        return ""

    def last_round(self, state: StateT) -> str:
        """Why the rules make this round the last, if they do."""
        return ""

    def result(self, events: Sequence[Event]) -> Moment | None:
        """The card that reveals what has just happened, before the pieces move."""
        return None

    def versus(self, events: Sequence[Event], state: StateT) -> Moment | None:
        """The card for a contest that these events have just set up."""
        return None

    def awards(self, events: Sequence[Event]) -> Iterator[Award]:
        """All that were earned in a finished game, the most telling first. A player gets one."""
        return iter(())


AnyShow = Show[Any, Any]


def for_the_most(title: str, tally: Counter[int], reason: Callable[[int], str]) -> Iterator[Award]:
    """An award for each seat that has the highest count, unless that is nothing."""
    most = max(tally.values(), default=0)
    return (Award(seat, title, reason(most)) for seat in sorted(tally) if tally[seat] == most > 0)
