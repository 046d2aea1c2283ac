"""What is done for a store in the background while a server or a terminal has it open."""

import logging
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

from warptable.tables import backups
from warptable.tables.errors import StoreError
from warptable.tables.store import Store

SECONDS_BETWEEN_LOOKS, SECONDS_BETWEEN_CHORES = 1, 60


@contextmanager
def housekeeping(store: Store) -> Iterator[None]:
    """Keep the file in its place, make backups, and purge tables that were deleted long ago."""
    stopped = Event()
    thread = Thread(target=_keep_house, args=[store, stopped], daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopped.set()
        thread.join()


def _keep_house(store: Store, stopped: Event) -> None:
    due, last_problem = time.monotonic(), ""
    while True:
        try:
            store.keep_in_place()
            if time.monotonic() >= due:
                due = time.monotonic() + SECONDS_BETWEEN_CHORES
                _do_chores(store)
        except StoreError as error:
            if str(error) != last_problem:
                logging.getLogger(__name__).warning("%s", error)
            last_problem = str(error)
        if stopped.wait(SECONDS_BETWEEN_LOOKS):
            return


def _do_chores(store: Store) -> None:
    store.write(lambda db: db.purge_deleted())
    try:
        backups.make_if_due(store.path)
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or error
        raise StoreError(f"No automatic backup was made: {str(cause).lower()}.") from error
