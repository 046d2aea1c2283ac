"""What every game must provide. A game holds no random generator, clock or I/O."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, Generic, Self, cast

from msgspec import Struct
from typing_extensions import TypeVar

from warptable.engine.prompts import Answer, Kind, Prompt, listed_option

OptionsT = TypeVar("OptionsT", bound=Struct, default=Any)
StateT = TypeVar("StateT", bound=Struct, default=Any)


class Event(Struct, frozen=True, tag=True):
    """Something that happened. Tables store events by class and field name, so those are fixed."""


class NoOptions(Struct, frozen=True):
    pass


class Capability:
    """Something that only some games do. A game's rules opt in by inheriting from it."""

    @classmethod
    def of(cls, game: "Game[Any, Any]") -> Self | None:
        """The game as this capability, or None if it lacks it."""
        return cast(Self, game) if game.has(cls) else None


class Game(ABC, Generic[OptionsT, StateT]):
    """A game's rules. An instance has its players and options settled, and never changes."""

    id: ClassVar[str]
    player_counts: ClassVar[range]
    state_type: ClassVar[type[Struct]]
    options_type: ClassVar[type[Struct]] = NoOptions
    event_type: ClassVar[Any] = Event
    """The union of this game's events."""
    turn_topic: ClassVar[str] = ""
    """The topic that is asked once a turn. With none, a turn lasts until someone else is asked."""

    def __init__(self, players: tuple[str, ...], options: OptionsT) -> None:
        self.players = players
        self.options = options

    @classmethod
    def players_for(cls, options: OptionsT) -> range:
        """How many can begin a game with these options."""
        return cls.player_counts

    def has(self, capability: type[Capability]) -> bool:
        """Does this game have the capability? Override it where options decide."""
        return isinstance(self, capability)

    @abstractmethod
    def opening(self) -> StateT:
        """The state before the first answer."""

    @abstractmethod
    def prompt(self, state: StateT) -> Prompt | None:
        """What must be answered next, or None once the game is over."""

    def read(self, state: StateT, prompt: Prompt, answer: object) -> Answer:
        """Check an answer, and give it in the one form that `step` and records use."""
        return listed_option(prompt, answer)

    @abstractmethod
    def step(self, state: StateT, answer: Answer) -> tuple[StateT, Sequence[Event]]:
        """The next state, and what happened on the way, for an answer that `read` accepted.

        It may still raise `IllegalAnswerError`, where only trying an answer shows that it is wrong.
        """

    @abstractmethod
    def winners(self, state: StateT) -> tuple[int, ...]:
        """The seats that won. There are none until the game is over."""

    @abstractmethod
    def player_summary(self, state: StateT, seat: int) -> dict[str, Any]:
        """This player's fields in the summary."""

    def table_summary(self, state: StateT) -> dict[str, Any]:
        """The summary's fields that belong to no player."""
        return {}

    def ask(
        self,
        kind: Kind,
        topic: str,
        seat: int | None,
        options: tuple[Answer, ...],
        weights: tuple[int, ...] | None = None,
        *,
        is_for_the_host: bool = False,
    ) -> Prompt:
        """Build a prompt. A chance with no weights is a fair one."""
        if kind == "chance" and weights is None:
            weights = (1,) * len(options)
        player = None if seat is None else self.players[seat]
        return Prompt(kind, topic, seat, player, options, weights, is_for_the_host)


AnyGame = Game[Any, Any]


def begins_a_turn(game: AnyGame, topic: str, seat: int | None, last_seat: int | None) -> bool:
    """Does this prompt begin a turn? `last_seat` is who began the turn before."""
    return topic == game.turn_topic if game.turn_topic else seat != last_seat
