"""The part of a page's run that goes to a worker, which must not have to import the server."""

from collections.abc import Sequence

from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import replace

from warptable.kit.lab_model import Question
from warptable.lab.playing import Tally
from warptable.lab.progress import SEED, Progress
from warptable.lab.reports import as_csv, as_json, report
from warptable.lab.studies import Study
from warptable.web.lab_page.charts import charts, whole_page

SECONDS_A_SLICE = 0.7
FORMATS = ("csv", "json", "html")


class Results(Struct, frozen=True):
    """A comparison as far as it has got. Its methods are jobs for a worker."""

    studies: tuple[Study, ...]
    question: Question | None
    games: int
    """How many of each are wanted."""
    progress: Progress
    html: Markup = Markup()
    seed: int = SEED

    @property
    def tallies(self) -> Sequence[Tally]:
        return self.progress.tallies

    @property
    def is_complete(self) -> bool:
        return self.progress.games >= self.games

    def a_slice_further(self) -> "Results":
        models = [study.model for study in self.studies]
        now = replace(self, progress=self.progress.further(models, self.games, SECONDS_A_SLICE))
        return replace(now, html=charts(report(now), self.question)) if now.progress.games else now

    def as_a_file(self, form: str) -> bytes:
        if form == "html":
            return whole_page(report(self), self.question).encode()
        return {"csv": as_csv, "json": as_json}[form](report(self)).encode()
