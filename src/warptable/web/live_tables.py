"""The running server's tables: finding them, changing them, and telling whoever is watching."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager, suppress
from threading import Thread
from typing import TypeVar

from anyio import to_thread

from warptable.clubs.histories import Histories
from warptable.engine.errors import WarptableError
from warptable.tables.errors import NoSuchTableError
from warptable.tables.model import Table
from warptable.tables.store import Store
from warptable.tables.tokens import Actor
from warptable.tables.transaction import Transaction
from warptable.tables.transfers.workspace import sweep
from warptable.web.addresses import Network
from warptable.web.bot_turns import BotTurns
from warptable.web.consoles import Consoles
from warptable.web.cutouts import Cutouts
from warptable.web.followers import Followers
from warptable.web.lab_page.runs import PageRuns
from warptable.web.lookups import Lookups
from warptable.web.rate_limits import NEW_TABLES_A_MINUTE, WRONG_CODES_A_MINUTE, RateLimit
from warptable.web.subscribers import Subscribers
from warptable.web.transfers import Transfers
from warptable.web.uploads import Uploads
from warptable.web.visitor import Visitor
from warptable.web.workers import Lab
from warptable.web.write_queue import WriteQueue

T = TypeVar("T")
ChangedT = TypeVar("ChangedT", bound=Table | None)

SECONDS_BETWEEN_LOOKS_AT_THE_STORE = 1


class LiveTables:
    def __init__(self, store: Store, network: Network) -> None:
        self.store = store
        self.network = network
        self._writes = WriteQueue(store)
        self.subscribers = Subscribers()
        self.followers = Followers(store)
        self.histories = Histories(store)
        self.wrong_codes = RateLimit(WRONG_CODES_A_MINUTE, "wrong codes")
        self.new_tables = RateLimit(NEW_TABLES_A_MINUTE, "new tables")
        self.lab = Lab()
        self.lab_runs = PageRuns(self.lab)
        self.transfers = Transfers(store)
        self.uploads = Uploads(store)
        self.lookups = Lookups(store)
        self.cutouts = Cutouts(store)
        self.consoles = Consoles(self.subscribers.wake)
        self.bots = BotTurns(store, self.change)

    def tokens(self, visitor: Visitor, code: str) -> list[str]:
        with self.store.reading() as db:
            return db.tokens(visitor.browser, code)

    def find(
        self,
        visitor: Visitor,
        code: str,
        tokens: Collection[str],
        read: Callable[[Transaction, str], Table] = Transaction.table,
    ) -> Table:
        """The table. A guesser is shut out of right codes too, or the limit would hide nothing."""
        try:
            with self.store.reading() as db:
                table = read(db, code)
        except NoSuchTableError:
            self.wrong_codes.spend(visitor.client)
            raise
        if Actor.at(table, tokens).only_watches:
            self.wrong_codes.check(visitor.client)
        return table

    async def write(self, work: Callable[[Transaction], T]) -> T:
        """Run `work` as one transaction, off the event loop."""
        return await self._writes.write(work)

    async def change(self, code: str, work: Callable[[Transaction], ChangedT]) -> ChangedT:
        """Change a table on disk, and only then on its screens."""
        table = await self.write(work)
        self.subscribers.wake(code)
        if isinstance(table, Table):
            self.bots.wake(table)
        return table

    def catch_up(self, shown: Table | None) -> None:
        """For a screen that reads between changes, when another process may have just made one."""
        if shown:
            self._wake_outdated({shown.code: shown})

    @asynccontextmanager
    async def running(self, _app: object) -> AsyncIterator[None]:
        lookout = asyncio.create_task(self._notice_other_processes())
        sweeper = asyncio.create_task(to_thread.run_sync(sweep, self.store))
        Thread(target=self.histories.warm_up, daemon=True).start()
        try:
            yield
        finally:
            lookout.cancel()
            sweeper.cancel()
            self.bots.stop()
            self.consoles.stop_all()

    async def _notice_other_processes(self) -> None:
        """Wake screens for a terminal's change, a silent watcher, or a table that all have left."""
        while True:
            await asyncio.sleep(SECONDS_BETWEEN_LOOKS_AT_THE_STORE)
            self.consoles.notice_silence(time.monotonic())
            self._wake_outdated(self.subscribers.showing())
            await self.followers.refresh_in_turn()

    def _wake_outdated(self, showing: dict[str, Table]) -> None:
        with suppress(WarptableError), self.store.reading() as db:
            updated = db.last_updated_of(showing)
            for code, shown in showing.items():
                if updated.get(code) != shown.updated:
                    self.subscribers.wake(code)
