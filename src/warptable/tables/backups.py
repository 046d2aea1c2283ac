"""Copies of the database: those that people ask for, and those that are made unasked.

Each is a data folder of its own, so `--data` can name it.
"""

import shutil
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path
from tempfile import mkdtemp

from warptable.engine.wording import shell_word
from warptable.tables.database_file import FILE_NAME, copy_database, read_only

FOLDER = "backups"
SECONDS_BETWEEN_BACKUPS = 3600
LATEST_KEPT, DAYS_KEPT = 3, 3
SECONDS_BEFORE_A_DRAFT_IS_ABANDONED = 24 * 3600

_ROUTINE = "automatic"
_HAS_ANYTHING = """SELECT EXISTS (SELECT 1 FROM tables) OR EXISTS (SELECT 1 FROM shelves)
                   OR EXISTS (SELECT 1 FROM presets) OR EXISTS (SELECT 1 FROM clubs)"""


def all_backups(path: Path, reason: str = "*") -> list[Path]:
    """The database files in the backups of this one, the newest first."""
    copies = (path.parent / FOLDER).glob(f"[0-9]*Z-{reason}/{FILE_NAME}")
    return sorted(copies, reverse=True)


def advice(path: Path) -> str:
    """What to do about a database that is damaged."""
    for newest in all_backups(path):
        return f"To use the newest backup, run: warptable --data {shell_word(newest.parent)}"
    return "Name a backup's folder, or a new one, with --data."


def make(path: Path, reason: str, *, only_if_sound: bool = False) -> Path:
    """Back up on a connection of its own, which holds up no answer. Gives the backup's folder."""
    (path.parent / FOLDER).mkdir(exist_ok=True)
    draft = Path(mkdtemp(prefix="draft-", dir=path.parent / FOLDER))
    try:
        with closing(read_only(path)) as source:
            copy_database(source, draft / FILE_NAME)
        if only_if_sound:
            _must_be_sound(draft / FILE_NAME)
        moment = time.time()
        while (folder := draft.with_name(f"{_stamp(moment)}-{reason}")).exists():
            moment += 1
        return draft.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def has_anything(connection: sqlite3.Connection) -> bool:
    return bool(connection.execute(_HAS_ANYTHING).fetchone()[0])


def make_if_due(path: Path) -> None:
    """Back up if the last time was an hour ago and something has been written since.

    An empty or damaged database is not backed up, so it never pushes out a good backup.
    """
    last = max((copy.stat().st_mtime for copy in all_backups(path, _ROUTINE)), default=0)
    written = max(each.stat().st_mtime for each in path.parent.glob(f"{FILE_NAME}*"))
    if abs(time.time() - last) < SECONDS_BETWEEN_BACKUPS or written < last < time.time():
        return
    with closing(read_only(path)) as connection:
        if not has_anything(connection):
            return
    make(path, _ROUTINE, only_if_sound=True)
    _prune(path)


def _prune(path: Path) -> None:
    """Keep the latest few, the last of a few earlier days, and any that has been opened."""
    routine = all_backups(path, _ROUTINE)
    days = {_day(copy) for copy in routine[:LATEST_KEPT]}
    most_days = len(days) + DAYS_KEPT
    for copy in routine[LATEST_KEPT:]:
        if _day(copy) not in days and len(days) < most_days:
            days.add(_day(copy))
        elif not _has_been_opened(copy):
            shutil.rmtree(copy.parent, ignore_errors=True)
    for draft in (path.parent / FOLDER).glob("draft-*"):
        with suppress(FileNotFoundError):
            if time.time() - draft.stat().st_mtime > SECONDS_BEFORE_A_DRAFT_IS_ABANDONED:
                shutil.rmtree(draft, ignore_errors=True)


def _has_been_opened(copy: Path) -> bool:
    """Someone may have played on in it. A store puts whatever it opens into WAL mode."""
    with suppress(sqlite3.DatabaseError), closing(read_only(copy)) as connection:
        return bool(connection.execute("PRAGMA journal_mode").fetchone()[0] == "wal")
    return True


def _must_be_sound(copy: Path) -> None:
    with closing(read_only(copy)) as connection:
        if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("the database is damaged, and earlier backups are kept")


def _stamp(moment: float) -> str:
    return time.strftime("%Y-%m-%dT%H%M%SZ", time.gmtime(moment))


def _day(copy: Path) -> str:
    return copy.parent.name.partition("T")[0]
