"""Bots at the running server's tables: when they answer, and where they think."""

import asyncio
import logging
import os
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from anyio import CapacityLimiter
from msgspec import UNSET

from warptable.commentary.cues import cues_with_moments
from warptable.engine.errors import WarptableError
from warptable.kit.cues import seconds
from warptable.kit.registry import presenter_for
from warptable.tables import bots
from warptable.tables.errors import NoSuchTableError, StoreError
from warptable.tables.model import Step, Table
from warptable.tables.pace import pace_of
from warptable.tables.store import Store
from warptable.tables.transaction import Transaction
from warptable.web.workers import WorkerStoppedError, in_a_worker

SECONDS_BETWEEN_BOT_ANSWERS = 0.5
SECONDS_BEFORE_TRYING_AGAIN, LONGEST_WAIT = 0.5, 5
MOST_THINKERS = 2

Change = Callable[[str, Callable[[Transaction], Table]], Awaitable[Table]]

log = logging.getLogger(__name__)


class BotTurns:
    def __init__(self, store: Store, change: Change) -> None:
        self._store, self._change = store, change
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._hurried: dict[str, asyncio.Event] = {}
        self._thinkers = CapacityLimiter(max(min((os.cpu_count() or 1) - 1, MOST_THINKERS), 1))

    def wake(self, table: Table) -> None:
        """Start playing this table, if a bot is to play and none is at it."""
        if bots.bot_to_play(table) and table.code not in self._tasks:
            self._hurried[table.code] = asyncio.Event()
            self._tasks[table.code] = asyncio.create_task(self._play(table.code))

    def hurry(self, code: str) -> None:
        """Until a person is next asked, bots do not wait for the screens."""
        if code in self._hurried:
            self._hurried[code].set()

    def stop(self) -> None:
        for task in self._tasks.values():
            task.cancel()

    async def think(self, table: Table, bot: str) -> object:
        if table.position.pending().kind == "chance":
            return UNSET
        return await in_a_worker(bots.BotRequest.at(table, bot).think, self._thinkers)

    async def _play(self, code: str) -> None:
        failures = 0
        try:
            while True:
                try:
                    if not await self._answer(code):
                        return
                    failures = 0
                except (StoreError, WorkerStoppedError, OSError) as error:
                    failures += 1
                    await asyncio.sleep(min(failures * SECONDS_BEFORE_TRYING_AGAIN, LONGEST_WAIT))
                    if failures == 1:  # After the wait, so that Ctrl-C prints nothing.
                        log.warning("A bot could not play, and is trying again: %s", error)
        except NoSuchTableError:
            pass
        except WarptableError as error:
            log.warning("A bot could not play: %s", error)
        finally:
            del self._tasks[code], self._hurried[code]

    async def _answer(self, code: str) -> bool:
        """Give one answer, if a bot is to play."""
        with self._store.reading() as db:
            table = db.table(code)
            if not (bot := bots.bot_to_play(table)):
                return False
            pause = _seconds_to_watch(db, table)
        answer, _ = await asyncio.gather(self.think(table, bot), self._wait(code, pause))
        await self._change(code, partial(bots.answer_as_bot, asked=table, given=answer))
        return True

    async def _wait(self, code: str, pause: float) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._hurried[code].wait(), pause)


def _seconds_to_watch(db: Transaction, table: Table) -> float:
    """The last answer, and those that the table gave after it, are still being acted out."""
    steps: list[Step] = []
    for step in db.steps_back(table.code, table.step):
        steps.insert(0, step)
        if step.by != "table":
            break
    presenter, now, share = presenter_for(table.rules), table.position, pace_of(table).share
    # Ribbons need the position before, but nobody waits for those.
    acted = seconds(cues_with_moments(presenter, steps, now, now), share) if share else 0
    return SECONDS_BETWEEN_BOT_ANSWERS * share + acted
