"""Grows islands round tiles and roads, on a grid, and traces their coasts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import pairwise, product
from math import hypot, sin
from typing import TypeAlias

from warptable.kit.cues import Point

CELL = 20
STRAIT = 62
"""Where two islands reach within this of each other's claim, there is water."""
SMALLEST_ISLAND, SMOOTHING = 6, 3

Cell: TypeAlias = tuple[int, int]
Seed: TypeAlias = tuple[Point, float]
"""A point that must be on land, and how far the land reaches from it."""


def cell_at(point: Point) -> Cell:
    return int(point[0] // CELL), int(point[1] // CELL)


def middle_of(cell: Cell) -> Point:
    return cell[0] * CELL + CELL // 2, cell[1] * CELL + CELL // 2


def grow(seeds: Mapping[int, Iterable[Seed]]) -> dict[Cell, int]:
    """The island that each cell of land belongs to."""
    claims: dict[Cell, list[tuple[float, int]]] = defaultdict(list)
    for island, own in seeds.items():
        for cell, depth in _depths(own).items():
            claims[cell].append((depth, island))
    owners = {}
    for cell, rivals in claims.items():
        (depth, island), *others = sorted(rivals, reverse=True)
        x, y = middle_of(cell)
        cove = 9 * sin(x / 47 + 2 * sin(y / 83)) + 7 * sin(y / 39 + x / 131)
        if depth > cove and all(depth - other > STRAIT + cove for other, _ in others):
            owners[cell] = island
    return owners


def coasts(cells: set[Cell]) -> Iterator[list[Point]]:
    """A smooth outline for each piece of land. Lakes are filled in."""
    onward: dict[Cell, list[Cell]] = defaultdict(list)
    for x, y in sorted(cells):
        corners = ((x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1), (x, y))
        beside = ((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y))
        for (start, end), neighbour in zip(pairwise(corners), beside, strict=True):
            if neighbour not in cells:
                onward[start].append(end)
    for first in list(onward):
        loop = [first]
        while onward[loop[-1]]:
            loop.append(onward[loop[-1]].pop())
        if area(loop) >= SMALLEST_ISLAND:
            yield _smoothed(loop[:-1])


def area(outline: Sequence[Point]) -> float:
    """It is negative for one that goes anticlockwise, as a lake's shore does."""
    sides = pairwise([*outline, outline[0]])
    return sum(x1 * y2 - x2 * y1 for (x1, y1), (x2, y2) in sides) / 2


def is_inside(point: Point, outline: Sequence[Point]) -> bool:
    x, y = point
    crossings = (
        (y1 > y) != (y2 > y) and x < x1 + (x2 - x1) * (y - y1) / (y2 - y1)
        for (x1, y1), (x2, y2) in pairwise([*outline, outline[0]])
    )
    return sum(crossings) % 2 == 1


def _depths(seeds: Iterable[Seed]) -> dict[Cell, float]:
    """How far inland each cell is. It is negative for those just off the coast."""
    depths: dict[Cell, float] = {}
    for point, reach in seeds:
        column, row = cell_at(point)
        for across, down, depth in _disc(reach):
            if depth > depths.get(cell := (column + across, row + down), -STRAIT):
                depths[cell] = depth
    return depths


@cache
def _disc(reach: float) -> list[tuple[int, int, float]]:
    cells = int((reach + STRAIT) / CELL)
    square = product(range(-cells, cells + 1), repeat=2)
    return [(x, y, depth) for x, y in square if (depth := reach - CELL * hypot(x, y)) > -STRAIT]


def _smoothed(loop: list[Cell]) -> list[Point]:
    outline: list[Point] = []
    for middle in range(0, len(loop), SMOOTHING):
        near = [loop[(middle + n) % len(loop)] for n in range(-SMOOTHING, SMOOTHING + 1)]
        x, y = (round(CELL * sum(each) / len(near)) for each in zip(*near, strict=True))
        outline.append((x, y))
    return outline
