"""Sharing out a run's games in batches, and adding up what comes back."""

import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from math import inf

from warptable.lab.playing import Tally, play
from warptable.lab.studies import Study
from warptable.lab.workers import Workers

SECONDS_A_BATCH = 0.25
SECONDS_TO_NOTICE_A_STOP = 0.1


class Run:
    """The totals so far can be read at any time, so an interrupted run has its results."""

    def __init__(
        self, studies: Sequence[Study], games: int, seed: int, deadline: float = inf
    ) -> None:
        self._deadline = deadline
        self.studies, self.games, self.seed = studies, games, seed
        self.tallies = [Tally() for _ in studies]
        self._size = 1
        self._is_stopped = self._is_playing_here = False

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
                self._keep(number, *self._play_here(*job))
            else:
                waiting[executor.submit(_timed_batch, *job)] = number
                self._collect(waiting, leaving=2 * width - 1)
            on_progress()
            if self._is_stopped or time.monotonic() > self._deadline:
                return
        self._collect(waiting, leaving=0)

    def stop(self) -> None:
        """End the run early, from a signal's handler.

        A batch in this process is cut short by `KeyboardInterrupt`. Nothing else is, since an
        exception could leave a total half added or a pool half started.
        """
        self._is_stopped = True
        if self._is_playing_here:
            self._is_playing_here = False
            raise KeyboardInterrupt

    def _play_here(
        self, study: Study, seed: int, first: int, games: int, deadline: float
    ) -> tuple[Tally, float]:
        self._is_playing_here = True
        try:
            return _timed_batch(study, seed, first, games, deadline)
        finally:
            self._is_playing_here = False

    def _batches(self) -> Iterator[tuple[int, int, int]]:
        """The studies keep pace with each other, so a partial result still compares them."""
        first = 0
        while size := min(self._size, self.games - first):
            yield from ((number, first, size) for number in range(len(self.studies)))
            first += size

    def _collect(self, waiting: dict[Future[tuple[Tally, float]], int], leaving: int) -> None:
        while len(waiting) > leaving and not self._is_stopped:
            for future in wait(waiting, SECONDS_TO_NOTICE_A_STOP, FIRST_COMPLETED).done:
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
