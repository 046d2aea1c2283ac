"""Where tiles go when a map does not say."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from math import cos, dist, sin, tau

from warptable.games.world.rules.maps import FURTHEST
from warptable.games.world.rules.overworld import Overworld
from warptable.games.world.screens.drawing.ribbon import COLUMN, folded
from warptable.kit.cues import Point

ELBOW_ROOM, SQUEEZED = 115, 70
"""How near an added tile may be to others. A board of a fixed size has less room to give."""


def place(overworld: Overworld) -> dict[str, Point]:
    """Every tile's position. Those that the map gives are kept, and the rest fit round them."""
    given = {i: (level.at[0], level.at[1]) for i, level in overworld.levels.items() if level.at}
    if not given:
        return dict(folded(overworld))
    placed: dict[str, Point] = dict(given)
    usual = {} if 2 * len(given) >= len(overworld.levels) else folded(overworld)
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
