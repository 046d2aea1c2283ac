"""The slow half of an import: playing a file into a scratch database, where nothing waits on it."""

import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from warptable.engine.capabilities.commands import is_command
from warptable.engine.records import Record, read_record
from warptable.kit.file_kinds import BUNDLE, CLUB, ZIP
from warptable.kit.wrong_files import read_record_file
from warptable.tables import hosting, pictures, schema
from warptable.tables.errors import not_saved
from warptable.tables.model import Dice, Table
from warptable.tables.transaction import Transaction
from warptable.tables.transfers.bundle import Setting, read_bundle

Report: TypeAlias = Callable[[float], None]
"""It is told what share of the work is done, from 0 to 1."""
FEW_ANSWERS = 60


class Source(NamedTuple):
    """What a file says of the table to be made."""

    record: Record
    dice: Dice
    setting: Setting | None = None
    pictures: Mapping[str, bytes] = {}


def read_record_or_bundle(saved: bytes, dice: Dice) -> Source:
    """What is in the file tells which. A bundle has its own dice."""
    if ZIP.has_signature(saved) and not CLUB.has_signature(saved):
        setting, record, bundled = read_bundle(saved)
        return Source(record, setting.dice, setting, bundled)
    return Source(read_record(read_record_file(saved, BUNDLE)), dice)


def is_quick(record: Record) -> bool:
    """Can it be played in the store itself? Not with a command, which may do any amount of work."""
    return len(record.answers) <= FEW_ANSWERS and not any(map(is_command, record.answers))


def replay(source: Source, scratch: Path, report: Report) -> Table:
    """Make the table in a new database, and give it as it ends, ready to be pickled."""
    try:
        with closing(sqlite3.connect(scratch, isolation_level=None)) as connection:
            connection.execute("PRAGMA journal_mode = OFF")  # After a crash it is thrown away.
            connection.execute("PRAGMA synchronous = OFF")
            connection.execute("BEGIN")
            schema.migrate(connection)
            watch = partial(_reporting, report=report)
            db = Transaction(connection)
            table = hosting.open_table(db, source.record, source.dice, watch)
            for picture_id, saved in source.pictures.items():
                pictures.put(db, table.code, picture_id, saved)
            connection.commit()
    except (sqlite3.Error, OSError) as error:
        raise not_saved(error) from error
    # The copy leaves behind the decoded position.
    return replace(source.setting.applied_to(table) if source.setting else table)


def _reporting(answers: Sequence[object], report: Report) -> Iterator[object]:
    for done, answer in enumerate(answers):
        report(done / len(answers))
        yield answer
