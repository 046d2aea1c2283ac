"""Takes what can still be read from a damaged table's rows."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from warptable.kit.registry import find_plugin, rules_for, with_stand_ins
from warptable.kit.upgrades import Json
from warptable.tables.database_file import read_only
from warptable.tables.model import NO_MEMORY, Step, Table
from warptable.tables.result_memory import memory_of
from warptable.tables.rows import DAMAGE
from warptable.tables.state_chunks import Execute, join_state
from warptable.tables.tokens import new_token

T = TypeVar("T")


def salvage_step(body: bytes | None) -> Step | None:
    """A step whose answer can be read, whatever has become of its state and events."""
    fields = _readable_fields(Step, body)
    if fields.get("kind") is None or "answer" not in fields:
        return None
    return _build(Step, {"number": 0} | fields | {"state": None})


def steps_in_backups(backups: Iterable[Path], code: str, numbers: range) -> Iterator[list[Step]]:
    """These steps, from each backup that has them all. They may have been undone since."""
    query = """SELECT CAST(body AS BLOB) FROM steps
               WHERE code = ? AND number BETWEEN ? AND ? ORDER BY number"""
    for backup in backups:
        rows = []
        with suppress(sqlite3.Error), closing(read_only(backup)) as connection:
            rows = connection.execute(query, [code, numbers[0], numbers[-1]]).fetchall()
        steps = [step for (body,) in rows if (step := salvage_step(body))]
        if len(steps) == len(numbers):
            yield steps


def salvage_table(
    execute: Execute, code: str, body: bytes, rows: dict[int, bytes]
) -> tuple[Table, list[Step] | None] | None:
    """The table without its state, from its own row and its spare, if they say enough.

    One in an old format comes with the steps that its upgrades add after the opening.
    """
    end = max(rows, default=0)
    row = execute("SELECT CAST(body AS BLOB) FROM spares WHERE code = ?", [code]).fetchone()
    spare = _readable_fields(Table, row and row[0])
    if spare:
        spare |= {"step": end + spare.get("step", 0), "last_step": end, "seq": 2 * end}
    own = _readable_fields(Table, body)
    last_resort = {"dice": "table", "seed": new_token(), "host_token": new_token(), "step": end}
    # It is the row that was found damaged, so where they differ the spare is tried first.
    for found in (own | spare | _counters(own), spare | own):
        with suppress(*DAMAGE):
            fields = last_resort | found | {"code": code, "state": None}
            added = _upgrade(fields, _first_step(execute, code, rows))
            table = _build(Table, fields)
            if rows:
                rules_for(table.plugin.rules, table.starters, table.settled_options)
            else:
                with_stand_ins(table.plugin, table.options)
            return _with_readable_memory(table), added
    return None


def _counters(fields: Json) -> Json:
    return {name: fields[name] for name in ("step", "last_step", "seq") if name in fields}


def _upgrade(fields: Json, opening: list[Json]) -> list[Step] | None:
    """Upgrade the table's own fields in place. Its steps will be made again from their answers."""
    plugin = find_plugin(fields["game_id"])
    if not 1 <= fields["state_format"] <= plugin.state_format:
        raise ValueError("Its format is unknown.")
    if not (upgrades := plugin.upgrades[fields["state_format"] - 1 :]):
        return None
    steps = opening
    for upgrade in upgrades:
        with suppress(*DAMAGE):  # The opening may be what is damaged.
            steps = list(upgrade(fields, steps.__iter__) or steps)
    fields["state_format"] = plugin.state_format
    return [_build(Step, {"number": 0} | step) for step in steps if "number" not in step]


def _first_step(execute: Execute, code: str, rows: dict[int, bytes]) -> list[Json]:
    for body in rows.values():
        with suppress(*DAMAGE):
            step = msgspec.json.decode(body)
            state = join_state(execute, code, Raw(msgspec.json.encode(step["state"])))
            return [step | {"state": msgspec.json.decode(state, type=dict)}]
    return []


def _with_readable_memory(table: Table) -> Table:
    try:
        memory_of(table)
    except DAMAGE:
        return replace(table, result_memory=NO_MEMORY)
    return table


def _readable_fields(shape: type[Struct], body: bytes | None) -> Json:
    """A row's fields as plain JSON, less any that is of the wrong type."""
    try:
        written = msgspec.json.decode(body or b"", type=dict[str, Raw])
    except DAMAGE:
        return {}
    types = {field.encode_name: field.type for field in msgspec.structs.fields(shape)}
    fields = {}
    for name, value in written.items():
        with suppress(*DAMAGE):
            msgspec.json.decode(value, type=types.get(name, Any))
            fields[name] = msgspec.json.decode(value)
    return fields


def _build(shape: type[T], fields: Json) -> T:
    return msgspec.json.decode(msgspec.json.encode(fields), type=shape)
