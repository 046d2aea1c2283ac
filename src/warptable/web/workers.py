"""Work that is too heavy for the server's own process. A thread would take turns with answers."""

import os
from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from anyio import BrokenWorkerProcess, CancelScope, CapacityLimiter, to_process
from litestar.exceptions import ServiceUnavailableException

from warptable.engine.errors import WarptableError
from warptable.web.worker_process import work

T = TypeVar("T")

MOST_WAITING, MOST_REMEMBERED = 12, 256

_jobs: set[CancelScope] = set()


class WorkerStoppedError(WarptableError):
    """A worker ended before its job did. The next job gets a new one."""


async def in_a_worker(job: Callable[[], T], limiter: CapacityLimiter) -> T:
    # Ctrl-C reaches the workers too, and comes back as the job's exception.
    with suppress(BrokenWorkerProcess, KeyboardInterrupt), CancelScope() as scope:
        _jobs.add(scope)
        try:
            return await to_process.run_sync(
                work, job, os.getpid(), cancellable=True, limiter=limiter
            )
        finally:
            _jobs.remove(scope)
    raise WorkerStoppedError("That was stopped before it was worked out. Try again.")


def stop_jobs() -> None:
    """End every job and its worker, so that their requests are answered before the server stops."""
    for scope in _jobs:
        scope.cancel()


class Lab:
    """One job at a time, a short queue, and a memory of what it has worked out."""

    def __init__(self) -> None:
        self._limiter = CapacityLimiter(1)
        self._known: OrderedDict[object, Any] = OrderedDict()

    async def run(self, job: Callable[[], T]) -> T:
        if self._limiter.statistics().tasks_waiting >= MOST_WAITING:
            raise ServiceUnavailableException("Warptable is busy. Try again in a moment.")
        return await in_a_worker(job, self._limiter)

    async def run_cached(self, job: Callable[[], T]) -> T:
        if job not in self._known:
            self._known[job] = await self.run(job)
        self._known.move_to_end(job)
        result: T = self._known[job]
        if len(self._known) > MOST_REMEMBERED:
            self._known.popitem(last=False)
        return result
