"""Thin walls and doors, which need not follow the grid.

A line is x, y, x, y and so on, in thousandths of a square from the map's top left corner.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from math import ceil, dist
from typing import NamedTuple, TypeAlias

from warptable.games.rpg.rules.maps.squares import Square

UNIT = 1000
MOST_POINTS = 20_000

Point: TypeAlias = tuple[int, int]
Line: TypeAlias = tuple[int, ...]


class Stretch(NamedTuple):
    """A part of a line that is no longer than a square."""

    start: Point
    end: Point
    squares: tuple[Square, ...]
    """Those that it runs through or between."""
    ends_at_a_corner: bool


def points_of(line: Line) -> list[Point]:
    return list(zip(line[::2], line[1::2], strict=False))


def line_of(points: Iterable[Point]) -> Line:
    return tuple(number for point in points for number in point)


def centre(square: Square) -> Point:
    return square[0] * UNIT + UNIT // 2, square[1] * UNIT + UNIT // 2


def offset_from(start: Point, end: Point, point: Point) -> tuple[float, float]:
    """How far a point is beyond the nearer end of a straight line, and how far to its side."""
    length = dist(start, end) or 1
    dx, dy = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    x, y = point[0] - start[0], point[1] - start[1]
    along = x * dx + y * dy
    return max(-along, along - length, 0), abs(x * dy - y * dx)


def kept(lines: tuple[Line, ...], keeps: Callable[[Stretch], bool]) -> tuple[Line, ...]:
    """What is left of these lines when only some of their stretches stay."""
    return tuple(part for stretches in _stretches(lines) for part in _joined(stretches, keeps))


def stretches_of(line: Line) -> Iterator[Stretch]:
    for (x, y), corner in pairwise(points_of(line)):
        dx, dy = corner[0] - x, corner[1] - y
        parts = max(ceil(max(abs(dx), abs(dy)) / UNIT), 1)
        stops = [(x + dx * n // parts, y + dy * n // parts) for n in range(parts + 1)]
        for start, end in pairwise(stops):
            columns, rows = map(_squares_spanned, start, end)
            squares = tuple((column, row) for column in columns for row in rows)
            yield Stretch(start, end, squares, end == corner)


@lru_cache(maxsize=4096)
def squares_along(line: Line) -> list[Square]:
    return [square for stretch in stretches_of(line) for square in stretch.squares]


def _squares_spanned(one: int, other: int) -> range:
    """A stretch that lies along a line of the grid belongs to the squares on both sides."""
    low, high = sorted((one, other))
    margin = UNIT // 20 if high - low < UNIT // 5 else -UNIT // 20
    return range((low - margin) // UNIT, (high + margin) // UNIT + 1)


@lru_cache(maxsize=8)
def _stretches(lines: tuple[Line, ...]) -> list[list[Stretch]]:
    return [list(stretches_of(line)) for line in lines]


def _joined(stretches: list[Stretch], keeps: Callable[[Stretch], bool]) -> Iterator[Line]:
    points: list[Point] = []
    is_straight_on = False
    for stretch in stretches:
        if keeps(stretch):
            points = points or [stretch.start]
            points[len(points) - is_straight_on :] = [stretch.end]
            is_straight_on = not stretch.ends_at_a_corner
        elif points:
            yield line_of(points)
            points, is_straight_on = [], False
    if points:
        yield line_of(points)
