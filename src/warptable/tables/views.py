"""A table as one viewer may know it. Pages, sockets and the API are given nothing else."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from warptable.engine.capabilities.game_master import GameMaster
from warptable.engine.capabilities.roster import Roster
from warptable.engine.capabilities.secrets import Secrets, Viewer
from warptable.engine.options import Option
from warptable.engine.position import Position
from warptable.kit.reported_results import ReportedResults
from warptable.kit.settings import OwnValues, by_seat, own_values, usual_value
from warptable.tables import secrets
from warptable.tables.bots import bot_to_play
from warptable.tables.line_up import players_missing, spare_colours, why_no_new_seat
from warptable.tables.model import Arrival, Holder, Notice, Seat, Step, Table
from warptable.tables.pace import pace_of
from warptable.tables.result_memory import memory_of
from warptable.tables.seats import whereabouts
from warptable.tables.transaction import Transaction


class SeatView(Struct, frozen=True):
    """A seat without its token."""

    name: str
    colour: str
    holder: Holder
    bot: str | None
    autoplay: bool
    whereabouts: str
    is_away: bool
    is_minded: bool
    own_values: OwnValues
    """In a lobby, this person's skill and handicap, where those are not the usual ones."""


class Door(Struct, frozen=True):
    """Who can come and go."""

    why_no_new_seat: str
    spare_colours: tuple[str, ...]
    arrivals: tuple[Arrival, ...]
    """Without their tokens."""
    is_open: bool
    has_roster: bool
    """The game is under way, and people can join and leave it."""
    can_call_time: bool
    is_time_called: bool


class TableView:
    """It holds no token, seed or secret, so a template cannot leak one.

    Given a `position`, it shows that moment of the game and not the present.
    """

    def __init__(self, table: Table, viewer: Viewer, position: Position | None = None) -> None:
        rules, is_live = table.rules, position is None
        self.viewer = viewer
        self.code, self.plugin, self.dice = table.code, table.plugin, table.dice
        self.title, self.heading, self.address = table.title, table.heading, table.address
        self.seq, self.step, self.updated = table.seq, table.step, table.updated
        self.in_lobby, self.finished = table.in_lobby, table.finished
        self.shows_chances, self.pace = table.shows_chances, pace_of(table)
        self.players_missing = players_missing(table) if table.in_lobby else 0
        self.has_an_end = not rules.has(GameMaster)
        self.can_show_chances = self.has_an_end and not rules.has(Secrets)
        self.can_export = not secrets.keeps_secrets_from(rules, viewer)
        self.has_undone_steps = self.can_export and table.step < table.last_step
        self.repair = table.repair
        self.options = secrets.options_for(rules, viewer)

        self._position = None
        if not table.in_lobby:
            self._position = secrets.position_for(position or table.position, viewer)
        self.seats = tuple(self._seats(table))
        self.door = _door(table)
        self.is_a_bots_turn = is_live and bool(bot_to_play(table, self._position))
        self.is_held_up = is_live and not table.in_lobby and self._is_held_up(table.position)
        """The viewer seems to be asked, but a secret prompt must be answered first."""

        self.results: ReportedResults[Any, Any] | None = None
        if (results := table.plugin.results) and results.works_with(self.options):
            self.results = results
        self.result_memory = self.results and memory_of(table)

    @property
    def position(self) -> Position:
        """Where the game stands. A table in its lobby has none."""
        assert self._position
        return self._position

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats)

    @property
    def waiting_line(self) -> str:
        """What to say while a console's result waits for a person."""
        return self.results.waiting_line(self.result_memory, self.position) if self.results else ""

    @property
    def settings_by_seat(self) -> list[tuple[Option, int]]:
        """Each setting that has a value for each seat, with the usual one."""
        options = to_builtins(self.options)
        return [(each, usual_value(self.plugin, each, options)) for each in by_seat(self.plugin)]

    @property
    def static_parts(self) -> object:
        """All that screens show of it, apart from the game."""
        settings = self.title, self.address, self.shows_chances, self.result_memory, self.repair
        return self.seats, self.door, self.in_lobby, self.finished, self.pace, settings

    def _is_held_up(self, real: Position) -> bool:
        seat, seen = self.viewer.seat, self.position.prompt
        is_asked = seat is not None and seen is not None and seen.seat == seat
        return is_asked and real.prompt is not None and real.prompt.seat != seat

    def _seats(self, table: Table) -> Iterator[SeatView]:
        seen = self._position
        away = seen.attendance.away if seen else ()
        for number, seat in enumerate(table.seats[: len(seen.game.players) if seen else None]):
            own = {} if seen else self._own_values(table, seat)
            known = seat.name, seat.colour, seat.holder, seat.bot, seat.autoplay
            yield SeatView(*known, whereabouts(seat), number in away, seat.is_minded, own)

    def _own_values(self, table: Table, seat: Seat) -> OwnValues:
        place = (table.places or table.names).index(seat.name)
        return own_values(self.plugin, to_builtins(self.options) | table.wishes, place)


class Log(NamedTuple):
    steps: list[Step]
    """The oldest first."""
    notices: list[Notice]


def read_log(db: Transaction, table: Table, viewer: Viewer, last: int, length: int) -> Log:
    """Up to `length` steps that this viewer may know of, back from `last`, with the notices."""
    if table.in_lobby:
        return Log([], [])
    steps = list(islice(steps_back(db, table, viewer, last, length), length))[::-1]
    return Log(steps, read_notices(db, table, viewer, steps[0].number if steps else 0, last))


def read_notices(
    db: Transaction, table: Table, viewer: Viewer, first: int, last: int
) -> list[Notice]:
    return list(secrets.notices_for(table.rules, db.notices(table.code, first, last), viewer))


def steps_after(db: Transaction, table: Table, viewer: Viewer, number: int) -> list[Step]:
    """The steps since that one which this viewer may know of, without states."""
    steps = db.steps(table.code, number + 1, table.step, states=False)
    return list(secrets.steps_for(table.rules, steps, viewer))


def steps_back(
    db: Transaction, table: Table, viewer: Viewer, last: int, batch: int = 1
) -> Iterator[Step]:
    """The steps that this viewer may know of, from `last` back to the opening, without states."""
    return secrets.steps_for(table.rules, db.steps_back(table.code, last, batch), viewer)


def whole_game(db: Transaction, table: Table, viewer: Viewer) -> Iterator[tuple[Step, Position]]:
    """Every step that this viewer may know of, with the position after it.

    They are read at once and decoded as they are taken, which can be after the transaction.
    """
    return (
        (seen, secrets.position_for(Position.load(table.rules, step.state), viewer))
        for step in db.steps(table.code, 0, table.step)
        for seen in secrets.steps_for(table.rules, [step], viewer)
    )


def _door(table: Table) -> Door:
    roster = None if table.in_lobby or table.finished else Roster.of(table.rules)
    is_time_called = table.attendance.is_time_called
    return Door(
        why_no_new_seat=why_no_new_seat(table),
        spare_colours=tuple(spare_colours(table)),
        arrivals=tuple(replace(arrival, token="") for arrival in table.arrivals),
        is_open=table.is_door_open,
        has_roster=roster is not None,
        can_call_time=roster is not None and roster.can_call_time and not is_time_called,
        is_time_called=is_time_called,
    )
