"""Saves the tables of a database that was deleted, moved or replaced while it was open.

An open connection can still read them. They are copied into the data folder, and from there into
whichever database is next opened in it, so a crash between the two loses nothing.
"""

import secrets
import sqlite3
from contextlib import closing
from pathlib import Path

from warptable.tables.database_file import copy_database, read_only

_NAME = "rescued-{}.sqlite3"


def copy_out(connection: sqlite3.Connection, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    copy_database(connection, folder / _NAME.format(secrets.token_hex(4)))


def waiting(folder: Path) -> list[Path]:
    return sorted(folder.glob(_NAME.format("?" * 8)))


def put_back(connection: sqlite3.Connection, copy: Path) -> None:
    """Add all that the database lacks, inside the caller's transaction.

    Where both have a table or a club, the one that was changed last is kept.
    """
    here = dict(connection.execute("SELECT code, updated FROM tables"))
    with closing(read_only(copy)) as source:
        rows = source.execute("SELECT code, updated FROM tables")
        codes = [[code] for code, updated in rows if code not in here or updated > here[code]]
        connection.executemany("DELETE FROM tables WHERE code = ?", codes)
        connection.execute("PRAGMA defer_foreign_keys = ON")
        found = source.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        names = [name for (name,) in found]
        if "clubs" in names:
            _make_way_for_later_clubs(source, connection)
        for name in names:
            _copy_rows(source, connection, name, codes)


def _make_way_for_later_clubs(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    """A club that was changed later brings its own list of tables, and a chain its later calls."""
    calls = source.execute("SELECT table_code, called FROM chains")
    target.executemany("DELETE FROM chains WHERE table_code = ? AND called < ?", calls)
    for club, updated in source.execute("SELECT club, updated FROM clubs").fetchall():
        target.execute("DELETE FROM clubs WHERE club = ? AND updated < ?", [club, updated])
        if target.execute("SELECT 1 FROM clubs WHERE club = ?", [club]).fetchone():
            continue
        target.execute("DELETE FROM club_tables WHERE club = ?", [club])
        rows = source.execute("SELECT * FROM club_tables WHERE club = ?", [club])
        target.executemany("INSERT OR REPLACE INTO club_tables VALUES (?, ?, ?, ?, ?)", rows)


def _copy_rows(
    source: sqlite3.Connection, target: sqlite3.Connection, name: str, codes: list[list[str]]
) -> None:
    layout = source.execute("SELECT name, type, pk FROM pragma_table_info(?)", [name]).fetchall()
    # A row's own number means nothing in another database, where it may be taken.
    columns = [column for column, *kind in layout if (column, *kind) != ("id", "INTEGER", 1)]
    listed, blanks = ", ".join(f'"{each}"' for each in columns), ", ".join("?" * len(columns))
    select = f'SELECT {listed} FROM "{name}"'
    insert = f'INSERT OR IGNORE INTO "{name}" ({listed}) VALUES ({blanks})'
    if "code" not in columns:
        target.executemany(insert, source.execute(select))
        return
    for code in codes:
        target.executemany(insert, source.execute(f"{select} WHERE code = ?", code))
