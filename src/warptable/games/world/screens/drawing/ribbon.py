"""Lays out a map that gives no positions.

Each tile has a rank, which is how far along the race it is, and a lane: 0 for the main path, and
others to either side of it. That long ribbon is then folded to and fro, to fit a screen.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from itertools import accumulate, count, pairwise
from math import log, sin
from typing import NamedTuple

from warptable.games.world.rules.overworld import Overworld
from warptable.games.world.screens.drawing.crossings import crossings_among
from warptable.kit.cues import Point

COLUMN, ROW, LANE, WOBBLE, ASIDE = 185, 205, 135, 20, 120
SCREEN_SHAPE, WIDTHS_TO_TRY = 1.5, 4
COST_OF_A_CROSSING, COST_OF_A_FLIP = 0.3, 0.1
"""A flip has one so that paths do not change sides at every edit."""
MOST_ROADS_TO_COMPARE = 10_000
"""Over all the layouts that are tried, so a large map tries fewer."""


class Path(NamedTuple):
    """Tiles that follow each other in one lane."""

    tiles: list[str]
    ranks: set[int]


@lru_cache(maxsize=64)
def folded(overworld: Overworld) -> Mapping[str, Point]:
    """For a few widths, each side path is tried on both sides, and the tidiest layout is kept."""
    ribbon = _Ribbon(overworld)
    widths = sorted(range(1, ribbon.length + 1), key=lambda n: ribbon.awkwardness(n, ()))
    side_paths = range(1, len(ribbon.paths))
    tries = MOST_ROADS_TO_COMPARE // WIDTHS_TO_TRY // max(len(ribbon.roads), 1)
    layouts = []
    for columns in widths[:WIDTHS_TO_TRY]:
        flipped = frozenset[int]()
        least = ribbon.untidiness(columns, flipped)
        for path in [*side_paths, *side_paths][:tries]:
            if (cost := ribbon.untidiness(columns, flipped ^ {path})) < least:
                least, flipped = cost, flipped ^ {path}
        layouts.append((least, columns, flipped))
    return ribbon.spots(*min(layouts)[1:])


class _Ribbon:
    """`flipped` has the numbers of the paths that go to the left of the main one."""

    def __init__(self, overworld: Overworld) -> None:
        self._tiles = tiles = overworld.tiles
        self._ranks = _ranks(overworld)
        self.length = max(self._ranks.values()) + 1
        self.paths = list(_paths(overworld, self._ranks))
        self.roads = [
            (start, end)
            for start, tile in tiles.items()
            for end in tile.exits
            if not (tile.is_free and tiles[end].is_free)
        ]

    def untidiness(self, columns: int, flipped: Collection[int]) -> float:
        """A short cut along a row is left out, since it will bend round the tiles that it skips."""
        spots, drops, ranks = (
            self.spots(columns, flipped),
            self._drops(columns, flipped),
            self._ranks,
        )
        lines = (
            (spots[start], spots[end])
            for start, end in self.roads
            if abs(ranks[start] - ranks[end]) < 2
            or (ranks[start] // columns, drops[start]) != (ranks[end] // columns, drops[end])
        )
        costs = COST_OF_A_CROSSING * crossings_among(lines) + COST_OF_A_FLIP * len(flipped)
        return self.awkwardness(columns, flipped) + costs

    def awkwardness(self, columns: int, flipped: Collection[int]) -> float:
        height = self._rows(columns, self._drops(columns, flipped))[-1]
        shape = (columns * COLUMN + ROW / 2) / (height + ROW / 2)
        return abs(log(shape / SCREEN_SHAPE)) + 0.3 * (-self.length % columns) / columns

    def spots(self, columns: int, flipped: Collection[int]) -> dict[str, Point]:
        drops, abreast = self._drops(columns, flipped), defaultdict(list)
        for tile, rank in self._ranks.items():
            abreast[rank].append(drops[tile])
        rows, spots = self._rows(columns, drops), dict[str, Point]()
        for tile in self._tiles:
            rank, drop = self._ranks[tile], drops[tile]
            row, along = divmod(rank, columns)
            column = columns - 1 - along if row % 2 else along
            x = column * COLUMN + WOBBLE / 2 * sin(2.3 * row + column + 2 * drop)
            if along in (0, columns - 1):  # At a fold, it goes round those on the inside.
                inside = sum(each > drop if along else each < drop for each in abreast[rank])
                x += ASIDE * min(inside, 2) * (1 if column else -1)
            y = rows[row] + drop * LANE + WOBBLE * sin(1.7 * column + 0.6 * row)
            spots[tile] = (round(x) + COLUMN, round(y) + COLUMN)
        return spots

    def _drops(self, columns: int, flipped: Collection[int]) -> dict[str, int]:
        """How many lanes below its row each tile is. A path takes the first that is all free."""
        drops: dict[str, int] = {}
        taken: dict[int, set[int]] = defaultdict(set)
        for number, path in enumerate(self.paths):
            lanes = count(0, -1 if number in flipped else 1)
            lane = next(each for each in lanes if taken[each].isdisjoint(path.ranks))
            taken[lane] |= path.ranks
            for tile in path.tiles:
                drops[tile] = -lane if self._ranks[tile] // columns % 2 else lane
        return drops

    def _rows(self, columns: int, drops: Mapping[str, int]) -> list[int]:
        """How far down the main path is in each row, and last the whole height."""
        above, below = ([0] * -(-self.length // columns) for _ in range(2))
        for tile, drop in drops.items():
            row = self._ranks[tile] // columns
            above[row], below[row] = max(above[row], -drop), max(below[row], drop)
        gaps = (ROW + LANE * (down + up) for down, up in zip(below, [*above[1:], 0], strict=True))
        return list(accumulate(gaps, initial=LANE * above[0]))


def _ranks(overworld: Overworld) -> dict[str, int]:
    """The longest way to each tile, not counting roads that lead back."""
    tiles, ranks = overworld.tiles, dict[str, int]()
    listed_after = {later: earlier for earlier, later in pairwise(tiles)}
    for root in (overworld.start, *tiles):
        if root in ranks:
            continue
        order = _in_race_order(overworld, root, set(ranks))
        ranks[root] = ranks.get(listed_after.get(root, ""), 0)
        for number, tile in enumerate(order):
            for to in tiles[tile].exits:
                if to in order[number + 1 :]:
                    ranks[to] = max(ranks.get(to, 0), ranks[tile] + (not tiles[to].is_dead_end))
    for arrival in _far_ends_of_pipes(overworld):
        if (level := tiles[arrival].normal) and not tiles[level].is_free:
            ranks[arrival] = max(ranks[level] - 1, 0)
    return ranks


def _in_race_order(overworld: Overworld, tile: str, seen: set[str]) -> list[str]:
    """This tile and all unseen ones beyond it, each before those that it leads on to."""
    seen.add(tile)
    beyond: list[str] = []
    for to in overworld.tiles[tile].exits:
        if to not in seen:
            beyond = _in_race_order(overworld, to, seen) + beyond
    return [tile, *beyond]


def _far_ends_of_pipes(overworld: Overworld) -> list[str]:
    tiles = overworld.tiles
    return [t.normal for t in tiles.values() if t.is_free and t.normal and tiles[t.normal].is_free]


def _paths(overworld: Overworld, ranks: Mapping[str, int]) -> Iterator[Path]:
    """The main one first."""
    tiles, done = overworld.tiles, set[str]()
    for first in (overworld.start, *sorted(ranks, key=ranks.__getitem__)):
        if first in done:
            continue
        path = [first]
        while onward := [
            to for to in tiles[path[-1]].exits if to not in done and ranks[to] > ranks[path[-1]]
        ]:
            path.append(onward[0])
        span = {ranks[first]}
        for one, other in pairwise(path):
            is_a_tunnel = tiles[one].is_free and tiles[other].is_free
            span.update(range(ranks[other if is_a_tunnel else one], ranks[other] + 1))
        done.update(path)
        yield Path(path, span)
