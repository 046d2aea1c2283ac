"""The server's writes. Those that arrive during one sync are committed together, in the next."""

import asyncio
from collections.abc import Callable
from contextvars import copy_context
from functools import partial
from threading import Event
from typing import Any, TypeVar

from warptable.tables.store import Store
from warptable.tables.transaction import Transaction

T = TypeVar("T")
Waiting = tuple[Callable[[Transaction], Any], asyncio.Future[Any]]

MOST_IN_ONE_COMMIT = 32
SECONDS_TO_STAND_ASIDE = 0.005


class WriteQueue:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._waiting: list[Waiting] = []
        self._is_writing = False

    async def write(self, work: Callable[[Transaction], T]) -> T:
        """Run `work` off the event loop, all or nothing, and return once it is on disk."""
        done: asyncio.Future[T | BaseException] = asyncio.get_running_loop().create_future()
        context = copy_context()
        self._waiting.append((lambda db: context.run(work, db), done))
        if not self._is_writing:
            self._write_next()
        # An error comes as a result, since a future refuses to raise a StopIteration.
        if isinstance(outcome := await done, BaseException):
            raise outcome
        return outcome

    def _write_next(self) -> None:
        wanted = [(work, done) for work, done in self._waiting if not done.cancelled()]
        batch, self._waiting = wanted[:MOST_IN_ONE_COMMIT], wanted[MOST_IN_ONE_COMMIT:]
        self._is_writing = bool(batch)
        if not batch:
            return
        works, only_the_sync_is_left = [work for work, _ in batch], Event()
        writing = asyncio.get_running_loop().run_in_executor(
            None, self._store.write_together, works, only_the_sync_is_left.set
        )
        writing.add_done_callback(partial(self._reply, batch))
        # SQLite lets go of the GIL in every call, and a busy loop would keep it each time.
        only_the_sync_is_left.wait(SECONDS_TO_STAND_ASIDE)

    def _reply(self, batch: list[Waiting], writing: asyncio.Future[list[Any]]) -> None:
        failure = writing.exception()
        outcomes = [failure] * len(batch) if failure else writing.result()
        for (_, done), outcome in zip(batch, outcomes, strict=True):
            if not done.cancelled():
                done.set_result(outcome)
        self._write_next()
