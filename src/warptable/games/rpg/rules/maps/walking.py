"""Where a figure can step: rule 13."""

from collections.abc import Collection, Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from warptable.games.rpg.rules.maps.grid import Grid
from warptable.games.rpg.rules.maps.squares import Square, ring

COLUMN_BY_COLUMN = [(x, y) for x in (0, -1, 1) for y in (0, -1, 1) if x or y]
"""The order that a turn's moves had before revision 3."""


class Ground(NamedTuple):
    """A map as one figure can cross it."""

    grid: Grid
    barred: Collection[Square]
    """Where it cannot go, besides the walls."""
    known: Collection[Square] | None = None
    """In fog, it keeps to these."""
    slips_between: bool = False
    """Before revision 3, a step could pass between two squares that could not be entered."""

    def can_enter(self, square: Square) -> bool:
        return square not in self.barred and (self.known is None or square in self.known)

    def steps(self, square: Square) -> Iterator[Square]:
        sight = self.grid.sight
        if self.slips_between:
            around = ((square[0] + x, square[1] + y) for x, y in COLUMN_BY_COLUMN)
            open_ground = (s for s in around if s in self.grid and s not in sight.solid)
            yield from filter(self.can_enter, open_ground)
            return
        beside = [each for each in sight.neighbours(square) if self.can_enter(each)]
        for step in beside:
            one, other = (square[0], step[1]), (step[0], square[1])
            if (
                square in (one, other)
                or (one in beside and step in sight.neighbours(one))
                or (other in beside and step in sight.neighbours(other))
            ):
                yield step

    def walk(self, starts: Iterable[Square]) -> Iterator[tuple[Square, int, Square | None]]:
        """Each square that can be reached, the nearest first, with its steps and the one before."""
        edge: list[tuple[Square, int, Square | None]] = [(start, 0, None) for start in starts]
        reached = {square for square, _, _ in edge}
        for square, taken, before in edge:
            yield square, taken, before
            for each in self.steps(square):
                if each not in reached:
                    reached.add(each)
                    edge.append((each, taken + 1, square))

    def steps_from(self, starts: Iterable[Square], most: int | None = None) -> dict[Square, int]:
        steps = {}
        for square, taken, _ in self.walk(starts):
            if most is not None and taken > most:
                break
            steps[square] = taken
        return steps

    def path(self, start: Square, ends: Collection[Square]) -> list[Square] | None:
        """The squares entered on the shortest way to any of these, if there is a way."""
        came_from: dict[Square, Square | None] = {}
        for square, _, before in self.walk([start]):
            came_from[square] = before
            if square in ends:
                path = [square]
                while previous := came_from[path[-1]]:
                    path.append(previous)
                return path[-2::-1]
        return None


def free_square_near(
    grid: Grid, wanted: Square, taken: Collection[Square | None], *, on_foot: bool
) -> Square | None:
    """With `on_foot`, one on the same side of the walls is preferred to a nearer one."""
    unfit = {*grid.sight.solid, *grid.pits, *taken}
    for squares in _by_distance(grid, wanted, on_foot):
        if free := [square for square in squares if square in grid and square not in unfit]:
            return min(free, key=lambda s: (abs(s[0] - wanted[0]), s[1], s[0]))
    return None


def _by_distance(grid: Grid, wanted: Square, on_foot: bool) -> Iterator[list[Square]]:
    if on_foot and wanted in grid and wanted not in grid.sight.solid:
        for _, level in groupby(Ground(grid, ()).walk([wanted]), key=lambda step: step[1]):
            yield [square for square, _, _ in level]
    for steps in range(max(grid.width, grid.height, *wanted) + 1):
        yield ring(wanted, steps)
