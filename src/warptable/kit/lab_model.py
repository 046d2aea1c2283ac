"""What a game tells the lab: how its people play, what to count, and how long things take."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from random import Random
from typing import Annotated, Any, ClassVar, Generic, Literal, NamedTuple, Protocol, Self, TypeVar

from msgspec import Meta, Struct

from warptable.engine.capabilities.roster import Roster, starters_of
from warptable.engine.errors import SetupError
from warptable.engine.game import AnyGame, Event
from warptable.engine.position import Position
from warptable.engine.prompts import Answer, Prompt
from warptable.engine.wording import listing, quote, span

GameT = TypeVar("GameT", bound=AnyGame)
SkillsT = TypeVar("SkillsT", bound=Struct)
T = TypeVar("T")

SECONDS_A_TURN = 10

Players = Annotated[
    Annotated[int, Meta(ge=2, le=8)] | None,
    Meta(title="Players", description="How many play.", extra={"unset": "the usual number"}),
]


class Advice(NamedTuple):
    text: str
    by_seat: Mapping[str, Sequence[int]] = {}
    """The handicaps that follow it: for each option, a value for each seat."""
    before: Sequence[float] = ()
    after: Sequence[float] = ()
    """Each seat's chance of winning, without those handicaps and with them."""


class Fit(NamedTuple):
    text: str = ""
    options: Mapping[str, Any] = {}


Subject = Literal["time", "wins"]


class Question(NamedTuple):
    """A button on the lab's page. It is asked of the game that the reader has set up."""

    text: str
    subject: Subject
    """What its answer is about."""
    change: str = ""
    """The option or skill to vary, if any."""
    values: Sequence[Any] = ()
    """What to try it at. A number's may be a `range`."""
    assuming: Mapping[str, Any] = {}
    """Settings that it needs. It is not offered to a reader who has chosen others."""
    note: str = ""
    """Those settings in words, where the answer would not be clear without."""


HOW_LONG = Question("How long does a game take?", "time")
GOING_FIRST = Question("Does going first matter?", "wins")
HOW_EVEN = Question("How even is it between these players?", "wins")


class LabTools(Protocol):
    """What the lab lends a model that is working out advice."""

    pace: float
    """How many times as long as the model's guess these people take. Its minutes allow for it."""

    def minutes(self, model: "AnyModel") -> int:
        """How long its usual game takes, as set-up will say."""

    def rough_minutes(self, model: "AnyModel") -> int:
        """The same, from only a few games."""

    def sampled_wins(self, model: "AnyModel", *, is_rough: bool) -> list[float]:
        """Each seat's share of the wins, in a hundred games or so if rough, or else far more."""

    def wins(self, model: "AnyModel", starts: Sequence[Sequence[Hashable]]) -> list[list[float]]:
        """The exact chances of winning a race from each of these starts, whoever goes first."""


class PlayerCount(Struct, frozen=True, kw_only=True):
    players: Players = None


class Model(Generic[GameT, SkillsT]):
    """How people play a game. By default they choose at random, and nothing more is counted."""

    game_type: ClassVar[type[AnyGame]]
    skills_type: ClassVar[type[Struct]] = PlayerCount
    """Declared as options are, so it gets flags and a form in the same way."""
    wish_type: ClassVar[type[Struct] | None] = None
    """What set-up asks, in order to fit the options and give advice. No option has its names."""
    measures: ClassVar[Mapping[str, str]] = {}
    """What is counted in each game, with its words."""
    outcomes: ClassVar[Mapping[str, str]] = {}
    """The same, for what either happens in a game or does not."""
    places_title: ClassVar[str] = ""
    game_names: ClassVar[tuple[str, str]] = ("a game", "games")
    """What it plays, one and many."""
    length_unit: ClassVar[str] = "turns"
    quick_games: ClassVar[int] = 200
    """About a third of a second's worth, for a table that is waiting."""
    games_to_compare: ClassVar[int] = 1000
    """How many the lab's page offers to play."""
    can_stall: ClassVar[bool] = False
    subject: ClassVar[Subject] = "time"
    """What people most want to know."""
    change_names: ClassVar[Mapping[tuple[str, Any], str]] = {}
    """Players' own words for an option at a value, such as "No mercy", to begin a sentence."""
    passes_over: ClassVar[tuple[str, ...]] = ()
    """Options and skills that the lab's page does not offer to vary. It hides such skills."""

    game: GameT

    def __init__(self, options: Any, skills: SkillsT) -> None:
        counts = self.game_type.players_for(options)
        usual = 2 if 2 in counts else counts[0]
        self.seat(options, skills, getattr(skills, "players", None) or usual)

    @classmethod
    def for_options(cls, options: Any) -> "type[AnyModel]":
        """The model for these options, where they make it another sort of game."""
        return cls

    def seat(self, options: Struct, skills: SkillsT, players: int) -> None:
        """Set up a new game for this many players."""
        if players not in (counts := self.game_type.players_for(options)):
            raise SetupError(f"With these options it is for {span(counts)} players, not {players}.")
        self.skills = skills
        self.sides = tuple(f"Player {seat + 1}" for seat in range(players))
        self.game = self.game_type(self.sides, options)  # type: ignore[assignment]
        self.start: Any = Position.opening(self.game).state
        self.first_seat_starts = True

    @classmethod
    def at(cls, game: GameT, state: Any) -> Self:
        """A model that plays on from where a table stands, with players of equal skill."""
        model = cls(game.options, cls.skills_type(players=len(starters_of(game))))  # type: ignore[arg-type]
        model.game, model.start, model.sides = game, state, game.players
        model.first_seat_starts = False
        return model

    def with_skills(self, skills: Mapping[str, Any]) -> Self:
        """The same game from the same state, for players of these skills, latecomers included."""
        roster = Roster.of(self.game)
        options = roster.options_for_seats(range(len(self.sides))) if roster else self.game.options
        model = type(self)(options, self.skills_type(**skills))  # type: ignore[arg-type]
        model.game, model.start, model.sides = self.game, self.start, self.sides
        model.first_seat_starts = self.first_seat_starts
        return model

    @property
    def players(self) -> int:
        """How many people would sit at a table to play it."""
        return len(self.game.players)

    def questions(self) -> Iterable[Question]:
        """What people commonly ask. One that these options rule out is dropped by the page."""
        return HOW_LONG, GOING_FIRST

    @property
    def assumptions(self) -> str:
        """A sentence on how people play, and how long they take."""
        return f"Everyone chooses at random, and a turn takes {SECONDS_A_TURN} seconds."

    @property
    def all_outcomes(self) -> Mapping[str, str]:
        """Its `outcomes`, with any that depend on the options."""
        return self.outcomes

    def answer(self, state: Any, prompt: Prompt, random: Random) -> Answer:
        """Answer a choice or a report as a person might."""
        return random.choice(prompt.options)

    def measure(self, events: Sequence[Event]) -> Mapping[str, int]:
        """One game's `measures` and `outcomes`."""
        return {}

    def seconds(self, turns: int, measured: Mapping[str, int]) -> int:
        """How long people would take over that game."""
        return SECONDS_A_TURN * turns

    def length(self, turns: int, end: Any) -> int:
        return turns

    def places(self, events: Sequence[Event]) -> Iterable[str]:
        """Where on the board things happened, for the heat map."""
        return ()

    def place_name(self, place: str) -> str:
        return place

    def is_stuck(self, state: Any) -> bool:
        """Should the game be given up as a stalemate? It is asked once a turn."""
        return False

    def warnings(self) -> Iterable[str]:
        """What a reader of the report should know about this set-up."""
        return ()

    def wished(self, wish: Any) -> Self:
        """The model with any skills that the set-up form was told of."""
        return self

    def fit(self, wish: Any, lab: LabTools) -> Fit:
        """Settle the options that a wish `fits`, such as a board for the time that people have."""
        return Fit()

    def advise(self, names: Sequence[str], lab: LabTools) -> Advice | None:
        """How even the game is for these people, and the handicaps that would make it closer."""
        return None


class RaceModel(Model[GameT, SkillsT], ABC):
    """A game whose players never touch one another, so that it can be solved exactly.

    It ends when one finishes, or when all but one are out.
    """

    endings: tuple[str, str]
    """Those two, in words."""

    @abstractmethod
    def runner(self, state: Any, seat: int) -> Hashable:
        """All that there is to one player, between turns."""

    @abstractmethod
    def skill(self, seat: int) -> Hashable:
        """How well this seat plays. Seats of the same skill are solved once."""

    @abstractmethod
    def alone(self, runner: Hashable) -> Any:
        """A state in which the first seat is this runner, about to take a turn."""

    @abstractmethod
    def chances(self, seat: int, prompt: Prompt) -> Iterable[tuple[Answer, float]]:
        """How this seat's reports fall."""


AnyModel = Model[Any, Any]


def each_seat(values: Sequence[T], players: int | None, usual: int, name: str) -> tuple[T, ...]:
    """A value for each seat, from a list that has one each or one for everyone."""
    players = players or (len(values) if len(values) > 1 else usual)
    if len(values) not in (1, players):
        raise SetupError(f'"{name}" has {len(values)} values, but there are {players} players.')
    return tuple(values) * (players // len(values))


def chances_in_words(names: Sequence[str], chances: Sequence[float]) -> str:
    """`Ann wins 61% and Bob 39%`. Of more than three, it names only the best and the worst."""
    shares = list(zip(names, chances, strict=True))
    if len(shares) > 3:
        (worst, low), *_, (best, high) = sorted(shares, key=lambda each: each[1])
        return f"chances run from {low:.0%} for {worst} to {high:.0%} for {best}"
    (first, chance), *rest = shares
    return listing([f"{first} wins {chance:.0%}", *(f"{name} {each:.0%}" for name, each in rest)])


def unevenness(chances: Sequence[float]) -> float:
    """How far apart the best and worst chances are, to the nearest two points."""
    return round((max(chances) - min(chances)) / 2, 2)


def shortfalls(skills: Sequence[float]) -> list[float]:
    """How far each is behind the best, from 0 for the best to 1 for the worst."""
    return [(max(skills) - skill) / (max(skills) - min(skills)) for skill in skills]


def for_seat(values: Sequence[T], seat: int) -> T:
    """One seat's value from `each_seat`. A latecomer has the first seat's."""
    return values[seat if seat < len(values) else 0]


def numbers(name: str, least: float, most: float) -> Callable[[object], tuple[float, ...]]:
    """A reader for a list of numbers, which may be typed as percentages."""

    def read(given: object) -> tuple[float, ...]:
        listed = given if isinstance(given, list | tuple) and given else [given]
        return tuple(one(each) for each in listed)

    def one(given: object) -> float:
        typed = str(given).strip()
        try:
            number = float(typed[:-1]) / 100 if typed.endswith("%") else float(typed)
        except ValueError:
            number = least - 1
        if not least <= number <= most:
            raise SetupError(
                f'Each "{name}" must be from {least:g} to {most:g}, not {quote(given)}.'
            )
        return number

    return read
