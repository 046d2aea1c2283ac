"""Sets of squares that stay small when saved, and are quick to join."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache

from msgspec import Struct

from warptable.games.rpg.rules.maps.squares import LONGEST_SIDE, Square

STRIDE = LONGEST_SIDE + 1
"""Bits to a row. The spare one stops a run of squares from wrapping into the next row."""
_COLUMN = sum(1 << row * STRIDE for row in range(LONGEST_SIDE))


def row_bits(y: int, first: int, last: int) -> int:
    return (1 << last - first + 1) - 1 << y * STRIDE + first


def column_bits(x: int, first: int, last: int) -> int:
    return (_COLUMN & (1 << (last - first + 1) * STRIDE) - 1) << first * STRIDE + x


class Area(Struct, frozen=True, omit_defaults=True, dict=True):
    strips: tuple[tuple[int, int, int], ...] = ()
    """Each is a row, and its first and last columns."""

    @classmethod
    def of(cls, squares: Iterable[Square]) -> "Area":
        rows: dict[int, int] = {}
        for x, y in squares:
            rows[y] = rows.get(y, 0) | 1 << x
        return cls.of_bits(sum(row << y * STRIDE for y, row in rows.items()))

    @classmethod
    def box(cls, corner: Square, opposite: Square) -> "Area":
        (left, right), (top, bottom) = map(sorted, zip(corner, opposite, strict=True))
        return cls(tuple((y, left, right) for y in range(top, bottom + 1)))

    @staticmethod
    @lru_cache(maxsize=256)
    def of_bits(bits: int) -> "Area":
        runs = (run.span() for run in re.finditer("1+", f"{bits:b}"[::-1]))
        return Area(tuple((*divmod(start, STRIDE), (end - 1) % STRIDE) for start, end in runs))

    @cached_property
    def bits(self) -> int:
        return sum(row_bits(*strip) for strip in self.strips)

    @cached_property
    def squares(self) -> frozenset[Square]:
        return frozenset(self)

    def __iter__(self) -> Iterator[Square]:
        return ((x, y) for y, first, last in self.strips for x in range(first, last + 1))

    def __contains__(self, square: Square) -> bool:
        x, y = square
        return 0 <= x < LONGEST_SIDE and y >= 0 and bool(self.bits >> y * STRIDE + x & 1)

    def __bool__(self) -> bool:
        return bool(self.strips)

    def __or__(self, other: "Area") -> "Area":
        return self._with(self.bits | other.bits)

    def __and__(self, other: "Area") -> "Area":
        return self._with(self.bits & other.bits)

    def __sub__(self, other: "Area") -> "Area":
        return self._with(self.bits & ~other.bits)

    def _with(self, bits: int) -> "Area":
        return self if bits == self.bits else Area.of_bits(bits)


NOWHERE = Area()


def with_neighbours(bits: int) -> int:
    """These squares and all that touch them, some of which may be off the map."""
    wider = bits | bits << 1 | bits >> 1
    return wider | wider << STRIDE | wider >> STRIDE
