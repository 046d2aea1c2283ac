"""A report's charts, for the lab's page and for a file that stands alone."""

from importlib.resources import files
from math import ceil, sqrt
from typing import Any, NamedTuple

from markupsafe import Markup

from warptable.kit.cues import Point
from warptable.kit.registry import find_plugin, presenter_for
from warptable.lab.estimates import percentiles
from warptable.lab.reports import Report
from warptable.lab.studies import Study
from warptable.web.templating import has_template, render

MOST_BARS = 40
HOTTEST_RADIUS = 40


class Histogram(NamedTuple):
    step: int
    shares: list[list[float]]
    """For each variant, in bins of `step` from 0. The longest hundredth goes in the last."""


class Heat(NamedTuple):
    name: str
    visits: float
    at: Point
    radius: float


def charts(report: Report, study: Study) -> Markup:
    model, game = study.model, find_plugin(study.game)
    context: dict[str, Any] = {"report": report, "model": model, "game": game, "heat": []}
    if has_template(f"{game.id}/board.html") and (places := report.variants[0].places):
        presenter, most = presenter_for(model.game), max(places.values())
        context["presenter"] = presenter
        context["heat"] = [
            Heat(
                model.place_name(place),
                visits,
                presenter.spot(place),
                HOTTEST_RADIUS * sqrt(visits / most),
            )
            for place, visits in places.items()
        ]
    return render("lab/report.html", histogram=_histogram(report), **context)


def whole_page(report: Report, study: Study) -> str:
    game, shell = find_plugin(study.game), files("warptable.web") / "static" / "css"
    sheets = [
        (shell / f"{name}.css").read_text("utf-8") for name in ("base", "pieces", "pages", "lab")
    ]
    if report.variants[0].places and (board := game.file("screens", "static", "board.css")):
        sheets.append(board.read_text("utf-8"))
    return str(
        render(
            "lab/file.html",
            game=game,
            styles=Markup("\n".join(sheets)),
            charts=charts(report, study),
        )
    )


def _histogram(report: Report) -> Histogram:
    longest = max(percentiles(variant.lengths, 0.99)[0] for variant in report.variants)
    step = max(ceil(longest / MOST_BARS), 1)
    shares = [[0.0] * (longest // step + 1) for _ in report.variants]
    for bins, variant in zip(shares, report.variants, strict=True):
        for length, games in variant.lengths.items():
            bins[min(length, longest) // step] += games / variant.games
    return Histogram(step, shares)
