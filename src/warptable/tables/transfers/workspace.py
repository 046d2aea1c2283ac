"""A folder for an import's scratch files, and clearing up after imports that were killed."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from warptable.tables.errors import StoreError, not_saved
from warptable.tables.store import Store
from warptable.tables.transfers.moving import clear_unfinished

FOLDER = "imports"
"""It is beside the database, since the system's own temporary folder may be in memory."""
SCRATCH = "scratch.sqlite3"
LOCK_FILE = "lock"
"""An empty database, for SQLite's locks: they work on every system, and end with their process.
Each import holds a shared one, so whoever gets the exclusive one knows that none is running."""
SECONDS_TO_WAIT_FOR_A_SWEEP = 600


@contextmanager
def workspace(store: Store) -> Iterator[Path]:
    """A new private folder, which no sweep touches until the block has ended."""
    imports = store.path.with_name(FOLDER)
    sweep(store)
    with ExitStack() as held:
        try:
            imports.mkdir(mode=0o700, exist_ok=True)
            lock = held.enter_context(_lock(imports, SECONDS_TO_WAIT_FOR_A_SWEEP))
            lock.execute("BEGIN")
            lock.execute("SELECT * FROM sqlite_master").fetchall()
            folder = held.enter_context(TemporaryDirectory(dir=imports, ignore_cleanup_errors=True))
        except (OSError, sqlite3.Error) as error:
            raise not_saved(error) from error
        yield Path(folder)


def sweep(store: Store) -> None:
    """Remove what killed imports have left, unless one is running. A later sweep then does it."""
    imports = store.path.with_name(FOLDER)
    with suppress(OSError, sqlite3.Error, StoreError):
        if not imports.is_dir() and not _has_unfinished(store):
            return
        imports.mkdir(mode=0o700, exist_ok=True)
        with _lock(imports, 0) as lock:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
            for folder in imports.glob("tmp*/"):
                shutil.rmtree(folder, ignore_errors=True)
            clear_unfinished(store)


def _has_unfinished(store: Store) -> bool:
    """A backup that was made during an import has its rows, and no folder."""
    with store.reading() as db:
        return bool(db.importing_codes())


def _lock(imports: Path, seconds: float) -> closing[sqlite3.Connection]:
    return closing(
        sqlite3.connect(imports / LOCK_FILE, seconds, isolation_level=None, check_same_thread=False)
    )
