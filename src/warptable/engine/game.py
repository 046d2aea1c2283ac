"""What a game must provide. It holds no random generator, clock or I/O."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from random import Random
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from msgspec import Struct

from warptable.engine.capabilities.reported_results import Witness
from warptable.engine.prompts import Answer, Kind, Prompt, listed_option

OptionsT = TypeVar("OptionsT", bound=Struct)
StateT = TypeVar("StateT", bound=Struct)


class Event(Struct, frozen=True, tag=True):
    """Something that happened. Tables store events by class and field name, so those are fixed."""


class Viewer(Struct, frozen=True):
    """Whose eyes. With no seat and no table to host, they are the TV's, or anybody's."""

    is_host: bool = False
    seat: int | None = None


HOST, ANYBODY = Viewer(is_host=True), Viewer()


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
    lab: ClassVar[str]
    """Its `Model`, in the same way."""
    bots: ClassVar[Mapping[str, Bot]] = {}
    """The weakest first. The last one gives hints."""
    helpers: ClassVar[Mapping[str, Bot]] = {}
    """Bots that take no seat. `helper_for` says when one answers."""
    chores: ClassVar[Mapping[str, str]] = {}
    """The topics that a player may leave to a bot, each with the bot that takes it on."""
    follow_ups: ClassVar[frozenset[str]] = frozenset()
    """Chance topics that nobody would press a button for, such as the second of two dice."""
    has_game_master: ClassVar[bool] = False
    """The host runs it and keeps its secrets. It never ends, and players may join at any time."""
    secret_topics: ClassVar[frozenset[str]] = frozenset()
    """The table's own notices never repeat an answer to these."""
    workshop: ClassVar[str] = ""
    """Its pages away from the table, if it has any, as `module:function`."""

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
        """The answer in the one form that `step` and records use."""
        return listed_option(prompt, answer)

    def is_for_the_host(self, answer: Answer) -> bool:
        """At a table, may only the host give this accepted answer?"""
        return False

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

    def is_command(self, answer: object) -> bool:
        """A command may come at any time, from anyone, and replies to no prompt."""
        return False

    def signed(self, command: Any, seat: int) -> object:
        """The command as this seat's, whatever it claimed."""
        raise NotImplementedError

    def question(self, state: StateT) -> Hashable:
        """What is being asked. A command that leaves it the same makes no answer stale."""
        return self.prompt(state)

    def witness(self) -> Witness[Any] | None:
        """What can read this game's reports from replays, with these options."""
        return None

    def helper_for(self, state: StateT) -> str | None:
        return None

    def seen_by(self, state: StateT, viewer: Viewer) -> StateT:
        """The state without what this viewer may not know."""
        return state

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
