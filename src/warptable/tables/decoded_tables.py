"""The tables that were last read or saved, so that one answer does not decode its table again."""

from collections.abc import Callable
from threading import Lock

from cachetools import LRUCache

from warptable.kit.files import MEBIBYTE
from warptable.tables.model import Table

BYTES_OF_STATES = 4 * MEBIBYTE
LEAST_COST = 4096
"""A small state still has its seats, options and rules."""


class DecodedTables:
    """Each is kept with its row, and is given only for that very row.

    So a rollback can never leave a wrong one here. All are forgotten once another process has
    written, since it may have damaged a part that is stored outside the row.
    """

    def __init__(self, has_another_written: Callable[[], bool]) -> None:
        self._has_another_written = has_another_written
        self._lock = Lock()
        self._tables: LRUCache[str, tuple[bytes, Table]] = LRUCache(BYTES_OF_STATES, _cost)

    def find(self, code: str, body: bytes) -> Table | None:
        if self._has_another_written():
            self.clear()
        with self._lock:
            kept = self._tables.get(code)
        return kept[1] if kept and kept[0] == body else None

    def keep(self, body: bytes, table: Table) -> None:
        if _cost((body, table)) <= BYTES_OF_STATES:
            with self._lock:
                self._tables[table.code] = body, table

    def clear(self) -> None:
        with self._lock:
            self._tables.clear()


def _cost(kept: tuple[bytes, Table]) -> int:
    return max(len(kept[1].state), LEAST_COST)
