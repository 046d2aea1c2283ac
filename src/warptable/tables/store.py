"""The one SQLite file. It is the only truth, so several processes can share it."""

import logging
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from threading import Lock, RLock
from typing import Self, TypeVar

from warptable.tables import backups, rescue, schema
from warptable.tables.database_file import FILE_NAME as FILE_NAME
from warptable.tables.database_file import (
    Identities,
    atomically,
    connect,
    copy_database,
    identities,
    sync_fully,
)
from warptable.tables.decoded_tables import DecodedTables
from warptable.tables.errors import DamagedTableError, RepairedError, StoreError
from warptable.tables.repair import repair
from warptable.tables.transaction import Transaction
from warptable.tables.upgrading import outdated_tables, upgrade_tables

T = TypeVar("T")

DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)

log = logging.getLogger(__name__)


class _SpoiltTransactionError(Exception):
    """One of several writes met an error that its savepoint may not have contained."""


class Store:
    """The open database. Reading has its own connection, so it never waits for a write.

    Whoever needs both locks takes the one for reading first.
    """

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self._write_lock, self._read_lock = RLock(), Lock()
        self._checked: set[str] = set()
        self._decoded = DecodedTables(self._has_another_written)
        self._data_version: int | None = None
        self._files: Identities | None = None
        """Those that the connections have open, if they are open."""
        self._has_exited = False
        self._open()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        """Leave everything in the one file at `path`, or raise if that cannot be done."""
        try:
            self.keep_in_place()
        finally:
            with self._read_lock, self._write_lock:
                self._has_exited = True
                self._close()

    @contextmanager
    def reading(self) -> Iterator[Transaction]:
        """A consistent view. A damaged table is repaired as it is read."""
        if self._files is None:
            self.keep_in_place()
        try:
            with self._read_lock, atomically(self._reader, "BEGIN"):
                yield Transaction(
                    self._reader, self._repair_for_the_reader, self._checked, self._decoded
                )
        except sqlite3.Error as error:
            raise self._failure("The saved tables cannot be read", error) from error

    @contextmanager
    def writing(self) -> Iterator[Transaction]:
        """A transaction. Once the block ends it is all on disk, and if it raises, none is."""
        self.keep_in_place()
        try:
            try:
                with self._write_lock, atomically(self._writer):
                    yield Transaction(self._writer, decoded=self._decoded)
            except DamagedTableError as damage:
                self.repair(damage)
                raise RepairedError(
                    f"Table {damage.code} was damaged, and has been repaired. Try that again."
                ) from damage
        except sqlite3.Error as error:
            raise self._failure("That could not be saved, so nothing changed", error) from error
        self.keep_in_place()

    def write(self, work: Callable[[Transaction], T]) -> T:
        """Run `work` as one transaction, and once more if its table had to be repaired first."""
        with suppress(RepairedError), self.writing() as db:
            return work(db)
        with self.writing() as db:
            return work(db)

    def write_together(
        self, works: Sequence[Callable[[Transaction], T]], before_the_sync: Callable[[], None]
    ) -> list[T | Exception]:
        """Run several with one sync. One that raises changes nothing, and gives its error."""
        try:
            with self.writing() as db:
                outcomes = [self._attempt(db, work) for work in works]
                before_the_sync()
        except _SpoiltTransactionError:  # Nothing was committed, so each can be tried by itself.
            return [_outcome(partial(self.write, work)) for work in works]
        return outcomes

    def _attempt(self, db: Transaction, work: Callable[[Transaction], T]) -> T | Exception:
        db.execute("SAVEPOINT work")
        outcome = _outcome(partial(work, db))
        if isinstance(outcome, DamagedTableError | sqlite3.Error):
            raise _SpoiltTransactionError
        if isinstance(outcome, Exception):
            db.execute("ROLLBACK TO work")
        db.execute("RELEASE work")
        return outcome

    def keep_in_place(self) -> None:
        """If the file has been deleted, moved or replaced, put its tables back at `path`."""
        if self._files == identities(self.path):
            return
        with self._read_lock, self._write_lock:
            if self._files == identities(self.path):
                return
            if self._has_exited:
                raise StoreError("Warptable is stopping, so nothing changed.")
            if self._files is not None:
                self._leave_lost_file(self._files)
            self._open()
        log.warning("%s was deleted, moved or replaced. Its tables have been put back.", self.path)

    def repair(self, damage: DamagedTableError) -> None:
        self._decoded.clear()
        with self._write_lock, atomically(self._writer):
            if repair(self._writer, damage, backups.all_backups(self.path)):
                # Until the commit, another connection still reads the table as it was.
                with suppress(OSError, sqlite3.Error):
                    backups.make(self.path, "before-repair")

    def back_up(self, folder: Path) -> None:
        """Copy one consistent moment into a folder. The copy is named only once it is whole."""
        if (folder / FILE_NAME).exists():
            raise StoreError(f"There are saved tables in {folder} already. Choose a new folder.")
        try:
            folder.mkdir(parents=True, exist_ok=True)
            with self._read_lock:
                copy_database(self._reader, folder / FILE_NAME)
        except (OSError, sqlite3.Error) as error:
            raise self._failure(f"No copy was made in {folder}", error) from error

    def _has_another_written(self) -> bool:
        """Since this was last asked. A reader does not wait for a write, which asks for itself."""
        if not self._write_lock.acquire(blocking=False):
            return False
        try:
            seen = self._data_version
            (self._data_version,) = self._writer.execute("PRAGMA data_version").fetchone()
            return bool(self._data_version != seen)
        finally:
            self._write_lock.release()

    def _open(self) -> None:
        try:
            with ExitStack() as connections:
                self._connect(connections)
                self._connections = connections.pop_all()
        except (OSError, sqlite3.Error) as error:
            if _is_damage(error):
                raise StoreError(
                    f"{self.path} is damaged, and was left as it is. {backups.advice(self.path)}"
                ) from error
            raise StoreError(
                f"Tables cannot be saved in {self.path.parent}: {_cause(error)}. "
                "Choose another folder with --data."
            ) from error

    def _connect(self, connections: ExitStack) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if not self.path.exists():
            self.path.touch(mode=0o600)  # It will hold every table's tokens.
        self._writer = connections.enter_context(closing(connect(self.path)))
        schema.version_of(self._writer)  # A newer file is refused before anything touches it.
        self._writer.execute("PRAGMA journal_mode = WAL")
        self._writer.execute("PRAGMA foreign_keys = ON")
        sync_fully(self._writer)
        with atomically(self._writer):
            files = identities(self.path)
            if str(self.path) not in files:
                raise FileNotFoundError("Its file was deleted as it was opened")
            rescued = self._bring_up_to_date()
        for copy in rescued:
            copy.unlink(missing_ok=True)
        self._reader = connections.enter_context(closing(connect(self.path)))
        sync_fully(self._reader)
        self._files = files

    def _bring_up_to_date(self) -> list[Path]:
        """Migrate, put back rescued tables and upgrade. Gives the rescued copies that it used."""
        writer, rescued = self._writer, rescue.waiting(self.path.parent)
        version = schema.version_of(writer)
        if version and (version < len(schema.MIGRATIONS) or outdated_tables(writer)):
            self._back_up_before("upgrade")
        elif version and rescued and backups.has_anything(writer):
            self._back_up_before("rescue")
        elif not version and not rescued and backups.all_backups(self.path):
            log.warning("%s was empty or missing. %s", self.path, backups.advice(self.path))
        schema.migrate(writer)
        for copy in rescued:
            rescue.put_back(writer, copy)
        upgrade_tables(writer)
        Transaction(writer).purge_deleted()
        return rescued

    def _back_up_before(self, change: str) -> None:
        try:
            backups.make(self.path, f"before-{change}")
        except (OSError, sqlite3.Error) as error:
            raise self._failure(
                f"The tables were left as they are, because no backup could be made in "
                f"{self.path.parent / backups.FOLDER} before their {change}",
                error,
            ) from error

    def _leave_lost_file(self, ours: Identities) -> None:
        try:
            rescue.copy_out(self._writer, self.path.parent)
            now = identities(self.path)
            self._close()
            # SQLite would read our leftover log into whichever database is at the path next.
            for name in (f"{self.path}-wal", f"{self.path}-shm"):
                if now.get(name) == ours.get(name):
                    Path(name).unlink(missing_ok=True)
        except (OSError, sqlite3.Error) as error:
            raise self._failure(
                f"{self.path} has been deleted, moved or replaced, so the tables are not saved. "
                "They could not be put back",
                error,
            ) from error

    def _close(self) -> None:
        # SQLite empties its log only for the last process to close. If this fails, the log stays.
        with suppress(sqlite3.Error):
            self._writer.execute("PRAGMA busy_timeout = 500")
            self._writer.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        self._connections.close()
        self._data_version = None
        self._files = None

    def _repair_for_the_reader(self, damage: DamagedTableError) -> None:
        self.repair(damage)
        self._reader.rollback()
        self._reader.execute("BEGIN")

    def _failure(self, what: str, error: Exception) -> StoreError:
        advice = f" {backups.advice(self.path)}" if _is_damage(error) else ""
        return StoreError(f"{what}: {_cause(error)}.{advice}")


def _outcome(work: Callable[[], T]) -> T | Exception:
    try:
        return work()
    except Exception as error:  # noqa: BLE001 (whoever asked for the work gets it)
        return error


def _is_damage(error: Exception) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in DAMAGE


def _cause(error: Exception) -> str:
    if isinstance(error, FileExistsError | NotADirectoryError):
        return "a file is in the way"
    return (getattr(error, "strerror", None) or str(error)).lower()
