"""What is stored for a table. These are saved by field name: add fields, with defaults, only."""

from functools import cache, cached_property, lru_cache
from typing import Any, Literal, TypeAlias

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from warptable.engine.game import AnyGame, Event
from warptable.engine.options import read_options
from warptable.engine.position import Position
from warptable.engine.prompts import Answer, Kind
from warptable.engine.wording import listing
from warptable.kit.registry import find_game, rules_for
from warptable.tables.errors import StoreError

Dice: TypeAlias = Literal["table", "real"]
Holder: TypeAlias = Literal["host", "phone", "bot", "free", "invited"]

COLOURS = ("red", "green", "blue", "yellow", "purple", "orange", "pink", "teal")
NO_STATE = Raw(b"null")


class Seat(Struct, frozen=True):
    name: str
    colour: str
    holder: Holder = "host"
    token: str | None = None
    """A phone's own token, or the one-time token of a hand-over."""
    bot: str | None = None
    leaves_chores: bool = False
    """The player has asked for a bot to answer the game's chores."""

    @property
    def whereabouts(self) -> str:
        return {
            "host": "played from the host's screen",
            "phone": "played from a phone",
            "bot": f"played by the {self.bot} bot",
            "free": "free for anyone with the code",
            "invited": "being handed over",
        }[self.holder]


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
        return _events_decoder(type(game)).decode(saved)
    except msgspec.DecodeError as error:
        raise StoreError(f"This table's log is damaged: {error}") from error


@cache
def _events_decoder(game: type[AnyGame]) -> msgspec.json.Decoder[list[Event]]:
    return msgspec.json.Decoder(list[game.event_type])  # type: ignore[name-defined]


class Notice(Struct, frozen=True):
    """A line of the log that is about the table and not the game, such as an undo."""

    after_step: int
    text: str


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
    rematch: str | None = None
    address: str = ""
    """The one that the host chose for the QR code, if they did."""
    shows_chances: bool = False
    ports: tuple[int, ...] = ()
    offers: tuple[Raw, ...] = ()
    """Readings of replays that wait to be confirmed, the oldest first."""

    @property
    def ports_in_use(self) -> tuple[int, ...]:
        return self.ports or tuple(range(1, len(self.seats) + 1))

    def but(self, **changes: Any) -> "Table":
        """For changes that leave the game as it is, so that its position need not be read again."""
        changed = replace(self, **changes)
        changed.__dict__.update(self.__dict__)
        return changed

    @property
    def static_parts(self) -> object:
        """All that screens show of it, apart from the game."""
        return self.seats, self.title, self.address, self.shows_chances, self.ports, self.in_lobby

    @property
    def in_lobby(self) -> bool:
        return self.state == NO_STATE

    @property
    def finished(self) -> bool:
        return not self.in_lobby and self.position.prompt is None

    @property
    def game_type(self) -> type[AnyGame]:
        return find_game(self.game_id)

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
    def player_counts(self) -> range:
        return self.game_type.players_for(self.settled_options)

    @cached_property
    def position(self) -> Position:
        """Where the game stands. A table in its lobby has none."""
        return Position.load(
            rules_for(self.game_type, self.names, self.settled_options), self.state
        )


@lru_cache(maxsize=512)
def _settled(game_id: str, options: bytes) -> Struct:
    return read_options(find_game(game_id).options_type, msgspec.json.decode(options))
