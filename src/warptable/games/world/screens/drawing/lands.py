"""An island for each region, with its sign, its scenery, and bridges to the next."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, product
from math import dist
from random import Random
from typing import NamedTuple, get_args

from rich.cells import cell_len

from warptable.games.world.rules.maps import Region, Theme
from warptable.games.world.rules.overworld import Overworld, Tile
from warptable.games.world.screens.drawing import terrain
from warptable.games.world.screens.drawing.looks import THEMES, suggested
from warptable.games.world.screens.drawing.roads import Road
from warptable.games.world.screens.drawing.space import Box, Space
from warptable.kit.cues import Point

ROUND_A_TILE, ROUND_A_ROAD, LONGEST_CAUSEWAY = 112, 96, 420
TILES_AN_ISLAND, CELLS_AN_ORNAMENT = 7, 34
SIGN_LETTER, SIGN_HEIGHT, LONGEST_SIGN = 14.5, 32, 28
SCENERY: Mapping[Theme, tuple[str, ...]] = {
    "island": ("hill", "bush", "tree"),
    "sand": ("cactus", "peak", "cactus"),
    "cave": ("crystal",),
    "forest": ("tree",),
    "ice": ("fir", "crystal", "fir"),
    "chocolate": ("rock",),
    "plains": ("bush", "hill"),
    "night": ("twinkle",),
    "highland": ("peak", "hill", "bush"),
    "valley": ("lava", "rock", "lava"),
}


class Land(NamedTuple):
    theme: Theme
    outline: Sequence[Point]


class Island(NamedTuple):
    name: str
    theme: Theme
    tiles: list[str]


class Lands:
    """The regions that have no outline of their own are grown round their tiles."""

    def __init__(
        self, overworld: Overworld, spots: Mapping[str, Point], roads: Sequence[Road]
    ) -> None:
        self._spots, self._roads, self._regions = spots, roads, overworld.map.regions
        drawn = [
            Land(region.theme or "island", [(x, y) for x, y in region.outline])
            for region in self._regions
            if len(region.outline) > 2
        ]
        self._islands = list(_islands(overworld))
        self._island_of = {t: n for n, island in enumerate(self._islands) for t in island.tiles}
        owners = terrain.grow({n: list(self._seeds(n)) for n in range(len(self._islands))})
        self._cells: dict[int, set[terrain.Cell]] = defaultdict(set)
        for cell, island in owners.items():
            self._cells[island].add(cell)
        self._dry = owners.keys()
        grown = [
            Land(self._islands[island].theme, outline)
            for island, cells in self._cells.items()
            for outline in terrain.coasts(cells)
        ]
        self.lands = drawn + sorted(grown, key=lambda land: -terrain.area(land.outline))
        self._bounds = [Box.holding(land.outline) for land in self.lands]

    def bridges(self) -> Iterator[list[Point]]:
        """The stretches of road that cross water, each with a foot on either shore."""
        for road in self._roads:
            if road.is_warp or not self._island_of.keys() & {road.start, road.end}:
                continue
            points = road.points()
            is_wet = list(map(self.is_sea, points))
            for wet, stretch in groupby(range(len(points)), key=is_wet.__getitem__):
                if wet and (numbers := list(stretch)):
                    yield points[max(numbers[0] - 1, 0) : numbers[-1] + 2]

    def is_sea(self, point: Point) -> bool:
        x, y = point
        return terrain.cell_at(point) not in self._dry and not any(
            left < x < right and top < y < bottom and terrain.is_inside(point, land.outline)
            for land, (left, top, right, bottom) in zip(self.lands, self._bounds, strict=True)
        )

    def signs(self, space: Space) -> Iterator[tuple[str, Point]]:
        """Each region's name, as near above its first tile as there is room."""
        signs = {region.name: region.sign for region in self._regions if region.sign}
        yield from ((name, (x, y)) for name, (x, y) in signs.items())
        for number, (name, _, tiles) in enumerate(self._islands):
            if not name or name in signs or not self._cells[number]:
                continue
            name = name if len(name) <= LONGEST_SIGN else f"{name[: LONGEST_SIGN - 1]}…"
            x, y = self._spots[tiles[0]]
            places = sorted(map(terrain.middle_of, self._cells[number]))
            places = sorted(places, key=lambda each: dist(each, (x, y - 80)))[:300]
            boxes = [Box.around(each, SIGN_LETTER * cell_len(name), SIGN_HEIGHT) for each in places]
            box = min(boxes, key=lambda b: space.crowding(b) + self._overhang(b, number))
            space.take(box)
            yield name, (round(box.middle[0]), round(box.middle[1]) + 9)

    def scenery(self, space: Space, random: Random) -> Iterator[tuple[str, Point]]:
        for number, cells in self._cells.items():
            inland = [
                (x, y)
                for x, y in sorted(cells)
                if cells.issuperset(product((x - 2, x + 2), (y - 1, y + 1)))
            ]
            random.shuffle(inland)
            wanted = len(cells) // CELLS_AN_ORNAMENT
            for x, y in map(terrain.middle_of, inland):
                if wanted and space.is_free(Box.around((x, y - 4), 58, 50)):
                    space.take(Box.around((x, y), 80, 60))
                    wanted -= 1
                    yield random.choice(SCENERY[self._islands[number].theme]), (x, y + 12)

    def _overhang(self, box: Box, island: int) -> int:
        """A sign should be plainly on its own island."""
        corners = product((box.left, box.right), (box.middle[1], box.bottom + terrain.CELL / 2))
        return 60 * sum(terrain.cell_at(each) not in self._cells[island] for each in corners)

    def _seeds(self, island: int) -> Iterator[terrain.Seed]:
        yield from ((self._spots[tile], ROUND_A_TILE) for tile in self._islands[island].tiles)
        for road in self._roads:
            is_within = self._island_of.get(road.start) == self._island_of.get(road.end) == island
            if is_within and not road.is_warp and road.length < LONGEST_CAUSEWAY:
                yield from ((point, ROUND_A_ROAD) for point in road.points(70)[1:-1])


def themes(overworld: Overworld) -> dict[str, Theme]:
    """Each named region's, whether it was chosen or not."""
    chosen = {region.name: region.theme for region in overworld.map.regions if region.theme}
    return chosen | {island.name: island.theme for island in _islands(overworld) if island.name}


def _islands(overworld: Overworld) -> Iterator[Island]:
    described = {region.name: region for region in overworld.map.regions}
    groups: dict[str, list[str]] = defaultdict(list)
    for tile_id, tile in sorted(overworld.tiles.items(), key=_pipes_last):
        if len(described.get(tile.region, Region()).outline) < 3:
            groups[tile.region].append(tile_id)
    parts = [
        (name, part)
        for name, tiles in groups.items()
        for part in ([tiles] if name else _split(tiles))
    ]
    wished = [
        (name and described.get(name, Region()).theme) or suggested(THEMES, name)
        for name, _ in parts
    ]
    if len(parts) > 2 and not wished[-1] and "valley" not in wished:
        wished[-1] = "valley"
    used = Counter(wished)
    for (name, tiles), theme in zip(parts, wished, strict=True):
        chosen: Theme = theme or min(get_args(Theme)[:-1], key=used.__getitem__)
        used[chosen] += not theme
        yield Island(name, chosen, tiles)


def _pipes_last(item: tuple[str, Tile]) -> bool:
    """A pipe's far end is listed out of its region's turn, and should not be where that begins."""
    return item[1].is_free and bool(item[1].region)


def _split(tiles: list[str]) -> list[list[str]]:
    """Levels in no region are shared out evenly among islands, for variety."""
    parts = -(-len(tiles) // TILES_AN_ISLAND)
    return [tiles[n * len(tiles) // parts : (n + 1) * len(tiles) // parts] for n in range(parts)]
