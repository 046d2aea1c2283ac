"""The SQL that moves a replayed table into the store, in transactions too short to be noticed.

A table is its row in `tables`, and that is written last. Until then its steps belong to a code
in `imports`, which nothing shows and no new table may take.
"""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TypeAlias

from msgspec.structs import replace

from warptable.tables.database_file import SECONDS_TO_WAIT_FOR_A_LOCK, atomically
from warptable.tables.errors import StoreError, not_saved
from warptable.tables.model import Table
from warptable.tables.store import Store
from warptable.tables.transaction import Transaction
from warptable.tables.transfers.replaying import Report

BYTES_AT_A_TIME, ROWS_AT_A_TIME = 256 * 1024, 400
SECONDS_BETWEEN_TRANSACTIONS = 0.02
"""SQLite keeps no queue of writers. One that is waiting tries again within about this long."""

Enter: TypeAlias = Callable[[Transaction, Table], Table]
"""More to do in the transaction in which the table appears. If it raises, there is no table."""

_KEYS = {"parts": "hash", "steps": "number", "pictures": "id"}


def move_in(
    store: Store,
    scratch: Path,
    table: Table,
    report: Report,
    browser: str = "",
    enter: Enter | None = None,
) -> Table:
    """Give the table a code, copy its rows, and only then let it be seen, by this browser too."""
    with _connected(store) as connection:
        connection.execute("ATTACH ? AS scratch", [str(scratch)])
        with atomically(connection):
            table = replace(table, code=Transaction(connection).unused_code())
            connection.execute("INSERT INTO main.imports VALUES (?)", [table.code])
        try:
            _copy(connection, table.code, report)
            with store.writing() as db:
                if table.code not in db.importing_codes():
                    raise StoreError(
                        "The data folder was moved meanwhile, so nothing was imported."
                    )
                table = db.save(table)
                if browser:
                    db.give_token(browser, table.code, table.host_token)
                return enter(db, table) if enter else table
        finally:
            with suppress(sqlite3.Error):  # What is left is cleared by a later sweep.
                _close_import(connection, table.code)


def clear_unfinished(store: Store) -> None:
    """Remove the rows of imports that were cut short. The caller knows that none is running."""
    with _connected(store) as connection:
        for (code,) in connection.execute("SELECT code FROM imports").fetchall():
            _close_import(connection, code)


def _copy(connection: sqlite3.Connection, code: str, report: Report) -> None:
    batches = [(name, *rows) for name in _KEYS for rows in _batches(connection, name)]
    for done, (name, first, last) in enumerate(batches):
        report(done / len(batches))
        if done > 1:  # A short game has one batch of each.
            _give_way(connection)
        with atomically(connection):
            connection.execute(
                f"""INSERT INTO main.{name} (code, {_KEYS[name]}, body)
                    SELECT ?, {_KEYS[name]}, body FROM scratch.{name}
                    WHERE rowid BETWEEN ? AND ?""",
                [code, first, last],
            )


def _batches(connection: sqlite3.Connection, name: str) -> list[tuple[int, int]]:
    """The first and last row of each. A row is never split, however large it is."""
    query = f"""SELECT min(rowid), max(rowid)
                FROM (SELECT rowid, sum(length(body)) OVER (ORDER BY rowid) AS bytes
                      FROM scratch.{name})
                GROUP BY bytes / ?, rowid / ? ORDER BY 1"""
    return connection.execute(query, [BYTES_AT_A_TIME, ROWS_AT_A_TIME]).fetchall()


def _close_import(connection: sqlite3.Connection, code: str) -> None:
    """Free the code. If it never became a table's, its rows go first."""
    if not connection.execute("SELECT 1 FROM main.tables WHERE code = ?", [code]).fetchone():
        for name in _KEYS:
            while _delete_some(connection, name, code):
                _give_way(connection)
    with atomically(connection):
        connection.execute("DELETE FROM main.imports WHERE code = ?", [code])


def _delete_some(connection: sqlite3.Connection, name: str, code: str) -> bool:
    some = f"""SELECT number FROM (
                   SELECT number, sum(bytes) OVER (ORDER BY number) - bytes AS before
                   FROM (SELECT rowid AS number, length(body) AS bytes FROM main.{name}
                         WHERE code = ? LIMIT {ROWS_AT_A_TIME}))
               WHERE before < {BYTES_AT_A_TIME}"""
    with atomically(connection):
        deleted = connection.execute(f"DELETE FROM main.{name} WHERE rowid IN ({some})", [code])
        return deleted.rowcount > 0


def _give_way(connection: sqlite3.Connection) -> None:
    """Let others write. The checkpoint is made here, or it would fall to someone's answer."""
    connection.execute("PRAGMA main.wal_checkpoint(PASSIVE)").fetchall()
    time.sleep(SECONDS_BETWEEN_TRANSACTIONS)


@contextmanager
def _connected(store: Store) -> Iterator[sqlite3.Connection]:
    """A connection that lets steps come before their table, and leaves syncing to the store's."""
    address = f"{store.path.resolve().as_uri()}?mode=rw"
    try:
        with closing(
            sqlite3.connect(address, SECONDS_TO_WAIT_FOR_A_LOCK, isolation_level=None, uri=True)
        ) as connection:
            connection.execute("PRAGMA foreign_keys = OFF")
            connection.execute("PRAGMA synchronous = NORMAL")
            connection.execute("PRAGMA checkpoint_fullfsync = ON")
            yield connection
    except sqlite3.Error as error:
        raise not_saved(error) from error
