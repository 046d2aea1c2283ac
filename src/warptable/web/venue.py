"""The running server's tables: finding them, changing them, and telling whoever is watching."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import TypeVar

from anyio import to_thread

from warptable.engine.errors import WarptableError
from warptable.tables import bots
from warptable.tables.errors import NoSuchTableError
from warptable.tables.model import Table
from warptable.tables.store import Store
from warptable.tables.tokens import Actor
from warptable.tables.transaction import Transaction
from warptable.web.addresses import Reach
from warptable.web.audience import Audience
from warptable.web.limits import NEW_TABLES_A_MINUTE, WRONG_CODES_A_MINUTE, Allowance
from warptable.web.visitor import Visitor

T = TypeVar("T")
ChangedT = TypeVar("ChangedT", bound=Table | None)

SECONDS_BETWEEN_BOT_ANSWERS = 0.9
SECONDS_BETWEEN_LOOKS_AT_THE_STORE = 1

log = logging.getLogger(__name__)


class Venue:
    def __init__(self, store: Store, reach: Reach) -> None:
        self.store = store
        self.reach = reach
        self.audience = Audience()
        self.wrong_codes = Allowance(WRONG_CODES_A_MINUTE, "wrong codes")
        self.new_tables = Allowance(NEW_TABLES_A_MINUTE, "new tables")
        self._bot_turns: dict[str, asyncio.Task[None]] = {}

    def tokens(self, visitor: Visitor, code: str) -> list[str]:
        with self.store.reading() as db:
            return db.tokens(visitor.browser, code)

    def find(self, visitor: Visitor, code: str, tokens: Collection[str]) -> Table:
        """The table. A guesser is shut out of right codes too, or the limit would hide nothing."""
        try:
            with self.store.reading() as db:
                table = db.table(code)
        except NoSuchTableError:
            self.wrong_codes.spend(visitor.client)
            raise
        if Actor.at(table, tokens).only_watches:
            self.wrong_codes.check(visitor.client)
        return table

    async def write(self, work: Callable[[Transaction], T]) -> T:
        """Run `work` as one transaction, off the event loop."""

        def transact() -> T:
            with self.store.writing() as db:
                return work(db)

        return await to_thread.run_sync(transact)

    async def change(self, code: str, work: Callable[[Transaction], ChangedT]) -> ChangedT:
        """Change a table on disk, and only then on its screens."""
        table = await self.write(work)
        self.audience.wake(code)
        if isinstance(table, Table):
            self.prompt_bots(table)
        return table

    def prompt_bots(self, table: Table) -> None:
        if bots.bot_to_play(table) and table.code not in self._bot_turns:
            self._bot_turns[table.code] = asyncio.create_task(self._play_bots(table.code))

    @asynccontextmanager
    async def running(self, _app: object) -> AsyncIterator[None]:
        lookout = asyncio.create_task(self._notice_other_processes())
        try:
            yield
        finally:
            for task in (lookout, *self._bot_turns.values()):
                task.cancel()

    async def _play_bots(self, code: str) -> None:
        try:
            while True:
                await asyncio.sleep(SECONDS_BETWEEN_BOT_ANSWERS)
                with self.store.reading() as db:
                    table = db.table(code)
                if not (bot := bots.bot_to_play(table)):
                    return
                answer = await to_thread.run_sync(bots.think, table, bot)
                await self.change(
                    code, partial(bots.answer_as_bot, code=code, seq=table.seq, given=answer)
                )
        except NoSuchTableError:
            pass
        except WarptableError as error:
            log.warning("A bot could not play: %s", error)
        finally:
            del self._bot_turns[code]

    async def _notice_other_processes(self) -> None:
        """A terminal may be playing a table that a TV is showing."""
        while True:
            await asyncio.sleep(SECONDS_BETWEEN_LOOKS_AT_THE_STORE)
            with suppress(WarptableError), self.store.reading() as db:
                self._wake_outdated(db)

    def _wake_outdated(self, db: Transaction) -> None:
        for code, shown in self.audience.showing().items():
            if db.last_updated(code) != shown.updated:
                self.audience.wake(code)
