"""Sharing out the games: in this process, among local ones, or on a Dask cluster."""

import signal
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from math import inf
from multiprocessing import active_children, get_context

from warptable.engine.errors import WarptableError
from warptable.lab.playing import Tally, play
from warptable.lab.studies import Study

SECONDS_A_BATCH = 0.25
SECONDS_TO_REACH_A_SCHEDULER = 5

Workers = tuple[Executor | None, int]


class Run:
    """The totals so far can be read at any time, so an interrupted run has its results."""

    def __init__(
        self, studies: Sequence[Study], games: int, seed: int, deadline: float = inf
    ) -> None:
        self._deadline = deadline
        self.studies, self.games, self.seed = studies, games, seed
        self.tallies = [Tally() for _ in studies]
        self._size = 1

    @property
    def played(self) -> int:
        return sum(tally.games for tally in self.tallies)

    def play(self, workers: Workers, on_progress: Callable[[], object] = object) -> None:
        """Only a few batches are ever waiting, however many games there are."""
        executor, width = workers
        waiting: dict[Future[tuple[Tally, float]], int] = {}
        for number, first, size in self._batches():
            job = self.studies[number], self.seed, first, size, self._deadline
            if executor is None:
                self._keep(number, *_timed_batch(*job))
            else:
                waiting[executor.submit(_timed_batch, *job)] = number
                self._collect(waiting, leaving=2 * width - 1)
            on_progress()
            if time.monotonic() > self._deadline:
                return
        self._collect(waiting, leaving=0)

    def _batches(self) -> Iterator[tuple[int, int, int]]:
        """The studies keep pace with each other, so a partial result still compares them."""
        first = 0
        while size := min(self._size, self.games - first):
            yield from ((number, first, size) for number in range(len(self.studies)))
            first += size

    def _collect(self, waiting: dict[Future[tuple[Tally, float]], int], leaving: int) -> None:
        while len(waiting) > leaving:
            for future in wait(waiting, return_when=FIRST_COMPLETED).done:
                self._keep(waiting.pop(future), *future.result())

    def _keep(self, number: int, tally: Tally, seconds: float) -> None:
        self.tallies[number].add(tally)
        fitting = int(tally.games * SECONDS_A_BATCH / max(seconds, 1e-6))
        self._size = max(min(fitting, 4 * self._size), 1)


def _timed_batch(
    study: Study, seed: int, first: int, games: int, deadline: float
) -> tuple[Tally, float]:
    began = time.perf_counter()
    return play(
        study.model, seed, range(first, first + games), deadline
    ), time.perf_counter() - began


@contextmanager
def workers(jobs: int, scheduler: str | None) -> Iterator[Workers]:
    if scheduler:
        with _cluster(scheduler) as cluster:
            yield cluster
    elif jobs == 1:
        yield None, 1
    else:
        # Ctrl-C reaches every process in the terminal, and only this one should act on it.
        deaf = (signal.SIGINT, signal.SIG_IGN)
        pool = ProcessPoolExecutor(
            jobs, get_context("spawn"), initializer=signal.signal, initargs=deaf
        )
        try:
            yield pool, jobs
        except KeyboardInterrupt:
            # A second Ctrl-C in the middle of closing the pool would leave it hanging.
            before = signal.signal(*deaf)
            for worker in active_children():
                worker.terminate()
            pool.shutdown(cancel_futures=True)
            signal.signal(signal.SIGINT, before)
            raise
        finally:
            pool.shutdown(cancel_futures=True)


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
