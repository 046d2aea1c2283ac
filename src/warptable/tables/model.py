"""What is stored for a table. These are saved by field name: add fields, with defaults, only."""

from functools import cache, cached_property, lru_cache
from typing import Any, Literal, TypeAlias

import msgspec
from msgspec import Raw, Struct, field
from msgspec.structs import replace

from warptable.engine.capabilities.roster import Attendance
from warptable.engine.dispatch import every_event_type
from warptable.engine.game import AnyGame, Event
from warptable.engine.options import read_options
from warptable.engine.position import Position
from warptable.engine.prompts import Answer, Kind
from warptable.engine.wording import listing
from warptable.kit.plugin import Plugin
from warptable.kit.registry import find_plugin, rules_for, with_stand_ins
from warptable.tables.errors import StoreError

Dice: TypeAlias = Literal["table", "real"]
Holder: TypeAlias = Literal["host", "phone", "bot", "free", "invited"]

COLOURS = ("red", "green", "blue", "yellow", "purple", "orange", "pink", "teal")
NO_STATE, NO_MEMORY = Raw(b"null"), Raw(b"{}")
SECONDS_IN_A_BREAK = 20 * 60
LOST = "lost-to-damage"
"""The topic of a step that stands in for one which a repair could not make again."""


class Seat(Struct, frozen=True):
    name: str
    colour: str
    holder: Holder = "host"
    token: str | None = None
    """A phone's own token, or the one-time token of a hand-over."""
    bot: str | None = None
    """The bot that has the seat, or that minds it for its phone."""
    autoplay: bool = field(default=False, name="leaves_chores")
    """The player has asked for a bot to answer some of their prompts."""
    is_bot_standing_in: bool = False
    """The bot has the seat of a person with no phone, until they are back."""

    @property
    def is_minded(self) -> bool:
        return bool(self.bot) and (self.holder == "phone" or self.is_bot_standing_in)

    @property
    def is_a_bots(self) -> bool:
        """A seat that a bot only minds is its player's."""
        return self.holder == "bot" and not self.is_minded


class Arrival(Struct, frozen=True):
    """A phone that has asked to join a game that is under way."""

    name: str
    colour: str
    token: str
    status: Literal["asking", "admitted", "refused"] = "asking"
    """One who is admitted joins as soon as the rules allow."""


class Step(Struct, frozen=True, kw_only=True):
    """One answer and what came of it. Step 0 has no answer, only the opening state."""

    number: int
    state: Raw
    draws: int = 0
    """How many chance prompts have been answered, up to and including this one."""
    kind: Literal[Kind, "command"] | None = None
    topic: str = ""
    seat: int | None = None
    answer: Answer = None
    events: Raw = Raw(b"[]")
    by: int | Literal["host", "bot", "table"] = "host"
    """The seat whose phone answered, if one did. The table answers prompts with one option."""
    drawn: bool = False
    """The table's dice gave the answer."""

    @property
    def by_a_person(self) -> bool:
        return self.number > 0 and self.by not in ("bot", "table")

    def read_events(self, game: AnyGame) -> list[Event]:
        return read_events(game, self.events)


def read_events(game: AnyGame, saved: Raw | bytes) -> list[Event]:
    try:
        return events_decoder(type(game)).decode(saved)
    except msgspec.DecodeError as error:
        raise StoreError(f"This table's log is damaged: {error}") from error


@cache
def events_type(game: type[AnyGame]) -> Any:
    """What one step's events are saved as."""
    return list[every_event_type(game)]  # type: ignore[misc]


@cache
def events_decoder(game: type[AnyGame]) -> msgspec.json.Decoder[list[Event]]:
    return msgspec.json.Decoder(events_type(game))


class Notice(Struct, frozen=True):
    """A line of the log that is about the table and not the game, such as an undo."""

    after_step: int
    text: str
    for_guests: dict[str, str] | None = None
    """If `text` is for the host alone: what each seat reads, by number, and under "" the rest."""


class Clock(Struct, frozen=True):
    """When a game was played, and for how long."""

    last: float = 0
    """When it was last answered. It stays 0 in a game that began elsewhere, which is not timed."""
    seconds: float = 0
    """How long it has been played for, without its breaks."""
    ended: float = 0
    """When it first ended. Correcting its result later does not change that."""

    def after_an_answer(self, now: float, *, is_the_last: bool) -> "Clock":
        if self.ended:
            return self
        ended, wait = now if is_the_last else 0, now - self.last
        if not self.last:
            return Clock(ended=ended)
        return Clock(now, self.seconds + (wait if 0 < wait < SECONDS_IN_A_BREAK else 0), ended)


class Preset(Struct, frozen=True):
    options: dict[str, Any]
    own: bool
    """The browser that asked is the one that saved it."""


class Table(Struct, frozen=True, kw_only=True, dict=True):
    code: str
    game_id: str
    options: dict[str, Any]
    dice: Dice
    seed: str
    host_token: str
    seats: tuple[Seat, ...]
    title: str = ""
    state_format: int
    state: Raw = NO_STATE
    step: int = 0
    last_step: int = 0
    """Past `step` while there are undone answers to redo."""
    draws: int = 0
    seq: int = 0
    updated: float = 0
    address: str = ""
    """The one that the host chose for the QR code, if they did."""
    shows_chances: bool = False
    pace: str = ""
    """The one that the host chose, if they did."""
    result_memory: Raw = NO_MEMORY
    """Whatever the game's source of reported results keeps here."""
    first_revision: int = 1
    """The revision of the rules that the game began under."""
    places: tuple[str, ...] = ()
    """In a lobby, the name that last had each seat, so that one who comes back has theirs again."""
    wishes: dict[str, Any] = {}
    """What set-up was told besides the options, such as the time that people have."""
    latecomers: int = 0
    """How many of the last seats joined after the start."""
    undone_seats: tuple[Seat, ...] = ()
    """Those whose joining was undone, which a redo brings back."""
    arrivals: tuple[Arrival, ...] = ()
    is_door_open: bool = False
    """Newcomers are admitted without asking the host."""
    clock: Clock = Clock()
    repair: str = ""
    """What was done about damage to it, until the host has read that."""
    rewinds: int = 0
    """How many undos and redos there have been. While it stays the same, the log only grows."""

    def but(self, **changes: Any) -> "Table":
        """A copy that keeps the decoded position, for changes that leave the game as it is."""
        changed = replace(self, **changes)
        changed.__dict__.update(self.__dict__)
        return changed

    def at(self, step: Step, position: Position) -> "Table":
        """A copy that stands at this step, whose state is this position."""
        moved = replace(self, step=step.number, state=step.state, draws=step.draws)
        moved.__dict__["position"] = position
        return moved

    @property
    def in_lobby(self) -> bool:
        return self.state == NO_STATE

    @property
    def finished(self) -> bool:
        return not self.in_lobby and self.position.prompt is None

    @property
    def plugin(self) -> Plugin:
        return find_plugin(self.game_id)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats)

    @property
    def heading(self) -> str:
        return self.title or listing(self.names) or "A new table"

    @cached_property
    def settled_options(self) -> Struct:
        return _settled(self.game_id, msgspec.json.encode(self.options))

    @property
    def starters(self) -> tuple[str, ...]:
        """The players who began."""
        return self.names[: len(self.seats) - self.latecomers]

    @cached_property
    def position(self) -> Position:
        """Where the game stands. A table in its lobby has none."""
        rules = rules_for(self.plugin.rules, self.starters, self.settled_options)
        return Position.load(rules, self.state)

    @property
    def rules(self) -> AnyGame:
        """The game, to ask for its capabilities. In a lobby, it has stand-ins for players."""
        return with_stand_ins(self.plugin, self.options) if self.in_lobby else self.position.game

    @property
    def attendance(self) -> Attendance:
        return Attendance() if self.in_lobby else self.position.attendance


@lru_cache(maxsize=512)
def _settled(game_id: str, options: bytes) -> Struct:
    return read_options(find_plugin(game_id).rules.options_type, msgspec.json.decode(options))
