"""Playing for a moment at a time, so that a long job can be shown, stopped and continued."""

import time
from collections.abc import Sequence
from typing import NamedTuple, Self

from warptable.engine.errors import WarptableError
from warptable.kit.lab_model import AnyModel
from warptable.lab.playing import Tally, play

SEED = 0
MOST_SECONDS_A_GAME = 5
TOO_SLOW = "One such game takes too long to play here. The command warptable sim can do it."


class Progress(NamedTuple):
    """How far some models have been played. They keep pace, a game of each at a time.

    So the tallies are exactly what `warptable sim --games N` gives, wherever play was broken off.
    """

    tallies: tuple[Tally, ...]
    ahead: tuple[Tally, ...] = ()
    """The next game of the first few models, which counts once the rest have played theirs."""
    seconds: float = 0

    @classmethod
    def of(cls, models: int) -> Self:
        return cls(tuple(Tally() for _ in range(models)))

    @property
    def games(self) -> int:
        return self.tallies[0].games

    def further(self, models: Sequence[AnyModel], games: int, seconds: float) -> "Progress":
        """Play on until each model has this many games, or until a game ends after this long."""
        began, tallies, ahead = time.monotonic(), Progress.of(len(models)).tallies, [*self.ahead]
        _add(tallies, self.tallies)
        while (number := tallies[0].games) < games:
            ahead.append(_one_game(models[len(ahead)], number))
            if len(ahead) == len(models):
                _add(tallies, ahead)
                ahead.clear()
            if time.monotonic() - began >= seconds:
                break
        return Progress(tallies, tuple(ahead), self.seconds + time.monotonic() - began)


def _one_game(model: AnyModel, number: int) -> Tally:
    tally = play(model, SEED, range(number, number + 1), time.monotonic() + MOST_SECONDS_A_GAME)
    if not tally.games:
        raise WarptableError(TOO_SLOW)
    return tally


def _add(totals: Sequence[Tally], more: Sequence[Tally]) -> None:
    for total, each in zip(totals, more, strict=True):
        total.add(each)
