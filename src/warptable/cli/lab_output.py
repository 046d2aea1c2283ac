"""The lab in a terminal: its progress bar, and its report in each format."""

from concurrent.futures import BrokenExecutor
from contextlib import suppress
from pathlib import Path

import rich_click as click
from rich import box
from rich.console import Console
from rich.progress import Progress
from rich.table import Table

from warptable.engine.wording import printable
from warptable.kit.console import write_new
from warptable.lab import reports
from warptable.lab.findings import finding
from warptable.lab.reports import Report, as_csv, as_json
from warptable.lab.running import Run
from warptable.lab.workers import workers

NAMES_WIDTH, COLUMN_WIDTH = 34, 31


def play_with_progress(run: Run, jobs: int, scheduler: str | None) -> bool:
    """Play until the run ends or is stopped, and tell whether a worker's death stopped it."""
    console = Console(stderr=True)
    bar = Progress(console=console, transient=True, disable=not console.is_terminal)
    task = bar.add_task("Playing", total=run.games * len(run.studies))
    try:
        with suppress(KeyboardInterrupt), workers(jobs, scheduler) as crew, bar:
            run.play(crew, lambda: bar.update(task, completed=run.played))
    except BrokenExecutor:
        return True
    return False


def deliver(run: Run, form: str, output: Path | None) -> None:
    """Print the results so far, if there are any, or write them to a new file."""
    if (results := reports.report(run)).variants:
        text = write(results, form)
        if output:
            write_new(output, text.encode())
        else:
            click.echo(text, nl=False)


def write(report: Report, form: str) -> str:
    if form == "html":
        from warptable.web.lab_page.charts import whole_page

        return whole_page(report)
    return {"json": as_json, "csv": as_csv, "table": _as_table}[form](report)


def _as_table(report: Report) -> str:
    console = Console(markup=False, highlight=False, emoji=False, color_system=None)
    abreast = max((console.width - NAMES_WIDTH) // COLUMN_WIDTH, 2)
    with console.capture() as captured:
        for first in range(0, len(report.variants), abreast):
            console.print(_table(report, slice(first, first + abreast)))
            console.line()
        notes = [f"Brackets hold 95% intervals. The seed was {report.seed}.", report.assumptions]
        for line in (finding(report).headline, *report.verdicts, *report.warnings, *notes):
            console.print(printable(line), soft_wrap=True)
    return captured.get()


def _table(report: Report, which: slice) -> Table:
    variants = report.variants[which]
    table = Table("", box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for variant in variants:
        table.add_column(printable(variant.label), no_wrap=True)
    table.add_row("Games", *(f"{variant.games:,}" for variant in variants))
    for words, figures in report.rows:
        table.add_row(
            words,
            *(f"{each}{' *' if each.differs else ''}" if each else "" for each in figures[which]),
        )
    table.add_row(
        "Length of 8 games in 10",
        *(f"{v.length_percentiles['10']} to {v.length_percentiles['90']}" for v in variants),
    )
    return table
