"""`warptable sim`."""

import os
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import rich_click as click

from warptable.cli.flags import flags_for, options_given, variant_value
from warptable.cli.games import for_each_game
from warptable.engine.errors import WarptableError
from warptable.kit.console import A_PATH, complain
from warptable.kit.plugin import Plugin

MOST_GAMES, MOST_JOBS = 100_000_000, 256
FORMATS = ("table", "json", "csv", "html")
BY_A_SIGNAL = 128
"""Shells add a signal's number to this for the exit status."""
STOP_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]


def _command_for(game: Plugin) -> click.Command:
    from warptable.lab.studies import settings, variants

    @click.command(game.id, help=f"Simulate {game.title}.", params=flags_for(settings(game)))
    @click.option(
        "--games",
        type=click.IntRange(1, MOST_GAMES),
        default=1000,
        metavar="N",
        help="How many of each variant. Default: 1000.",
    )
    @click.option(
        "--seed",
        type=click.IntRange(-(2**63), 2**63 - 1),
        default=0,
        metavar="S",
        help="The same seed gives the same result.",
    )
    @click.option(
        "--jobs",
        type=click.IntRange(1, MOST_JOBS),
        metavar="J",
        help="Worker processes. Default: one for each core.",
    )
    @click.option(
        "--vs",
        multiple=True,
        metavar="OPTION=VALUE",
        help="Compare with this changed. Give it again for another variant.",
    )
    @click.option(
        "--sweep",
        default="",
        metavar="OPTION=A..B",
        help="Try a range, as in lives=1..9:2, or a list with commas.",
    )
    @click.option(
        "--format",
        "form",
        type=click.Choice(FORMATS),
        help="Default: table, or what --output ends in.",
    )
    @click.option("--json", "as_json", is_flag=True, help="The same as --format json.")
    @click.option("--output", type=A_PATH, metavar="FILE", help="Write the report to a new file.")
    @click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
    def command(
        games: int,
        seed: int,
        jobs: int | None,
        vs: tuple[str, ...],
        sweep: str,
        form: str | None,
        as_json: bool,
        output: Path | None,
        scheduler: str | None,
        **given: Any,
    ) -> None:
        from warptable.cli import lab_output
        from warptable.lab.running import Run

        if output and output.exists():
            raise WarptableError(f"{output} exists already. Choose another name.")
        studies = variants(game, options_given(settings(game), given), vs, sweep, variant_value)
        run = Run(studies, games, seed)
        with _on_stop_signals(run.stop) as signals:
            lost_a_worker = lab_output.play_with_progress(
                run, jobs or os.cpu_count() or 1, scheduler
            )
            ending = output.suffix[1:].lower() if output else ""
            form = "json" if as_json else form or (ending if ending in FORMATS else "table")
            lab_output.deliver(run, form, output)
        if run.played < games * len(run.studies):
            why = (
                "A worker process was ended from outside. " if lost_a_worker and not signals else ""
            )
            complain(f"{why}Stopped after {run.played:,} games.")
            raise SystemExit(1 if why else BY_A_SIGNAL + (signals or [signal.SIGINT])[0])

    return command


@contextmanager
def _on_stop_signals(stop: Callable[[], None]) -> Iterator[list[int]]:
    """Call `stop` on each, and list those that came. One that is ignored, as by nohup, stays so."""
    received: list[int] = []

    def handle(number: int, _: object) -> None:
        received.append(number)
        stop()

    heeded = (each for each in STOP_SIGNALS if signal.getsignal(each) != signal.SIG_IGN)
    before = {each: signal.signal(each, handle) for each in heeded}
    try:
        yield received
    finally:
        # After one, the process is on its way out, and a second would only interrupt that.
        for each, handler in before.items():
            signal.signal(each, signal.SIG_IGN if received else handler)


@click.group(cls=for_each_game(_command_for), subcommand_metavar="GAME")
def sim() -> None:
    """Play many games and compare house rules, as in: warptable sim world --vs lives=3"""
