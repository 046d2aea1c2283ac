"""Where tiles go when a map does not say.

Each tile has a rank, which is how far along the race it is, and a lane: the first for the main
path, and others for side paths. That long ribbon is then folded to and fro, to fit a screen.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, count, pairwise
from math import cos, dist, log, sin, tau

from warptable.games.world.rules.maps import FURTHEST
from warptable.games.world.rules.overworld import Overworld
from warptable.kit.cues import Point

COLUMN, ROW, LANE, WOBBLE, ASIDE = 185, 205, 135, 20, 120
ELBOW_ROOM, SQUEEZED = 115, 70
"""How near an added tile may be to others. A board of a fixed size has less room to give."""
SCREEN_SHAPE = 1.5


def place(overworld: Overworld) -> dict[str, Point]:
    """Every tile's position. Those that the map gives are kept, and the rest fit round them."""
    given = {i: (level.at[0], level.at[1]) for i, level in overworld.levels.items() if level.at}
    if not given:
        return _folded(overworld)
    placed: dict[str, Point] = dict(given)
    usual = {} if 2 * len(given) >= len(overworld.levels) else _folded(overworld)
    room = SQUEEZED if overworld.map.size else ELBOW_ROOM
    for tile in overworld.tiles:
        if tile not in placed:
            wanted = usual.get(tile) or _beside_its_neighbours(overworld, tile, placed)
            placed[tile] = next(
                spot
                for spot in _spiral(wanted)
                if all(dist(spot, other) >= room for other in placed.values())
            )
    return {tile: placed[tile] for tile in overworld.tiles}


def within_bounds(spot: Sequence[float]) -> tuple[int, int]:
    x, y = (round(min(max(each, -FURTHEST), FURTHEST)) for each in spot)
    return x, y


def _beside_its_neighbours(overworld: Overworld, tile: str, placed: Mapping[str, Point]) -> Point:
    before = [each for each in placed if tile in overworld.tiles[each].exits]
    after = [each for each in overworld.tiles[tile].exits if each in placed]
    spots = [placed[each] for each in (*before[:1], *after[:1])] or [*placed.values()][-1:]
    if len(spots) == 1:
        return spots[0][0] + (COLUMN if before else -COLUMN), spots[0][1]
    (x1, y1), (x2, y2) = spots
    return spots[0] if dist(*spots) > 3 * COLUMN else ((x1 + x2) / 2, (y1 + y2) / 2)


def _spiral(middle: Point) -> Iterator[Point]:
    for ring in count():
        for turn in range(8 * ring or 1):
            angle = tau * (0.25 + turn / (8 * ring or 1))
            yield (
                round(middle[0] + 40 * ring * cos(angle)),
                round(middle[1] + 40 * ring * sin(angle)),
            )


def _folded(overworld: Overworld) -> dict[str, Point]:
    ranks = _ranks(overworld)
    lanes = _lanes(overworld, ranks)
    length = max(ranks.values()) + 1

    def row_tops(columns: int) -> list[int]:
        deepest = [0] * -(-length // columns)
        for tile, lane in lanes.items():
            deepest[ranks[tile] // columns] = max(deepest[ranks[tile] // columns], lane)
        return [0, *accumulate(ROW + LANE * lane for lane in deepest)]

    def awkwardness(columns: int) -> float:
        shape = (columns * COLUMN + ROW / 2) / (row_tops(columns)[-1] + ROW / 2)
        return abs(log(shape / SCREEN_SHAPE)) + 0.3 * (-length % columns) / columns

    columns = min(range(1, length + 1), key=awkwardness)
    shared = {ranks[tile] for tile, lane in lanes.items() if lane}
    tops, spots = row_tops(columns), {}
    for tile, rank in ranks.items():
        row, column = divmod(rank, columns)
        column = columns - 1 - column if row % 2 else column
        x = column * COLUMN + WOBBLE / 2 * sin(2.3 * row + column + 2 * lanes[tile])
        if column in (0, columns - 1) and rank in shared and not lanes[tile]:  # Round the outside.
            x += ASIDE * (1 if column else -1)
        y = tops[row] + lanes[tile] * LANE + WOBBLE * sin(1.7 * column + 0.6 * row)
        spots[tile] = (round(x) + COLUMN, round(y) + COLUMN)
    return {tile: spots[tile] for tile in overworld.tiles}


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


def _lanes(overworld: Overworld, ranks: Mapping[str, int]) -> dict[str, int]:
    """Each path takes the first lane that is free all along it. The main path chooses first."""
    lanes: dict[str, int] = {}
    taken: set[tuple[int, int]] = set()
    for first in (overworld.start, *sorted(ranks, key=ranks.__getitem__)):
        if first in lanes:
            continue
        path = [first]
        while onward := [
            to
            for to in overworld.tiles[path[-1]].exits
            if to not in lanes and ranks[to] > ranks[path[-1]]
        ]:
            path.append(onward[0])
        span = {ranks[first]}
        for one, other in pairwise(path):
            is_a_tunnel = overworld.tiles[one].is_free and overworld.tiles[other].is_free
            span.update(range(ranks[other if is_a_tunnel else one], ranks[other] + 1))
        lane = next(n for n in count() if not any((rank, n) in taken for rank in span))
        taken.update((rank, lane) for rank in span)
        lanes |= dict.fromkeys(path, lane)
    return lanes
