"""How far a result moves a player: rules 8, 9, 12 and 13."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

MOVES = {
    2: (1, 0),
    3: (2, 1, 0),
    4: (3, 2, 1, 0),
    5: (4, 3, 2, 1, 0),
    6: (4, 3, 2, 2, 1, 0),
    7: (4, 3, 3, 2, 1, 1, 0),
    8: (4, 3, 3, 2, 2, 1, 1, 0),
}


class Runner(Struct, frozen=True):
    space: int = 0
    owed_mercy: bool = False
    """One more last place earns the mercy move."""


class Stride(NamedTuple):
    runner: Runner
    steps: int
    mercy: bool
    path: tuple[int, ...]
    """The spaces entered."""


class Course(Struct, frozen=True, cache_hash=True):
    random: int
    """The last space."""
    moves: tuple[int, ...]
    overshoot: str
    mercy: str

    @lru_cache(maxsize=8192)  # noqa: B019 (a course is a small value, so keeping it costs nothing)
    def stride(self, runner: Runner, place: int) -> Stride:
        """Places count from 1. A tie takes the better one, so nobody tied has the last."""
        if runner.space == self.random:
            return Stride(runner, 0, False, ())
        last = place == len(self.moves) and self.mercy != "off"
        mercy = last and runner.owed_mercy
        steps = self.moves[place - 1] + mercy
        path = self._path(runner.space, steps)
        space = path[-1] if path else runner.space
        owed = last and (not mercy or self.mercy == "streak") and space != self.random
        return Stride(Runner(space, owed), steps, mercy, path)

    def for_players(self, players: int) -> "Course":
        """Rule 25: rule 8's row for this many, unless these moves fit."""
        return self if len(self.moves) == players else replace(self, moves=MOVES[players])

    def dead_end(self, starts: Iterable[int]) -> int | None:
        """Rule 22: the first space from which no run of results reaches Random, if there is one."""
        onward: dict[Runner, set[Runner]] = {}
        waiting = [Runner(space) for space in starts]
        while waiting:
            if (runner := waiting.pop()) not in onward:
                places = range(1, len(self.moves) + 1)
                onward[runner] = {self.stride(runner, place).runner for place in places}
                waiting += onward[runner]

        home = {Runner(self.random)}
        while more := {r for r in onward if r not in home and onward[r] & home}:
            home |= more
        return min((runner.space for runner in onward if runner not in home), default=None)

    def _path(self, start: int, steps: int) -> tuple[int, ...]:
        ahead = range(start + 1, start + steps + 1)
        if start + steps <= self.random or self.overshoot == "stop":
            return tuple(space for space in ahead if space <= self.random)
        if self.overshoot == "wrap":
            return tuple(space % (self.random + 1) for space in ahead)
        if self.overshoot == "bounce":
            return tuple(self.random - abs(self.random - s) for s in ahead if s <= 2 * self.random)
        return ()
