"""The one SQLite file. It is the only truth, so several processes can share it."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from threading import Lock
from typing import Self

from warptable.tables import schema
from warptable.tables.errors import StoreError
from warptable.tables.transaction import Transaction
from warptable.tables.upgrading import upgrade_tables

FILE_NAME = "warptable.sqlite3"
SECONDS_TO_WAIT_FOR_A_LOCK = 5
DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class Store:
    """The open database. Reading has its own connection, so it never waits for a write."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self._write_lock, self._read_lock = Lock(), Lock()
        try:
            with ExitStack() as connections:
                self._open(connections)
                self._connections = connections.pop_all()
        except (OSError, sqlite3.Error) as error:
            if getattr(error, "sqlite_errorcode", None) in DAMAGE:
                raise StoreError(
                    f"{self.path} is damaged, and was left as it is. "
                    "Name a backup's folder, or a new one, with --data."
                ) from error
            raise StoreError(
                f"Tables cannot be saved in {folder}: {_cause(error)}. "
                "Choose another folder with --data."
            ) from error

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._connections.close()

    @contextmanager
    def reading(self) -> Iterator[Transaction]:
        try:
            with self._read_lock, _transaction(self._reader, "BEGIN"):
                yield Transaction(self._reader)
        except sqlite3.Error as error:
            raise StoreError(f"The saved tables cannot be read: {_cause(error)}.") from error

    @contextmanager
    def writing(self) -> Iterator[Transaction]:
        """A transaction. Once the block ends it is all on disk, and if it raises, none is."""
        try:
            with self._write_lock, _transaction(self._writer, "BEGIN IMMEDIATE"):
                yield Transaction(self._writer)
        except sqlite3.Error as error:
            raise StoreError(
                f"That could not be saved, so nothing changed: {_cause(error)}."
            ) from error

    def back_up(self, folder: Path) -> None:
        """Copy one consistent moment into a folder. The copy is named only once it is whole."""
        copy = folder / FILE_NAME
        draft = copy.with_suffix(".part")
        if copy.exists():
            raise StoreError(f"There are saved tables in {folder} already. Choose a new folder.")
        try:
            folder.mkdir(parents=True, exist_ok=True)
            draft.unlink(missing_ok=True)
            draft.touch(mode=0o600)
            with self._read_lock, closing(sqlite3.connect(draft)) as target:
                self._reader.backup(target)
            draft.replace(copy)
        except (OSError, sqlite3.Error) as error:
            raise StoreError(f"No copy was made in {folder}: {_cause(error)}.") from error

    def _open(self, connections: ExitStack) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if not self.path.exists():
            self.path.touch(mode=0o600)  # It will hold every table's tokens.
        self._writer = connections.enter_context(closing(self._connect()))
        schema.version_of(self._writer)  # A newer file is refused before anything touches it.
        self._writer.execute("PRAGMA journal_mode = WAL")
        self._writer.execute("PRAGMA synchronous = FULL")
        self._writer.execute("PRAGMA foreign_keys = ON")
        with _transaction(self._writer, "BEGIN IMMEDIATE"):
            schema.migrate(self._writer)
            upgrade_tables(self._writer)
        self._reader = connections.enter_context(closing(self._connect()))

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(
            self.path,
            timeout=SECONDS_TO_WAIT_FOR_A_LOCK,
            isolation_level=None,
            check_same_thread=False,
        )


@contextmanager
def _transaction(connection: sqlite3.Connection, begin: str) -> Iterator[None]:
    try:
        connection.execute(begin)
        yield
        connection.commit()
    finally:
        connection.rollback()  # After a commit there is nothing left to roll back.


def _cause(error: Exception) -> str:
    if isinstance(error, FileExistsError | NotADirectoryError):
        return "a file is in the way"
    return (getattr(error, "strerror", None) or str(error)).lower()
