"""Small, bounded jobs for a table or a page that is waiting.

Each is a value that can be cached and sent to another process. None is given a table's dice seed.
"""

import time
from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from math import inf
from typing import NamedTuple

from msgspec import Struct

from warptable.engine.errors import SetupError, WarptableError
from warptable.engine.position import Position
from warptable.kit.lab_model import Advice, AnyModel, Fit, RaceModel
from warptable.kit.registry import find_plugin, rules_for
from warptable.lab.estimates import FEWEST_TO_TELL, Estimate, percentiles
from warptable.lab.playing import Tally, play
from warptable.lab.progress import SEED, TOO_SLOW, Progress
from warptable.lab.studies import Study

FEW_GAMES = 7
MOST_SECONDS = 2
MOST_SECONDS_IN_ALL = 30


class Forecast(NamedTuple):
    minutes: list[int]
    """The 10th, 50th and 90th percentiles."""
    games: int
    assumptions: str
    advice: Advice | None
    is_cut_short: bool

    @property
    def is_too_few(self) -> bool:
        return self.games < FEWEST_TO_TELL


class Chances(NamedTuple):
    sides: dict[str, Estimate]
    stalemate: float
    games: int
    warnings: list[str]

    @property
    def is_too_few(self) -> bool:
        return self.games < FEWEST_TO_TELL


class ChancesSoFar(NamedTuple):
    moments: list[Chances]
    """One for each state, from the same number of games."""
    progress: Progress
    is_cut_short: bool

    @property
    def is_worth_waiting_for(self) -> bool:
        """Should a screen ask for more by itself?"""
        return self.is_cut_short and self.progress.seconds < MOST_SECONDS_IN_ALL


class Measured(Struct, frozen=True):
    """What is known of the people at a table, in place of a model's guesses."""

    skills: tuple[tuple[str, tuple[float, ...]], ...] = ()
    """Fields of the model's `skills_type`, each with a value for each seat."""
    pace: float = 1
    """How many times as long as the model's guess their games take."""
    timed_games: int = 0

    @classmethod
    def of(cls, skills: Mapping[str, Sequence[float]], pace: float, timed: int) -> "Measured":
        return cls(tuple((name, tuple(each)) for name, each in skills.items()), pace, timed)


GUESSED = Measured()


class Fitting(Struct, frozen=True):
    study: Study
    wish: Struct | None
    pace: float = 1

    def __call__(self) -> Fit:
        return self.study.model.wished(self.wish).fit(self.wish, _LabTools(self.pace))


class HowLong(Struct, frozen=True):
    study: Study
    wish: Struct | None
    names: tuple[str, ...]
    pace: float = 1

    def __call__(self) -> Forecast:
        model = self.study.model.wished(self.wish)
        tally = _sample(model, model.quick_games)
        tools = _LabTools()
        advice = model.advise(self.names, tools)
        if tools.fewest_sampled < FEWEST_TO_TELL:
            advice = Advice("There was time for too few games to tell how even this is.")
        minutes = [round(self.pace * each) for each in percentiles(tally.minutes, 0.1, 0.5, 0.9)]
        is_cut_short = min(tally.games, tools.fewest_sampled) < model.quick_games
        return Forecast(minutes, tally.games, model.assumptions, advice, is_cut_short)


class WhoWins(Struct, frozen=True):
    game: str
    players: tuple[str, ...]
    """Those who began."""
    options: Struct
    states: tuple[bytes, ...]
    measured: Measured = GUESSED

    def __call__(self, before: ChancesSoFar | None = None) -> ChancesSoFar:
        """The chances from each state. All get the same luck, so a line through them is smooth."""
        plugin = find_plugin(self.game)
        game = rules_for(plugin.rules, self.players, self.options)
        positions = (Position.load(game, each) for each in self.states)
        models = [plugin.model.at(each.game, each.state) for each in positions]
        if skills := dict(self.measured.skills):
            models = [_skilled(model, skills) for model in models]
        games = max(models[0].quick_games // (1 + len(models) // 8), FEWEST_TO_TELL)
        progress = before.progress if before else Progress.of(len(models))
        progress = progress.further(models, games, MOST_SECONDS)
        moments = [_chances(*each) for each in zip(models, progress.tallies, strict=True)]
        return ChancesSoFar(moments, progress, progress.games < games)


class _LabTools:
    def __init__(self, pace: float = 1) -> None:
        self.pace = pace
        self.fewest_sampled = inf

    def minutes(self, model: AnyModel) -> int:
        """A game waits for this in order to start, so a busy computer is never a refusal."""
        tally = play(model, SEED, range(FEW_GAMES))
        deadline = time.monotonic() + MOST_SECONDS / 2
        tally.add(play(model, SEED, range(FEW_GAMES, model.quick_games), deadline))
        return round(self.pace * percentiles(tally.minutes, 0.5)[0])

    def rough_minutes(self, model: AnyModel) -> int:
        return round(self.pace * percentiles(play(model, SEED, range(FEW_GAMES)).minutes, 0.5)[0])

    def sampled_wins(self, model: AnyModel, *, is_rough: bool) -> list[float]:
        games = model.quick_games * (1 if is_rough else 5)
        tally = _sample(model, games, 0.25 if is_rough else 1)
        if not is_rough:
            self.fewest_sampled = min(self.fewest_sampled, tally.games)
        return [tally.win_rate(seat).mean for seat in range(len(model.sides))]

    def wins(self, model: AnyModel, starts: Sequence[Sequence[Hashable]]) -> list[list[float]]:
        from warptable.lab.exact import wins_whoever_starts  # NumPy is slow to import.

        assert isinstance(model, RaceModel)
        return wins_whoever_starts(model, starts)


def _skilled(model: AnyModel, skills: Mapping[str, Sequence[float]]) -> AnyModel:
    """More may have come and gone than a game can begin with. Then they count as equals."""
    with suppress(SetupError):
        return model.with_skills({name: each[: len(model.sides)] for name, each in skills.items()})
    return model


def _sample(model: AnyModel, games: int, share_of_the_time: float = 1) -> Tally:
    tally = play(model, SEED, range(games), time.monotonic() + MOST_SECONDS * share_of_the_time)
    if not tally.games:
        raise WarptableError(TOO_SLOW)
    return tally


def _chances(model: AnyModel, tally: Tally) -> Chances:
    warnings = list(model.warnings())
    if not tally.games:
        return Chances({}, 0, 0, warnings)
    sides = {side: tally.win_rate(seat) for seat, side in enumerate(model.sides)}
    return Chances(sides, tally.stalemates / tally.games, tally.games, warnings)
