"""Results that a console sends. The table lends itself to the game's source, which judges them."""

import hmac
from collections.abc import Collection, Mapping, Sequence
from hashlib import sha256
from typing import Any

from msgspec import UNSET

from warptable.engine.position import Position
from warptable.engine.prompts import Answer
from warptable.kit.reported_results import Receipt, ReportedResults
from warptable.tables.errors import NotAllowedError, TableError
from warptable.tables.model import Table
from warptable.tables.play import must_have_started, take_turn
from warptable.tables.result_memory import memory_of, with_memory
from warptable.tables.tokens import Actor, holds
from warptable.tables.transaction import Transaction


def reporters_token(table: Table) -> str:
    """A token that can only send results, so the program that holds it has no other control."""
    return hmac.new(table.host_token.encode(), b"readings", "sha256").hexdigest()[:32]


def source_at(table: Table) -> ReportedResults[Any, Any]:
    """The table's source of results, or else a refusal."""
    must_have_started(table)
    results = table.plugin.results
    if not results or not results.works_with(table.settled_options):
        raise TableError("This table's game takes no results from a console.")
    return results


def must_be_able_to_send(table: Table, tokens: Collection[str]) -> None:
    if not holds(tokens, reporters_token(table)) and Actor.at(table, tokens).only_watches:
        raise NotAllowedError("That token cannot send results to this table.")


def receive(
    db: Transaction, code: str, reading: Any, *, is_dropped: bool = False
) -> tuple[Table, Receipt]:
    """Give a reading to the table's source, and say what became of it."""
    table = db.table(code)
    source, lent = source_at(table), _LentTable(db, table, Actor())
    receipt = source.receive(lent, reading, is_dropped=is_dropped)
    return lent.save(), receipt


def take_form(
    db: Transaction,
    code: str,
    tokens: Collection[str],
    name: str,
    fields: Mapping[str, Sequence[str]],
) -> Table:
    """Give one of its own forms to the table's source."""
    table = db.table(code)
    actor = Actor.at(table, tokens)
    actor.must_take_part()
    source, lent = source_at(table), _LentTable(db, table, actor)
    source.take_form(lent, name, fields)
    return lent.save()


class _LentTable:
    """The `ReportingTable` that a source is given."""

    def __init__(self, db: Transaction, table: Table, actor: Actor) -> None:
        self._db, self._table, self._actor = db, table, actor
        self.memory = memory_of(table)

    @property
    def position(self) -> Position:
        return self._table.position

    def mark_seen(self, reading_id: str) -> bool:
        return self._db.mark_seen(self._table.code, reading_id)

    def enter(self, answer: Answer) -> str:
        self._table = take_turn(self._db, self._table, answer, by="host", follow_up=True)
        return self._entry_at(self._table.step)

    def stands(self, entry: str) -> bool:
        step = int(entry.partition(":")[0])
        return step <= self._table.step and self._entry_at(step) == entry

    def has_a_report_after(self, step: int) -> bool:
        since = self._db.steps(self._table.code, step + 1, self._table.step, states=False)
        return any(each.kind == "report" for each in since)

    def roll_on(self) -> None:
        while self._table.dice == "table" and (asked := self.position.prompt) and asked.weights:
            self._table = take_turn(self._db, self._table, UNSET, by="table", follow_up=True)

    def add_notice(self, text: str) -> None:
        self._db.add_notice(self._table, text)

    def must_be_host(self) -> None:
        self._actor.must_be_host()

    def save(self) -> Table:
        return self._db.save(with_memory(self._table, self.memory))

    def _entry_at(self, number: int) -> str:
        """A step's number is used again after an undo, so its state tells it from the next."""
        (step,) = self._db.steps(self._table.code, number, number)
        return f"{number}:{sha256(step.state).hexdigest()[:12]}"
