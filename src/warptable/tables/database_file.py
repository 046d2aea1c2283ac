"""The database as a file: connecting to it, copying it, and telling whether it is still there."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TypeAlias
from urllib.parse import quote

FILE_NAME = "warptable.sqlite3"
SECONDS_TO_WAIT_FOR_A_LOCK = 5

Identities: TypeAlias = dict[str, tuple[int, int]]
"""The device and inode of a database and of SQLite's two files beside it, by their paths."""


def connect(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(
        path, timeout=SECONDS_TO_WAIT_FOR_A_LOCK, isolation_level=None, check_same_thread=False
    )


def read_only(path: Path) -> sqlite3.Connection:
    """A connection that neither creates the file nor changes it."""
    uri = f"file:{quote(os.fsencode(path), safe='')}?mode=ro"
    return sqlite3.connect(uri, uri=True, timeout=SECONDS_TO_WAIT_FOR_A_LOCK)


def sync_fully(connection: sqlite3.Connection) -> None:
    """Make each commit reach the disk. On macOS, a plain sync reaches only the drive's cache."""
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA fullfsync = ON")


def copy_database(source: sqlite3.Connection, copy: Path) -> None:
    """Copy one consistent moment into one file, which is named only once it is whole."""
    draft = copy.with_suffix(".part")
    try:
        draft.unlink(missing_ok=True)
        draft.touch(mode=0o600)
        with closing(sqlite3.connect(draft)) as target:
            sync_fully(target)
            source.backup(target)
            target.execute("PRAGMA journal_mode = DELETE")
        draft.replace(copy)
    finally:
        draft.unlink(missing_ok=True)


def identities(path: Path) -> Identities:
    found = {}
    for name in (str(path), f"{path}-wal", f"{path}-shm"):
        with suppress(OSError):
            status = os.stat(name)  # noqa: PTH116 (every write does this six times)
            found[name] = status.st_dev, status.st_ino
    return found


@contextmanager
def atomically(connection: sqlite3.Connection, begin: str = "BEGIN IMMEDIATE") -> Iterator[None]:
    """One transaction, which by default takes the write lock at once."""
    try:
        connection.execute(begin)
        yield
        connection.commit()
    finally:
        connection.rollback()  # After a commit there is nothing left to roll back.
