"""Writes a table as a record or a bundle, a few steps at a time, so memory follows the file."""

import io
import json
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from itertools import accumulate
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias

import msgspec

from warptable.engine.records import MOST_ANSWERS, write_record
from warptable.kit.files import LARGEST_FILE, MEBIBYTE, record_text
from warptable.kit.pictures import named_in
from warptable.tables import pictures
from warptable.tables.database_file import read_only
from warptable.tables.errors import StoreError
from warptable.tables.model import Table
from warptable.tables.play import must_have_started
from warptable.tables.transaction import Transaction
from warptable.tables.transfers.bundle import write_bundle

Form: TypeAlias = Literal["bundle", "record", "compact record"]

STEPS_AT_A_TIME = 20
SMALL_TABLE = 200_000
"""In bytes of saved steps and pictures. Exporting that much takes a few milliseconds."""
NO_PICTURES = "A record leaves out this table's pictures. Export a bundle to keep them."


class Exported(NamedTuple):
    saved: bytes
    warning: str = ""
    """Why it could not be imported again, or not whole, if that is so."""


def export(db: Transaction, code: str, form: Form) -> Exported:
    table = db.table(code)
    must_have_started(table)
    record = _record(db, table, is_compact=form == "compact record")
    named = named_in(record, sorted(pictures.held_by(db, table)))
    if form == "bundle":
        whole = ((each, saved) for each in named if (saved := pictures.read(db, code, each)))
        return Exported(write_bundle(table, record, whole))
    return Exported(record, _why_too_long(record, table.step) or (NO_PICTURES if named else ""))


def record_of(db: Transaction, code: str) -> dict[str, Any]:
    return msgspec.json.decode(export(db, code, "compact record").saved, type=dict[str, Any])


def export_from(database: Path, code: str, form: Form) -> Exported:
    """As `export`, with a connection of its own. It only reads, so it holds up no answer."""
    with reading_apart(database) as reader:
        return export(Transaction(reader), code, form)


def is_small(database: Path, code: str) -> bool:
    """Is it quicker to export than a worker is to start? It reads only far enough to tell."""
    query = """SELECT length(body) FROM steps WHERE code = :code
               UNION ALL SELECT length(body) FROM parts WHERE code = :code
               UNION ALL SELECT length(body) FROM pictures WHERE code = :code"""
    with reading_apart(database) as reader:
        sizes = (size for (size,) in reader.execute(query, {"code": code}))
        return all(total <= SMALL_TABLE for total in accumulate(sizes))


@contextmanager
def reading_apart(database: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(read_only(database)) as reader:
            reader.execute("BEGIN")
            yield reader
    except sqlite3.Error as error:
        raise StoreError(f"The saved tables cannot be read: {error}.") from error


def _record(db: Transaction, table: Table, *, is_compact: bool) -> bytes:
    """The record with no answers, and then those written into its last list."""
    empty = write_record(table.position.game, [], table.first_revision)
    blank = msgspec.json.encode(empty) if is_compact else record_text(empty).encode()
    before, _, after = blank.rpartition(b"[]")
    encode: Callable[[Any], bytes] = msgspec.json.encode if is_compact else _readable
    comma = b"," if is_compact else b", "
    record = io.BytesIO()
    record.write(before + b"[")
    for number, answers in enumerate(_answers(db, table)):
        record.writelines([comma if number else b"", encode(answers)[1:-1]])
    record.write(b"]" + after)
    return record.getvalue()


def _answers(db: Transaction, table: Table) -> Iterator[list[Any]]:
    for first in range(1, table.step + 1, STEPS_AT_A_TIME):
        last = min(first + STEPS_AT_A_TIME - 1, table.step)
        yield [step.answer for step in db.steps(table.code, first, last, states=False)]


def _readable(answers: list[Any]) -> bytes:
    return json.dumps(answers, ensure_ascii=False).encode()


def _why_too_long(record: bytes, answers: int) -> str:
    if answers > MOST_ANSWERS:
        excess = f"has more than {MOST_ANSWERS:,} answers"
    elif len(record) > LARGEST_FILE:
        excess = f"is larger than {LARGEST_FILE // MEBIBYTE} MiB"
    else:
        return ""
    return f"This record {excess}, so it is too long to import again. Export a bundle to keep it."
