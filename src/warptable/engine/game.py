"""What a game must provide. It holds no random generator, clock or I/O."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from msgspec import Struct

from warptable.engine.prompts import Answer, Kind, Prompt, listed_option

OptionsT = TypeVar("OptionsT", bound=Struct)
StateT = TypeVar("StateT", bound=Struct)


class Event(Struct, frozen=True, tag=True):
    """Something that happened. Tables store events by class and field name, so those are fixed."""


class Bot(Protocol):
    def __call__(self, game: Any, state: Any, prompt: Prompt, random: Random, /) -> Answer:
        """Answer a choice, taking any luck it needs from `random`."""


class Game(ABC, Generic[OptionsT, StateT]):
    """A game's rules. An instance has its players and options settled, and never changes."""

    id: ClassVar[str]
    title: ClassVar[str]
    pitch: ClassVar[str]
    """One sentence for someone choosing a game."""
    needs: ClassVar[str]
    """What the players must bring."""
    player_counts: ClassVar[range]
    options_type: ClassVar[type[Struct]]
    state_type: ClassVar[type[Struct]]
    event_type: ClassVar[object]
    """The union of this game's events."""
    turn_topic: ClassVar[str]
    """The topic that is asked once a turn, which is how a game's length is counted."""
    turn_names: ClassVar[tuple[str, str]] = ("turn", "turns")
    state_format: ClassVar[int] = 1
    """The version of its saved states and events."""
    presenter: ClassVar[str]
    """Where its screens are, as `module:Class`, so that the rules load without them."""
    bots: ClassVar[Mapping[str, Bot]] = {}
    """The weakest first. The last one gives hints."""
    chores: ClassVar[Mapping[str, str]] = {}
    """The topics that a player may leave to a bot, each with the bot that takes it on."""
    follow_ups: ClassVar[frozenset[str]] = frozenset()
    """Chance topics that nobody would press a button for, such as the second of two dice."""

    def __init__(self, players: tuple[str, ...], options: OptionsT) -> None:
        self.players = players
        self.options = options

    @classmethod
    def players_for(cls, options: OptionsT) -> range:
        """How many can play with these options."""
        return cls.player_counts

    @abstractmethod
    def opening(self) -> StateT:
        """The state before the first answer."""

    @abstractmethod
    def prompt(self, state: StateT) -> Prompt | None:
        """What must be answered next, or None once the game is over."""

    def read(self, state: StateT, prompt: Prompt, answer: object) -> Answer:
        """The answer in the one form that `step` and records use. Every refusal is made here."""
        return listed_option(prompt, answer)

    def is_for_the_host(self, answer: Answer) -> bool:
        """At a table, may only the host give this accepted answer?"""
        return False

    @abstractmethod
    def step(self, state: StateT, answer: Answer) -> tuple[StateT, Sequence[Event]]:
        """The next state, and what happened on the way, for an answer that `read` accepted."""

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
    ) -> Prompt:
        """Build a prompt. A chance with no weights is a fair one."""
        if kind == "chance" and weights is None:
            weights = (1,) * len(options)
        player = None if seat is None else self.players[seat]
        return Prompt(kind, topic, seat, player, options, weights)


AnyGame = Game[Any, Any]
