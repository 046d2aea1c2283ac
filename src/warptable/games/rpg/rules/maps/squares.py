"""Squares, and the distances between them: rule 13. A square is two feet, diagonals included."""

from collections.abc import Iterator
from typing import TypeAlias

from warptable.games.rpg.rules.content.effects import FEET_A_SQUARE

Square: TypeAlias = tuple[int, int]
DIRECTIONS = [(0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (-1, 1), (1, -1), (1, 1)]
"""The straight ones come first, so that a path does not zigzag."""
SHORTEST_SIDE, LONGEST_SIDE = 4, 200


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


def ring(middle: Square, steps: int) -> list[Square]:
    """The squares that are this many steps away, in reading order."""
    x, y = middle
    return [
        (column, row)
        for row in range(y - steps, y + steps + 1)
        for column in range(x - steps, x + steps + 1, 1 if abs(row - y) == steps else 2 * steps)
    ]


def column_name(x: int) -> str:
    """A to Z and then AA, as in a spreadsheet."""
    return (column_name(x // 26 - 1) if x >= 26 else "") + chr(ord("A") + x % 26)


def square_name(square: Square) -> str:
    return f"{column_name(square[0])}{square[1] + 1}"
