"""What can be seen from where: rule 13. Steps, attacks and fog all ask here.

Sight runs from the middle of one square to the middle of another. It may graze a corner, but it
cannot pass between two that touch. It is worked out by casting shadows: looking one way, a square
at a time, each piece of wall takes its slopes out of those that are still open.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import pairwise
from math import ceil, floor
from typing import TypeAlias

from warptable.games.rpg.rules.maps.areas import Area, column_bits, row_bits, with_neighbours
from warptable.games.rpg.rules.maps.lines import UNIT, Line, points_of
from warptable.games.rpg.rules.maps.squares import DIRECTIONS, Square

Gap: TypeAlias = tuple[float, float]
"""The lowest and highest of some slopes that are open."""
Piece: TypeAlias = tuple[float, float, float, float]
"""A wall's two ends, each as a depth and a sideways place. Squares' middles are whole numbers."""

ROUNDING = 1e-9
LEEWAY = 1e-4
"""A view starts this much wider than it need be, so that its edges can be grazed on both sides."""


class Barriers:
    """Lines, cut up by the two rows or columns whose middles they lie between."""

    def __init__(self, lines: Iterable[Line]) -> None:
        self.bands: list[defaultdict[int, list[Piece]]] = [defaultdict(list), defaultdict(list)]
        """For looking across, and then for looking up and down."""
        self.touched: set[Square] = set()
        self.struck: set[Square] = set()
        """The squares whose middles are on a line."""
        for line in lines:
            points = [(x / UNIT - 0.5, y / UNIT - 0.5) for x, y in points_of(line)]
            for (x1, y1), (x2, y2) in pairwise(points):
                self._add(0, x1, y1, x2, y2)
                self._add(1, y1, x1, y2, x2)

    def _add(self, axis: int, near: float, start: float, far: float, end: float) -> None:
        if near > far:
            near, start, far, end = far, end, near, start
        for band in range(ceil(near) - 1, floor(far) + 1):
            low, high = max(near, band), min(far, band + 1)
            if near == far:
                piece = low, start, high, end
            else:
                slope = (end - start) / (far - near)
                piece = low, start + slope * (low - near), high, start + slope * (high - near)
            self.bands[axis][band].append(piece)
            self._note_squares(axis, piece)

    def _note_squares(self, axis: int, piece: Piece) -> None:
        low, start, high, end = piece
        for depth, side in ((low, start), (high, end)):
            if abs(depth - round(depth)) + abs(side - round(side)) < ROUNDING:
                self.struck.add(
                    (round(side), round(depth)) if axis else (round(depth), round(side))
                )
        if not axis:
            rows = _squares_along(min(start, end), max(start, end))
            self.touched.update((x, y) for x in _squares_along(low, high) for y in rows)


class Sight:
    def __init__(self, size: Square, walls: tuple[Square, ...], *lines: tuple[Line, ...]) -> None:
        self._size = size
        self._barriers = [_outlines(walls), *map(_barriers, lines)]
        self._touched = set[Square]().union(*(each.touched for each in self._barriers))
        struck = (square for each in self._barriers for square in each.struck)
        self.solid = frozenset((*walls, *filter(self._is_on_the_map, struck)))
        """Where nobody can stand."""
        self._neighbours: dict[Square, list[Square]] = {}
        self.seen_from = lru_cache(maxsize=512)(self._seen_from)

    def is_clear(self, one: Square, other: Square) -> bool:
        across, down = other[0] - one[0], other[1] - one[1]
        axis = int(abs(down) > abs(across))
        ahead, aside = (down, across) if axis else (across, down)
        if not ahead:
            return True
        slope = aside / abs(ahead)
        rows = list(self._look(one, axis, ahead, (slope - LEEWAY, slope + LEEWAY)))
        return len(rows) == abs(ahead) and any(_holds(gap, slope) for gap in rows[-1])

    def neighbours(self, square: Square) -> list[Square]:
        """The squares next to it with no wall between."""
        if square not in self._neighbours:
            around = ((square[0] + x, square[1] + y) for x, y in DIRECTIONS)
            self._neighbours[square] = [
                each
                for each in around
                if self._is_on_the_map(each)
                and each not in self.solid
                and (self._touched.isdisjoint((square, each)) or self.is_clear(square, each))
            ]
        return self._neighbours[square]

    def _seen_from(self, square: Square) -> int:
        """As an area's bits. A wall is seen along with any square next to it."""
        bits = row_bits(square[1], square[0], square[0])
        for axis, strip_bits in enumerate((column_bits, row_bits)):
            depth, side = square[axis], square[1 - axis]
            for sign, room in ((-1, depth), (1, self._size[axis] - 1 - depth)):
                rows = self._look(square, axis, sign * room, (-1 - LEEWAY, 1 + LEEWAY))
                for away, gaps in enumerate(rows, start=1):
                    for low, high in gaps:
                        first = max(side + ceil(low * away - ROUNDING), 0)
                        last = min(side + floor(high * away + ROUNDING), self._size[1 - axis] - 1)
                        bits |= strip_bits(depth + sign * away, first, last) if first <= last else 0
        floor_bits = bits & ~self._solid_bits
        return floor_bits | with_neighbours(floor_bits) & self._solid_bits

    @cached_property
    def _solid_bits(self) -> int:
        return Area.of(self.solid).bits

    def _is_on_the_map(self, square: Square) -> bool:
        return 0 <= square[0] < self._size[0] and 0 <= square[1] < self._size[1]

    def _look(self, eye: Square, axis: int, ahead: int, view: Gap) -> Iterator[list[Gap]]:
        """The gaps that are open as far as each row in turn, for as long as there are any."""
        depth, side, sign, gaps = eye[axis], eye[1 - axis], 1 if ahead > 0 else -1, [view]
        for away in range(1, abs(ahead) + 1):
            band = depth + away - 1 if sign > 0 else depth - away
            left, right = side + gaps[0][0] * away - 2, side + gaps[-1][1] * away + 2
            for barriers in self._barriers:
                for near, start, far, end in barriers.bands[axis].get(band, ()):
                    if (start < left > end) or (start > right < end) or near == far == depth:
                        continue
                    one = (start - side) / max(abs(near - depth), ROUNDING)
                    other = (end - side) / max(abs(far - depth), ROUNDING)
                    low, high = (one, other) if one < other else (other, one)
                    is_in_view = low < gaps[-1][1] and high > gaps[0][0]
                    if is_in_view and not (gaps := _shaded(gaps, low, high)):
                        return
            yield gaps


@lru_cache(maxsize=16)
def sight_of(size: Square, walls: tuple[Square, ...], *lines: tuple[Line, ...]) -> Sight:
    """Each group of lines is cut up once, so that opening a door does not cost every wall."""
    return Sight(size, walls, *lines)


@lru_cache(maxsize=32)
def _barriers(lines: tuple[Line, ...]) -> Barriers:
    return Barriers(lines)


@lru_cache(maxsize=16)
def _outlines(walls: tuple[Square, ...]) -> Barriers:
    """The sides of wall squares that face an open one."""
    solid = set(walls)
    sides = (
        (x + (dx > 0), y + (dy > 0), x + (dx >= 0), y + (dy >= 0))
        for x, y in walls
        for dx, dy in DIRECTIONS[:4]
        if (x + dx, y + dy) not in solid
    )
    return Barriers(tuple(number * UNIT for number in side) for side in sides)


def _shaded(gaps: list[Gap], low: float, high: float) -> list[Gap]:
    left = []
    for start, end in gaps:
        if end <= low or start >= high:
            left.append((start, end))
            continue
        if low - start > ROUNDING:
            left.append((start, low))
        if end - high > ROUNDING:
            left.append((high, end))
    return left


def _holds(gap: Gap, slope: float) -> bool:
    return gap[0] - ROUNDING <= slope <= gap[1] + ROUNDING


def _squares_along(low: float, high: float) -> range:
    return range(ceil(low - 0.5 - ROUNDING), floor(high + 0.5 + ROUNDING) + 1)
