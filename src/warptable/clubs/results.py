"""What came of one table. It is saved beside the table, and derived again whenever that changes."""

from collections.abc import Sequence
from typing import Literal

import msgspec
from msgspec import Struct

from warptable.engine.capabilities.cooperative import Cooperative
from warptable.engine.game import Event, begins_a_turn
from warptable.kit.places import places
from warptable.kit.registry import presenter_for
from warptable.kit.scorekeeper import Order, Tally
from warptable.tables.model import Step, Table
from warptable.tables.transaction import Transaction


class Entrant(Struct, frozen=True, array_like=True):
    name: str
    colour: str
    is_a_bot: bool
    place: int = 0
    """From 1, once a contest is over."""
    has_won: bool = False
    has_left: bool = False


class Result(Struct, frozen=True, kw_only=True):
    format: Literal[1] = 1
    """Raise it when what is derived changes, and each saved result is derived again."""
    game_id: str
    game_title: str
    title: str
    at: float
    """When it ended, or else when it was last played."""
    is_finished: bool = False
    entrants: tuple[Entrant, ...]
    orders: tuple[Order, ...] = ()
    """What is rated, by seat."""
    tallies: tuple[Tally, ...] = ()
    seconds: float = 0
    guessed_seconds: float = 0
    """What the lab would have allowed for the same turns, if people played them against a clock."""


_RESULT = msgspec.json.Decoder(Result)


def read_result(saved: bytes) -> Result | None:
    try:
        return _RESULT.decode(saved)
    except (msgspec.DecodeError, UnicodeError):
        return None


def result_of(db: Transaction, table: Table) -> Result:
    """A game that is played together has its winners, if any, and no places."""
    is_a_contest = table.finished and not table.rules.has(Cooperative)
    entrants = _entrants(table, is_a_contest)
    result = Result(
        game_id=table.game_id,
        game_title=table.plugin.title,
        title=table.title,
        at=(table.finished and table.clock.ended) or table.updated,
        is_finished=table.finished,
        entrants=entrants,
    )
    if not is_a_contest:
        return result
    game, keeper = table.rules, table.plugin.scorekeeper
    steps = db.steps(table.code, 0, table.step, states=False)
    events = [event for step in steps for event in step.read_events(game)]
    orders = keeper.orders(game, events)
    if orders is None:
        orders = [tuple((s, each.place) for s, each in enumerate(entrants) if not each.has_left)]
    is_timed = table.clock.seconds and not any(seat.bot for seat in table.seats)
    return msgspec.structs.replace(
        result,
        orders=tuple(orders),
        tallies=tuple(keeper.tallies(game, events)),
        seconds=table.clock.seconds,
        guessed_seconds=_guessed_seconds(table, steps, events) if is_timed else 0,
    )


def _entrants(table: Table, is_a_contest: bool) -> tuple[Entrant, ...]:
    ranked = places(presenter_for(table.rules), table.position) if is_a_contest else []
    numbers = {place.seat: place.number for place in ranked}
    winners = table.rules.winners(table.position.state) if table.finished else ()
    away = table.attendance.away
    return tuple(
        Entrant(seat.name, seat.colour, seat.is_a_bots, numbers.get(n, 0), n in winners, n in away)
        for n, seat in enumerate(table.seats)
    )


def _guessed_seconds(table: Table, steps: Sequence[Step], events: Sequence[Event]) -> int:
    turns, last_seat = 0, None
    for step in steps:
        if step.topic and begins_a_turn(table.rules, step.topic, step.seat, last_seat):
            turns, last_seat = turns + 1, step.seat
    model = table.plugin.model.at(table.rules, table.position.state)
    return model.seconds(turns, model.measure(events))
