"""A road for each exit. It is straight, unless it must bend to miss a tile."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import pairwise
from math import atan2, degrees, dist

from msgspec import Struct
from msgspec.structs import replace

from warptable.games.world.rules.overworld import Overworld
from warptable.games.world.screens.drawing.crossings import Line, cross
from warptable.games.world.screens.drawing.space import Box, Space
from warptable.kit.cues import Point

BENDS = (0, 55, -55, 85, -85, 115, -115)
TILE_SIZE, STRIDE, MOST_STRIDES = 44, 16, 80


class Road(Struct, frozen=True):
    start: str
    end: str
    is_secret: bool
    is_warp: bool
    ends: tuple[Point, Point]
    bend: float = 0
    """How far its middle is from the straight line."""

    @property
    def length(self) -> float:
        return max(dist(*self.ends), 1)

    @property
    def path(self) -> str:
        """In SVG's terms."""
        (x1, y1), (x2, y2), (x, y) = *self.ends, self._pull
        return f"M{x1} {y1}{f'Q{x:.0f} {y:.0f}' if self.bend else ''} {x2} {y2}"

    def at(self, share: float) -> Point:
        (x1, y1), (x2, y2), (x, y) = *self.ends, self._pull
        first, middle, last = (1 - share) ** 2, 2 * share * (1 - share), share**2
        return first * x1 + middle * x + last * x2, first * y1 + middle * y + last * y2

    def heading(self, share: float) -> int:
        (x1, y1), (x2, y2) = self.at(share), self.at(share + 0.01)
        return round(degrees(atan2(y2 - y1, x2 - x1)))

    def share_at(self, distance: float) -> float:
        """Roughly how much of the road is behind someone who has gone this far from its start."""
        return min(distance / max(2 * dist(self.ends[0], self._pull), 1), 0.5)

    def points(self, stride: float = STRIDE) -> list[Point]:
        strides = min(int((self.length + abs(self.bend)) / stride) + 1, MOST_STRIDES)
        return [self.at(n / strides) for n in range(strides + 1)]

    @property
    def _pull(self) -> Point:
        (x1, y1), (x2, y2) = self.ends
        aside = 2 * self.bend / self.length
        return (x1 + x2) / 2 + (y2 - y1) * aside, (y1 + y2) / 2 - (x2 - x1) * aside


def lay_roads(overworld: Overworld, spots: Mapping[str, Point]) -> Iterator[Road]:
    tiles, space = overworld.tiles, Space()
    boxes = {tile: Box.around(at, TILE_SIZE, TILE_SIZE) for tile, at in spots.items()}
    for box in boxes.values():
        space.take(box)
    lines = [(spots[start], spots[end]) for start, tile in tiles.items() for end in tile.exits]
    for start, tile in tiles.items():
        bends = list(BENDS)
        for is_secret, end in ((False, tile.normal), (True, tile.secret)):
            if not end or end == start:
                continue
            is_warp = tile.is_free and tiles[end].is_free
            road = Road(start, end, is_secret, is_warp, (spots[start], spots[end]))
            if is_warp:
                yield replace(road, bend=-min(road.length / 7, BENDS[-2]))
                continue
            choices = _clearest(road, bends, space, {boxes[start], boxes[end]})
            road = min(choices, key=partial(_crossings, lines)) if choices[1:] else choices[0]
            if tile.normal == tile.secret:
                bends.remove(int(road.bend))
            yield road


def _clearest(road: Road, bends: list[int], tiles: Space, own: set[Box]) -> list[Road]:
    """The straight road if it is clear, or else all that are, or else the one that hits least."""
    hits: dict[Road, int] = {}
    for bent in (replace(road, bend=bend) for bend in bends):
        room = 30 if bent.bend else 10
        boxes = (Box.around(point, room, room) for point in bent.points(2 * STRIDE))
        hits[bent] = len({hit for box in boxes for hit in tiles.in_the_way(box)} - own)
        if not hits[bent] and not bent.bend:
            break
    return [each for each in hits if not hits[each]] or [min(hits, key=hits.__getitem__)]


def _crossings(others: Sequence[Line], road: Road) -> int:
    parts = list(pairwise((road.ends[0], *map(road.at, (0.25, 0.5, 0.75)), road.ends[1])))
    return sum(cross(part, other) for other in others if other != road.ends for part in parts)
