"""A run's results, as figures that can be printed, drawn or saved."""

import csv
import io
from collections.abc import Iterator, Sequence
from math import isinf
from typing import Any, Protocol

import msgspec
from msgspec import Struct

from warptable.lab.estimates import (
    FEWEST_TO_TELL,
    Estimate,
    average,
    average_of,
    differ,
    percentiles,
    proportion,
)
from warptable.lab.playing import Tally
from warptable.lab.studies import Study


class Played(Protocol):
    """A run, as far as it has got."""

    @property
    def studies(self) -> Sequence[Study]: ...
    @property
    def tallies(self) -> Sequence[Tally]: ...
    @property
    def games(self) -> int:
        """How many of each were asked for."""

    @property
    def seed(self) -> int: ...


class Figure(Struct, frozen=True):
    name: str
    words: str
    estimate: Estimate
    is_a_share: bool = False
    differs: bool | None = None
    """From the first variant's, by more than noise."""

    @property
    def short(self) -> str:
        return f"{self.estimate.mean:{'.0%' if self.is_a_share else '.1f'}}"

    def __str__(self) -> str:
        each, style = self.estimate, ".1%" if self.is_a_share else ".2f"
        if isinf(each.high):  # One game says nothing of how much games vary.
            return f"{each.mean:{style}}"
        return f"{each.mean:{style}} ({each.low:{style}} to {each.high:{style}})"


class Variant(Struct, frozen=True):
    label: str
    options: Any
    skills: Any
    games: int
    figures: list[Figure]
    length_percentiles: dict[str, int]
    lengths: dict[int, int]
    places: dict[str, float]
    """Visits a game, the most first."""

    def figure(self, name: str) -> Figure:
        return next(each for each in self.figures if each.name == name)


class Report(Struct, frozen=True):
    game: str
    seed: int
    is_complete: bool
    assumptions: str
    warnings: list[str]
    variants: list[Variant]

    @property
    def studies(self) -> list[Study]:
        return [Study(self.game, each.options, each.skills, each.label) for each in self.variants]

    @property
    def rows(self) -> Iterator[tuple[str, list[Figure | None]]]:
        """Each figure's words, and its value in each variant that has it."""
        names = {f.name: f.words for variant in self.variants for f in variant.figures}
        for name, words in names.items():
            yield (
                words,
                [next((f for f in v.figures if f.name == name), None) for v in self.variants],
            )

    @property
    def verdicts(self) -> Iterator[str]:
        for variant in self.variants[1:]:
            before = {figure.name: figure.short for figure in self.variants[0].figures}
            changed = [
                f"{f.words} {before[f.name]} → {f.short}" for f in variant.figures if f.differs
            ]
            if changed:
                verdict = f"more than noise in: {'; '.join(changed)}"
            elif self.is_complete and any(each.differs is False for each in variant.figures):
                verdict = "no difference beyond noise"
            else:
                verdict = "too few games to tell"
            yield f"{variant.label}, against {self.variants[0].label}: {verdict}."


def report(run: Played) -> Report:
    played = [(s, t) for s, t in zip(run.studies, run.tallies, strict=True) if t.games]
    variants = [_variant(study, tally) for study, tally in played]
    models = [study.model for study in run.studies]
    return Report(
        game=run.studies[0].game,
        seed=run.seed,
        is_complete=all(tally.games == run.games for tally in run.tallies),
        assumptions=models[0].assumptions
        + " That is for the game that the rest are compared with."
        * any(each.assumptions != models[0].assumptions for each in models),
        warnings=list(dict.fromkeys(_warnings(run.studies))),
        variants=variants[:1] + [_compared(each, variants[0]) for each in variants[1:]],
    )


def as_json(report: Report) -> str:
    return msgspec.json.encode(report).decode() + "\n"


def as_csv(report: Report) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["variant", "games", "figure", "mean", "low", "high", "more_than_noise"])
    for variant in report.variants:
        for figure in variant.figures:
            numbers = (round(each, 6) for each in msgspec.structs.astuple(figure.estimate))
            writer.writerow(
                [cell(variant.label), variant.games, cell(figure.name), *numbers, figure.differs]
            )
    return text.getvalue()


def cell(text: str) -> str:
    """A spreadsheet would run text that begins like a formula."""
    return f"'{text}" if text.lstrip()[:1] in tuple("=+-@") or text[:1] in ("\t", "\r") else text


def _warnings(studies: Sequence[Study]) -> Iterator[str]:
    base = studies[0]
    for study in studies:
        if study.has_other_players_than(base):
            yield (
                f"{study.label} has {study.model.players} players, and {base.label} has "
                f"{base.model.players}. Any difference may come from that alone."
            )
        yield from study.model.warnings()


def _variant(study: Study, tally: Tally) -> Variant:
    model, games = study.model, tally.games
    figures = [
        Figure(f"win_{seat + 1}", f"{side} wins", tally.win_rate(seat), True)
        for seat, side in enumerate(model.sides)
    ]
    if tally.stalemates or model.can_stall:
        figures.append(Figure("stalemate", "Stalemate", proportion(tally.stalemates, games), True))
    figures.append(Figure("length", f"Length in {model.length_unit}", average_of(tally.lengths)))
    figures.append(Figure("minutes", "Minutes", average_of(tally.minutes)))
    for name, words in model.measures.items():
        figures.append(Figure(name, words, average(tally.sums[name], tally.squares[name], games)))
    for name, words in model.all_outcomes.items():
        figures.append(Figure(name, words, proportion(tally.sums[name], games), True))
    return Variant(
        label=study.label,
        options=study.options,
        skills=study.skills,
        games=games,
        figures=figures,
        length_percentiles=dict(
            zip(("10", "50", "90"), percentiles(tally.lengths, 0.1, 0.5, 0.9), strict=True)
        ),
        lengths=dict(sorted(tally.lengths.items())),
        places={
            p: n / games
            for p, n in sorted(tally.places.items(), key=lambda each: (-each[1], each[0]))
        },
    )


def _compared(variant: Variant, base: Variant) -> Variant:
    if min(variant.games, base.games) < FEWEST_TO_TELL:
        return variant
    before = {figure.name: figure.estimate for figure in base.figures}
    figures = [
        msgspec.structs.replace(f, differs=differ(f.estimate, before[f.name], len(before)))
        if f.name in before
        else f
        for f in variant.figures
    ]
    return msgspec.structs.replace(variant, figures=figures)
