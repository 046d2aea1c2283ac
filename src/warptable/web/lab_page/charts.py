"""A report's finding, figures and charts, for the lab's page and for a file that stands alone."""

from collections.abc import Iterator
from importlib.resources import files
from math import ceil, isfinite, sqrt
from typing import Any, NamedTuple

from markupsafe import Markup

from warptable.kit.cues import Point
from warptable.kit.lab_model import Question
from warptable.kit.registry import find_plugin, presenter_for
from warptable.lab.estimates import FEWEST_TO_TELL, percentiles
from warptable.lab.findings import finding
from warptable.lab.naming import names_of, reading_order, set_up_in_words
from warptable.lab.reports import Figure, Report, Variant
from warptable.web.templating import has_template, render

MOST_BINS = 40
MOST_ABREAST = 4
"""With more variants than this, the table is turned on its side and the charts show less."""
HOTTEST_RADIUS = 40
HUES = ("blue", "orange", "green", "pink", "purple", "yellow", "teal", "red")


class Series(NamedTuple):
    """A variant, with the name and colour that it has in every chart."""

    number: int
    name: str
    hue: str
    variant: Variant


class Histogram(NamedTuple):
    first: int
    step: int
    shares: list[tuple[Series, list[float]]]
    """In bins of `step` from `first`. The longest hundredth goes in the last."""


class Bars(NamedTuple):
    title: str
    bars: list[tuple[Series, Figure]]


class Heat(NamedTuple):
    name: str
    visits: float
    at: Point
    radius: float


def charts(
    report: Report, question: Question | None = None, fewest_games: int = FEWEST_TO_TELL
) -> Markup:
    """With fewer games than `fewest_games`, it is only the finding."""
    studies, game = report.studies, find_plugin(report.game)
    model, names = studies[0].model, names_of(studies)
    series = [
        Series(n, names[n], HUES[n % len(HUES)], report.variants[n]) for n in reading_order(studies)
    ]
    is_long = len(series) > MOST_ABREAST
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
    return render(
        "lab/report.html",
        question=question,
        finding=finding(report, question.subject if question else None),
        set_up=set_up_in_words(studies[0]),
        series=series,
        has_enough_games=min(each.games for each in report.variants) >= fewest_games,
        base_name=names[0],
        is_long=is_long,
        minutes=_minutes(series),
        wins=list(_wins(series))[: 1 if is_long else None],
        histogram=_histogram(_extremes(series) if is_long else series),
        **context,
    )


def whole_page(report: Report, question: Question | None = None) -> str:
    game, shell = find_plugin(report.game), files("warptable.web") / "static" / "css"
    sheets = [
        (shell / f"{name}.css").read_text("utf-8")
        for name in ("base", "pieces", "pages", "lab-report")
    ]
    if report.variants[0].places and (board := game.file("screens", "static", "board.css")):
        sheets.append(board.read_text("utf-8"))
    styles = Markup("\n".join(sheets))
    drawn = charts(report, question, fewest_games=1)  # A file is for keeping whatever was played.
    return str(render("lab/file.html", game=game, styles=styles, charts=drawn))


def _minutes(series: list[Series]) -> list[Bars]:
    """One bar compares nothing, and one game has no interval to draw."""
    bars = [(each, each.variant.figure("minutes")) for each in series]
    highs = [figure.estimate.high for _, figure in bars]
    return [Bars("", bars)] if len(bars) > 1 and all(map(isfinite, highs)) and any(highs) else []


def _wins(series: list[Series]) -> Iterator[Bars]:
    """A group for each side, and for stalemates if there were any."""
    groups: dict[str, Bars] = {}
    for each in series:
        for figure in each.variant.figures:
            if figure.name.startswith(("win_", "stalemate")):
                groups.setdefault(figure.name, Bars(figure.words, [])).bars.append((each, figure))
    for name, group in groups.items():
        if name != "stalemate" or any(figure.estimate.mean for _, figure in group.bars):
            yield group


def _extremes(series: list[Series]) -> list[Series]:
    """The one that the rest are compared with, the shortest and the longest."""
    shortest, *_, longest = sorted(
        series, key=lambda each: each.variant.figure("length").estimate.mean
    )
    return [each for each in series if each.number in (0, shortest.number, longest.number)]


def _histogram(series: list[Series]) -> Histogram:
    longest = max(percentiles(each.variant.lengths, 0.99)[0] for each in series)
    shortest = min(min(each.variant.lengths) for each in series)
    step = max(ceil((longest - shortest + 1) / MOST_BINS), 1)
    first = shortest - shortest % step
    shares = [(each, [0.0] * ((longest - first) // step + 1)) for each in series]
    for each, bins in shares:
        for length, games in each.variant.lengths.items():
            bins[(min(length, longest) - first) // step] += games / each.variant.games
    return Histogram(first, step, shares)
