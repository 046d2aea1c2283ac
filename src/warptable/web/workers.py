"""Work that is too heavy for the server's own process. A thread would take turns with answers."""

import os
from collections import OrderedDict
from collections.abc import Callable
from typing import Any, TypeVar

from anyio import CapacityLimiter, to_process
from litestar.exceptions import ServiceUnavailableException

T = TypeVar("T")

MOST_WAITING, MOST_REMEMBERED = 12, 256
NICENESS = 10


async def in_a_worker(job: Callable[[], T], limiter: CapacityLimiter) -> T:
    return await to_process.run_sync(_at_low_priority, job, cancellable=True, limiter=limiter)


def _at_low_priority(job: Callable[[], T]) -> T:
    if hasattr(os, "nice") and os.nice(0) < NICENESS:
        os.nice(NICENESS)
    return job()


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
