"""The map: rule 13. A square is two feet, diagonals included."""

from collections.abc import Collection, Iterable, Iterator
from typing import TypeAlias

from msgspec import Struct

from warptable.games.rpg.rules.content.effects import FEET_A_SQUARE

Square: TypeAlias = tuple[int, int]
DIRECTIONS = [(x, y) for x in (0, -1, 1) for y in (0, -1, 1) if x or y]


class Grid(Struct, frozen=True, kw_only=True, omit_defaults=True):
    width: int
    height: int
    walls: tuple[Square, ...] = ()
    pits: tuple[Square, ...] = ()
    """Ground obstacles, which fliers cross."""

    def __contains__(self, square: Square) -> bool:
        return 0 <= square[0] < self.width and 0 <= square[1] < self.height

    @property
    def squares(self) -> list[Square]:
        return [(x, y) for y in range(self.height) for x in range(self.width)]

    def steps_from(
        self, starts: Iterable[Square], barred: Collection[Square], most: int = 999
    ) -> dict[Square, int]:
        steps = dict.fromkeys(starts, 0)
        edge = list(steps)
        for x, y in edge:
            if (taken := steps[x, y]) < most:
                for square in ((x + dx, y + dy) for dx, dy in DIRECTIONS):
                    if square not in steps and square not in barred and square in self:
                        steps[square] = taken + 1
                        edge.append(square)
        return steps

    def free_square_near(self, wanted: Square, taken: Collection[Square | None]) -> Square | None:
        unfit = {*self.walls, *self.pits, *taken}
        free = (square for square in self.squares if square not in unfit)
        return min(free, key=lambda s: (feet(s, wanted), abs(s[0] - wanted[0])), default=None)


def feet(one: Square, other: Square) -> int:
    return FEET_A_SQUARE * max(abs(one[0] - other[0]), abs(one[1] - other[1]))


def is_straight(one: Square, other: Square) -> bool:
    across, down = abs(one[0] - other[0]), abs(one[1] - other[1])
    return not across or not down or across == down


def between(one: Square, other: Square) -> Iterator[Square]:
    """Along a straight line, without its ends."""
    steps = feet(one, other) // FEET_A_SQUARE
    for n in range(1, steps):
        yield one[0] + (other[0] - one[0]) * n // steps, one[1] + (other[1] - one[1]) * n // steps


def square_name(square: Square) -> str:
    return f"{chr(ord('A') + square[0])}{square[1] + 1}"
