"""Decodes the rows of tables and steps, and finds any damage in them."""

from functools import lru_cache

import msgspec
from msgspec.structs import replace

from warptable.engine.game import AnyGame
from warptable.tables.errors import StoreError
from warptable.tables.model import NO_STATE, Clock, Step, Table, events_decoder
from warptable.tables.result_memory import memory_of
from warptable.tables.state_chunks import Execute, join_state

SMALL_STEP = 8000
DAMAGE = (
    msgspec.DecodeError,
    ValueError,
    LookupError,
    TypeError,
    AssertionError,
    AttributeError,
    RecursionError,
)
"""What reading a row can raise if it is not as it was written."""
TABLE = msgspec.json.Decoder(Table)
STEP = msgspec.json.Decoder(Step)


class NewerTableError(StoreError):
    """A table is whole, but in a format that this release does not know."""


def read_table(execute: Execute, code: str, body: bytes) -> Table:
    """A table with its state decoded. Damage raises one of `DAMAGE`."""
    table = TABLE.decode(body)
    _check_row(table, code)
    return checked_table(replace(table, state=join_state(execute, code, table.state)), code)


def checked_table(table: Table, code: str) -> Table:
    """The same table, if it is whole. Damage raises one of `DAMAGE`."""
    _check_row(table, code)
    if len(table.rules.players) != len(table.seats) and not table.in_lobby:
        raise ValueError("Its seats are not those of its players.")
    memory_of(table)
    return table


def _check_row(table: Table, code: str) -> None:
    if table.state_format > table.plugin.state_format:
        raise NewerTableError(f"Table {code} was saved by a newer Warptable. Update to open it.")
    if table.state_format < table.plugin.state_format:
        raise ValueError("It is in an old format, and could not be upgraded.")
    if table.code != code or not 0 <= table.step <= table.last_step:
        raise ValueError("Its code or its place in the log is wrong.")


def read_step(
    execute: Execute, code: str, rules: type[AnyGame], body: bytes, *, with_state: bool
) -> Step:
    """A step whose events, and state if wanted, will decode. Damage raises one of `DAMAGE`."""
    if not with_state and len(body) <= SMALL_STEP:
        return _remembered(rules, body)
    step = _checked(rules, body)
    if not with_state:
        return replace(step, state=NO_STATE)
    state = join_state(execute, code, step.state)
    msgspec.json.decode(state, type=rules.state_type)
    return replace(step, state=state)


def _checked(rules: type[AnyGame], body: bytes) -> Step:
    step = STEP.decode(body)
    if step.number and step.kind is None:
        raise ValueError(f"Step {step.number} has no answer.")
    _check_events(rules, bytes(step.events))
    return step


@lru_cache(maxsize=1024)
def _remembered(rules: type[AnyGame], body: bytes) -> Step:
    """A table with secrets reads its log once for each viewer."""
    return replace(_checked(rules, body), state=NO_STATE)


def spare_of(table: Table) -> bytes:
    """What the log cannot tell about a table, such as its seats. Most answers leave it the same.

    Its `step` is counted back from the end of the log.
    """
    behind = table.step - table.last_step
    table = replace(table, clock=Clock(ended=table.clock.ended))
    return msgspec.json.encode(
        replace(table, state=NO_STATE, step=behind, last_step=0, draws=0, seq=0, updated=0)
    )


@lru_cache(maxsize=8192)
def _check_events(rules: type[AnyGame], events: bytes) -> None:
    events_decoder(rules).decode(events)
