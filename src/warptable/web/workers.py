"""Work that is too heavy for the server's own process. A thread would take turns with answers."""

import os
from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress
from functools import partial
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


def must_have_room(queue: CapacityLimiter) -> None:
    if queue.statistics().tasks_waiting >= MOST_WAITING:
        raise ServiceUnavailableException("Warptable is busy. Try again in a moment.")


class Lab:
    """One job at a time, a short queue, and a memory of what it has worked out."""

    def __init__(self) -> None:
        self._limiter = CapacityLimiter(1)
        self._known: OrderedDict[object, Any] = OrderedDict()

    async def run(self, job: Callable[[], T]) -> T:
        must_have_room(self._limiter)
        return await in_a_worker(job, self._limiter)

    async def run_cached(self, job: Callable[[], T]) -> T:
        """A result that `is_cut_short` is worked out afresh the next time."""
        return self._remember(job, self._final(job) or await self.run(job))

    async def run_further(self, job: Callable[[T | None], T]) -> T:
        """The same, for a job that can go on from a result that was cut short."""
        further = partial(job, self._known.get(job))
        return self._remember(job, self._final(job) or await self.run(further))

    def _final(self, job: Callable[..., T]) -> T | None:
        known: T | None = self._known.get(job)
        return None if getattr(known, "is_cut_short", False) else known

    def _remember(self, job: object, result: T) -> T:
        self._known[job] = result
        self._known.move_to_end(job)
        if len(self._known) > MOST_REMEMBERED:
            self._known.popitem(last=False)
        return result
