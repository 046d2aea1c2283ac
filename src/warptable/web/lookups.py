"""Questions that pages put to a presenter between answers, such as for each tile of a map.

They come by the hundred, so a table is decoded and filtered once for each change to it.
"""

from collections.abc import Callable
from threading import Lock
from typing import Any, TypeVar

from anyio import CapacityLimiter, to_thread
from cachetools import LRUCache

from warptable.engine.capabilities.secrets import Viewer
from warptable.engine.position import Position
from warptable.kit.forms import Form
from warptable.kit.pictures import Cutout
from warptable.kit.presenter import AnyPresenter
from warptable.kit.registry import presenter_for
from warptable.tables.model import Table
from warptable.tables.secrets import position_for
from warptable.tables.store import Store
from warptable.tables.transaction import Transaction

T = TypeVar("T")

TABLES_REMEMBERED, POSITIONS_REMEMBERED = 4, 32


class Lookups:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._tables: LRUCache[bytes | None, Table] = LRUCache(TABLES_REMEMBERED)
        self._positions: LRUCache[object, Position] = LRUCache(POSITIONS_REMEMBERED)
        self._filtering = Lock()
        # Each has its own queue, so a drag does not wait for a map's tiles.
        self._for_pictures, self._for_previews = CapacityLimiter(1), CapacityLimiter(1)

    def table(self, db: Transaction, code: str) -> Table:
        """As `db.table`, but decoded only if its row has changed."""
        row = db.body(code) if db.exists(code) else None
        if row not in self._tables:
            table = db.table(code)
            self._tables[db.body(code)] = table  # Reading may have repaired it.
            return table
        return self._tables[row]

    async def picture(self, table: Table, viewer: Viewer, step: int, name: str) -> Cutout | None:
        def ask(presenter: AnyPresenter, state: Any) -> Cutout | None:
            return presenter.picture(state, name)

        return await to_thread.run_sync(
            self._ask, table, viewer, step, ask, limiter=self._for_pictures
        )

    async def preview(self, table: Table, viewer: Viewer, query: Form) -> object:
        def ask(presenter: AnyPresenter, state: Any) -> object:
            return presenter.preview(state, query)

        return await to_thread.run_sync(
            self._ask, table, viewer, table.step, ask, limiter=self._for_previews
        )

    def _ask(
        self, table: Table, viewer: Viewer, step: int, ask: Callable[[AnyPresenter, Any], T]
    ) -> T:
        key = table.code, table.updated, table.seq, table.step, viewer, step
        with self._filtering:
            if (seen := self._positions.get(key)) is None:
                seen = self._positions[key] = position_for(self._position(table, step), viewer)
        return ask(presenter_for(seen.game, viewer), seen.state)

    def _position(self, table: Table, step: int) -> Position:
        if step == table.step:
            return table.position
        with self._store.reading() as db:
            found = db.steps(table.code, step, step)
        # An undo and a new answer may have shortened the log since the table was read.
        return Position.load(table.rules, found[0].state) if found else table.position
