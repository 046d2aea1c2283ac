"""Counts where straight lines cross, so that a layout with fewer crossings can be chosen."""

from collections.abc import Iterable
from typing import TypeAlias

from warptable.kit.cues import Point

Line: TypeAlias = tuple[Point, Point]


def cross(one: Line, other: Line) -> bool:
    """Lines that only meet at an end do not."""
    return _is_astride(one, other) and _is_astride(other, one)


def crossings_among(lines: Iterable[Line]) -> int:
    crossings, begun = 0, list[Line]()
    for line in sorted(lines, key=lambda each: min(each[0][1], each[1][1])):
        top = min(line[0][1], line[1][1])
        begun = [each for each in begun if each[0][1] > top or each[1][1] > top]
        crossings += sum(cross(line, each) for each in begun)
        begun.append(line)
    return crossings


def _is_astride(line: Line, other: Line) -> bool:
    """Are the other's ends on opposite sides of this line?"""
    ((x, y), (x2, y2)), ((ax, ay), (bx, by)) = line, other
    across, down = x2 - x, y2 - y
    return (across * (ay - y) - down * (ax - x)) * (across * (by - y) - down * (bx - x)) < 0
