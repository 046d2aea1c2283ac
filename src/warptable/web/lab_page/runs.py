"""The comparisons that pages have asked for, each played as far as its page has waited.

Nothing is played unless a request is waiting for it, so closing a page stops its run.
"""

import secrets
import time
from collections import OrderedDict
from collections.abc import Callable
from typing import TypeVar

from anyio import CapacityLimiter
from msgspec import Struct

from warptable.kit.pages import NoSuchPageError
from warptable.lab.comparisons import Comparison
from warptable.lab.progress import Progress
from warptable.web.lab_page.form import LabForm
from warptable.web.lab_page.results import Results
from warptable.web.workers import Lab, must_have_room

T = TypeVar("T")

MOST_RUNS = 40


class PageRun(Struct):
    key: str
    form: LabForm
    comparison: Comparison
    results: Results


class PageRuns:
    def __init__(self, lab: Lab) -> None:
        self._lab = lab
        self._one_at_a_time = CapacityLimiter(1)
        self._runs: OrderedDict[str, PageRun] = OrderedDict()

    async def work(self, job: Callable[[], T]) -> T:
        """Pages queue among themselves, so a table's job waits for one of theirs at most."""
        must_have_room(self._one_at_a_time)
        async with self._one_at_a_time:
            return await self._lab.run(job)

    def begin(self, form: LabForm, comparison: Comparison, games: int) -> PageRun:
        """It goes on from the games that were played for the same comparison before."""
        studies = comparison.studies
        earlier = (
            run.results.progress
            for run in self._runs.values()
            if run.results.studies == studies and run.results.progress.games <= games
        )
        progress = max(earlier, key=lambda each: each.games, default=Progress.of(len(studies)))
        results = Results(studies, form.question, games, progress)
        run = PageRun(secrets.token_hex(8), form, comparison, results)
        self._runs[run.key] = run
        if len(self._runs) > MOST_RUNS:
            self._runs.popitem(last=False)
        return run

    def find(self, game_id: str, key: str) -> PageRun:
        if key not in self._runs or self._runs[key].form.game.id != game_id:
            raise NoSuchPageError("The lab no longer has those results. Ask the question again.")
        self._runs.move_to_end(key)
        return self._runs[key]

    async def play(self, run: PageRun, seconds: float) -> None:
        """For one slice, and then for more until it is complete or this long has passed."""
        deadline = time.monotonic() + seconds
        while True:
            run.results = await self.work(run.results.a_slice_further)
            if run.results.is_complete or time.monotonic() >= deadline:
                return
