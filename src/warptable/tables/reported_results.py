"""Results read from replays. What has been seen, and what is on offer, outlasts an undo."""

import hmac
from collections.abc import Collection, Sequence
from typing import Any

import msgspec
from msgspec import UNSET, Raw
from msgspec.structs import replace

from warptable.engine.capabilities.reported_results import Verdict, Witness
from warptable.tables.errors import NotAllowedError, StaleError, TableError
from warptable.tables.hosting import hosted
from warptable.tables.model import Table
from warptable.tables.play import must_have_started, take_turn
from warptable.tables.tokens import Actor, holds
from warptable.tables.transaction import Transaction

MOST_OFFERS = 50


def watchers_token(table: Table) -> str:
    """It can only send readings, so the command that holds it gives no control of the table."""
    return hmac.new(table.host_token.encode(), b"readings", "sha256").hexdigest()[:32]


def witness_at(table: Table) -> Witness[Any]:
    must_have_started(table)
    if (witness := table.position.game.witness()) is None:
        raise TableError("This table's game cannot be read from replays.")
    return witness


def must_be_able_to_send(table: Table, tokens: Collection[str]) -> None:
    if not holds(tokens, watchers_token(table)) and Actor.at(table, tokens).only_watches:
        raise NotAllowedError("That token cannot send results to this table.")


def receive(db: Transaction, code: str, reading: Any) -> tuple[Table, str, str]:
    """The table, what became of the reading, and that in words."""
    table = db.table(code)
    witness = witness_at(table)
    offers = _offers(table)
    if offers and (combined := witness.combine(offers[-1], reading)):
        reading, table = combined, replace(table, offers=table.offers[:-1])
    answer, words, doubts = witness.judge(table.position.state, table.ports_in_use, reading)
    if table.finished or len(table.offers) >= MOST_OFFERS:
        answer = None
        words = "The game is over." if table.finished else f"{MOST_OFFERS} are waiting already."

    # One that is passed over is not remembered, so a whole copy or a rematch can still use it.
    if answer is not None and not db.mark_seen(code, reading.id):
        return (
            db.table(code),
            "repeated",
            "That replay has been read already, so it does not count again.",
        )
    if answer is None:
        outcome, words = "passed-over", f"A replay was passed over. {words}"
    elif doubts or table.offers or not _awaits_a_report(table := _roll_on(db, table)):
        outcome, words = (
            "offered",
            f"A replay waits to be confirmed: {words} {' '.join(doubts)}".strip(),
        )
        table = replace(table, offers=(*table.offers, Raw(msgspec.json.encode(reading))))
    else:
        return _enter(db, table, answer, words), "entered", f"Entered: {words}"
    db.add_notice(table, words)
    return db.save(table), outcome, words


def on_offer(table: Table) -> tuple[str, Verdict] | None:
    """The oldest, judged as the game stands now."""
    for reading in _offers(table)[: 0 if table.finished else 1]:
        return reading.id, witness_at(table).judge(
            table.position.state, table.ports_in_use, reading
        )
    return None


def settle(
    db: Transaction, code: str, tokens: Collection[str], offer: str, *, accept: bool
) -> Table:
    table = db.table(code)
    Actor.at(table, tokens).must_take_part()
    waiting = on_offer(table)
    if waiting is None or waiting[0] != offer:
        raise StaleError("Someone has dealt with that replay already.")
    table, verdict = replace(table, offers=table.offers[1:]), waiting[1]
    if not accept or verdict.answer is None:
        db.add_notice(table, "A replay was left out.")
        return _catch_up(db, db.save(table))
    if not _awaits_a_report(table := _roll_on(db, table)):
        raise TableError("Answer what the table is asking first, and then confirm the replay.")
    return _catch_up(db, _enter(db, table, verdict.answer, verdict.words))


def set_ports(
    db: Transaction, code: str, tokens: Collection[str], ports: Sequence[object]
) -> Table:
    table = hosted(db, code, tokens)
    known = [port for each in ports for port in witness_at(table).ports if port == each]
    if len(set(known)) != len(table.seats) or len(ports) != len(table.seats):
        raise TableError("Give each player a port of their own.")
    return db.save(replace(table, ports=tuple(known)))


def _catch_up(db: Transaction, table: Table) -> Table:
    """Enter those that only had to wait their turn."""
    while (waiting := on_offer(table)) and _awaits_a_report(table):
        answer, words, doubts = waiting[1]
        if answer is None or doubts:
            break
        table = _enter(db, replace(table, offers=table.offers[1:]), answer, words)
    return table


def _offers(table: Table) -> list[Any]:
    return [msgspec.json.decode(each, type=witness_at(table).reading_type) for each in table.offers]


def _enter(db: Transaction, table: Table, answer: object, words: str) -> Table:
    table = take_turn(db, table, answer, by="host", follow_up=True)
    db.add_notice(table, f"Read from a replay: {words}")
    return _roll_on(db, table)


def _roll_on(db: Transaction, table: Table) -> Table:
    """The table draws the next stage itself, so that nobody puts down a controller."""
    while table.dice == "table" and (prompt := table.position.prompt) and prompt.kind == "chance":
        table = take_turn(db, table, UNSET, by="table", follow_up=True)
    return table


def _awaits_a_report(table: Table) -> bool:
    return table.position.pending().kind == "report"
