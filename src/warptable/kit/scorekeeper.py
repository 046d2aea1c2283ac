"""What a club keeps of a game besides its final places, and what the lab can learn from that."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeAlias, TypeVar

from warptable.engine.game import AnyGame, Event

GameT = TypeVar("GameT", bound=AnyGame)

Order: TypeAlias = tuple[tuple[int, int], ...]
"""Each one who took part in a contest, with their place from 1. Those who tied have the same."""


class Tally(NamedTuple):
    """How often one seat tried one thing, such as a fighter or a level, and how often it worked."""

    seat: int
    subject: str
    tries: int
    successes: int


class Total(NamedTuple):
    """One member's tallies of one subject, over many games."""

    subject: str
    tries: int
    successes: int


class Highlight(NamedTuple):
    """A short list on a member's page."""

    title: str
    rows: Sequence[tuple[str, str]]
    """Each subject, with its figure in words."""


class Experience(NamedTuple):
    """What a club's recent games say of one player. A guest has none."""

    contests: int = 0
    strength: float = 1
    """One of 2 finishes above one of 1 two times in three."""
    tries: int = 0
    successes: int = 0


class Scorekeeper(Generic[GameT]):
    """Every member is optional. With none, a club rates each game once, by its final places."""

    contest_names: ClassVar[tuple[str, str]] = ("game", "games")
    handicap: ClassVar[str] = ""
    """What its lab model's advice evens a game out with, as in "head starts"."""
    enough: ClassVar[str] = ""
    """A sentence on what `skills` needs."""

    def orders(self, game: GameT, events: Sequence[Event]) -> Sequence[Order] | None:
        """The contests within a finished game, by seat, if those are what is rated."""
        return None

    def tallies(self, game: GameT, events: Sequence[Event]) -> Iterable[Tally]:
        return ()

    def highlights(self, totals: Sequence[Total]) -> Iterable[Highlight]:
        return ()

    def skills(self, seats: Sequence[Experience]) -> Mapping[str, Any]:
        """Fields of the lab model's `skills_type`, or none until there is enough to go on."""
        return {}


AnyScorekeeper = Scorekeeper[Any]


def tallied(tries: Iterable[tuple[int, str, bool]]) -> Iterator[Tally]:
    """From the seat, the subject and the success of each single try."""
    counted = Counter(tries)
    for seat, subject in dict.fromkeys(each[:2] for each in counted):
        successes = counted[seat, subject, True]
        yield Tally(seat, subject, successes + counted[seat, subject, False], successes)


def best_first(totals: Iterable[Total]) -> list[Total]:
    """By their share of successes, with two failures added, so that one lucky try does not lead."""
    return sorted(totals, key=lambda each: (-each.successes / (each.tries + 2), each.subject))
