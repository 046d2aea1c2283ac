"""Where a run's games are played: in this process, in local ones, or on a Dask cluster."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import active_children, get_context, parent_process
from threading import Thread
from typing import ParamSpec, TypeVar

from warptable.engine.errors import WarptableError

SECONDS_TO_REACH_A_SCHEDULER = 5
MOST_JOBS_ON_WINDOWS = 61
"""Python's pool refuses more, since Windows waits for only so many handles at once."""

P = ParamSpec("P")
T = TypeVar("T")
Workers = tuple[Executor | None, int]


@contextmanager
def workers(jobs: int, scheduler: str | None) -> Iterator[Workers]:
    """An executor and how many batches it plays at once. With one job, there is no executor."""
    if scheduler:
        with _cluster(scheduler) as cluster:
            yield cluster
    elif jobs == 1:
        yield None, 1
    else:
        jobs = min(jobs, MOST_JOBS_ON_WINDOWS) if sys.platform == "win32" else jobs
        with _LocalPool(jobs) as pool:
            yield pool, jobs


class _LocalPool(ProcessPoolExecutor):
    """Processes that leave the terminal's signals to their parent, and never outlive it."""

    def __init__(self, jobs: int) -> None:
        self._strangers = set(active_children())
        with _terminal_signals_blocked():
            super().__init__(jobs, get_context("spawn"), initializer=_begin_work)
        # Start them all at once: Python 3.11's pool fails if one dies while another is starting.
        self._safe_to_dynamically_spawn_children = False

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        """Queue a job, which may start a process."""
        with _terminal_signals_blocked():
            return super().submit(fn, *args, **kwargs)

    def __exit__(self, *_: object) -> None:
        """Whatever is still being played is no longer wanted, so nothing waits for it."""
        for worker in set(active_children()) - self._strangers:
            worker.kill()
        self.shutdown()


@contextmanager
def _terminal_signals_blocked() -> Iterator[None]:
    """A process started within inherits the block, so it is safe even while it loads Python."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGHUP})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _begin_work() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # For Windows, which cannot block it.
    Thread(target=_end_with_the_parent, daemon=True).start()


def _end_with_the_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def _cluster(address: str) -> Iterator[Workers]:
    try:
        from distributed import Client
    except ImportError:
        raise WarptableError(
            '--scheduler needs Dask. In Warptable\'s folder and venv, run: pip install ".[cluster]"'
        ) from None
    try:
        client = Client(address, timeout=SECONDS_TO_REACH_A_SCHEDULER, set_as_default=False)
    except (OSError, ValueError) as error:
        raise WarptableError(f"No Dask scheduler answers at {address}.") from error
    with client:
        if not (threads := sum(client.nthreads().values())):
            raise WarptableError(f"The Dask scheduler at {address} has no workers.")
        yield client.get_executor(pure=False), threads
