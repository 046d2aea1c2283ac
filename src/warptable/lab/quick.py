"""Small, bounded jobs for a table or a page that is waiting.

Each is a value that can be cached and sent to another process. None is given a table's dice seed.
"""

import time
from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec import Struct

from warptable.engine.errors import SetupError, WarptableError
from warptable.engine.position import Position
from warptable.kit.lab_model import Advice, AnyModel, Fit, RaceModel
from warptable.kit.registry import find_plugin, rules_for
from warptable.lab.estimates import Estimate, percentiles
from warptable.lab.playing import Tally, play
from warptable.lab.reports import Report, report
from warptable.lab.running import Run
from warptable.lab.studies import Study

SEED = 0
FEW_GAMES = 7
MOST_SECONDS, MOST_SECONDS_TO_COMPARE = 2, 10
TOO_SLOW = "One such game takes too long to play here. The command warptable sim can do it."


class Forecast(NamedTuple):
    minutes: list[int]
    """The 10th, 50th and 90th percentiles."""
    games: int
    assumptions: str
    advice: Advice | None


class Chances(NamedTuple):
    sides: dict[str, Estimate]
    stalemate: float
    games: int
    warnings: list[str]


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
        advice = model.advise(self.names, _LabTools())
        minutes = [round(self.pace * each) for each in percentiles(tally.minutes, 0.1, 0.5, 0.9)]
        return Forecast(minutes, tally.games, model.assumptions, advice)


class WhoWins(Struct, frozen=True):
    game: str
    players: tuple[str, ...]
    """Those who began."""
    options: Struct
    states: tuple[bytes, ...]
    measured: Measured = GUESSED

    def __call__(self) -> list[Chances]:
        """The chances from each state. All get the same luck, so a line through them is smooth."""
        plugin = find_plugin(self.game)
        game = rules_for(plugin.rules, self.players, self.options)
        positions = (Position.load(game, each) for each in self.states)
        models = [plugin.model.at(each.game, each.state) for each in positions]
        if skills := dict(self.measured.skills):
            models = [_skilled(model, skills) for model in models]
        thinning = 1 + len(models) // 8
        return [
            _chances(model, _sample(model, model.quick_games // thinning, 1 / thinning))
            for model in models
        ]


class Comparison(Struct, frozen=True):
    studies: tuple[Study, ...]
    games: int

    def __call__(self) -> Report:
        run = Run(self.studies, self.games, SEED, time.monotonic() + MOST_SECONDS_TO_COMPARE)
        run.play((None, 1))
        if not run.played:
            raise WarptableError(TOO_SLOW)
        return report(run)


class _LabTools:
    def __init__(self, pace: float = 1) -> None:
        self.pace = pace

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
    sides = {side: tally.win_rate(seat) for seat, side in enumerate(model.sides)}
    return Chances(sides, tally.stalemates / tally.games, tally.games, list(model.warnings()))
