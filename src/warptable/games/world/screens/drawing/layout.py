"""A map's whole drawing, built up in layers that each keep clear of those before."""

from collections.abc import Iterator, Sequence
from itertools import count
from random import Random
from threading import Lock
from weakref import WeakKeyDictionary

from msgspec import Struct, structs

from warptable.games.world.rules.maps import Level, Scenery
from warptable.games.world.rules.overworld import PLAYED, Overworld
from warptable.games.world.screens.drawing.labels import TOWARDS, Label, label_for
from warptable.games.world.screens.drawing.lands import Lands
from warptable.games.world.screens.drawing.looks import ICONS, suggested
from warptable.games.world.screens.drawing.placing import place
from warptable.games.world.screens.drawing.roads import TILE_SIZE, lay_roads
from warptable.games.world.screens.drawing.space import Box, Space
from warptable.kit.cues import Point

MARGIN, SMALLEST_BOARD, CROWD = 34, (880, 550), 135
AREA_A_WAVE, MOST_WAVES = 14_000, 300


class Spot(Struct, frozen=True):
    at: Point
    icon: str
    mark: str
    """On a level, its number. Star warps that lead to each other share a letter."""
    label: Label | None


class Layout:
    """Get one from `layout_of`."""

    def __init__(self, overworld: Overworld) -> None:
        written, places, space = overworld.map, place(overworld), Space()
        self.roads = list(lay_roads(overworld, places))
        for at in places.values():
            space.take(Box.around(at, TILE_SIZE + 8, TILE_SIZE + 8))
        for point in (p for road in self.roads if not road.is_warp for p in road.points()):
            space.take(Box.around(point, 16, 16))
        self.spots = dict(_spots(overworld, places, space))
        space.take(self._where_all_begin(overworld))

        lands, random = Lands(overworld, places, self.roads), Random(0)
        self.lands, self.signs = lands.lands, list(lands.signs(space))
        self.bridges = [*written.bridges, *lands.bridges()]
        self.frame = self._frame(written.size)
        own = structs.asdict(written.scenery or Scenery())
        self.scenery = [(symbol, (x, y)) for symbol, spots in own.items() for x, y in spots]
        self.scenery += sorted(lands.scenery(space, random), key=lambda each: each[1][1])
        if not written.scenery:
            self.scenery += (("wave", at) for at in _waves(self.frame, lands, space, random))

    @property
    def width(self) -> int:
        return round(self.frame.right - self.frame.left)

    @property
    def view_box(self) -> str:
        left, top, _, bottom = map(round, self.frame)
        return f"{left} {top} {self.width} {bottom - top}"

    def _where_all_begin(self, overworld: Overworld) -> Box:
        """Room for eight pawns, who stand on the far side from the tile's name."""
        (x, y), label = self.spots[overworld.start].at, self.spots[overworld.start].label
        dx, dy = TOWARDS[label.side] if label else (0, 0)
        return Box.around((x - dx * CROWD / 3, y - dy * CROWD / 3), CROWD, CROWD)

    def _frame(self, size: Sequence[int] | None) -> Box:
        """The size that the map gives, if all is within it, and otherwise room for everything."""
        tiles = [Box.around(spot.at, TILE_SIZE, TILE_SIZE) for spot in self.spots.values()]
        if size and all(Box(0, 0, size[0], size[1]).overlap(b) == TILE_SIZE**2 for b in tiles):
            return Box(0, 0, size[0], size[1])
        boxes = tiles + [spot.label.box(spot.at) for spot in self.spots.values() if spot.label]
        points = [corner for box in boxes for corner in (box[:2], box[2:])]
        points += (point for land in self.lands for point in land.outline)
        points += (road.at(0.5) for road in self.roads)
        whole = Box.holding(points)
        return Box.around(
            whole.middle,
            max(whole.right - whole.left + 2 * MARGIN, SMALLEST_BOARD[0]),
            max(whole.bottom - whole.top + 2 * MARGIN, SMALLEST_BOARD[1]),
        )


_layouts = WeakKeyDictionary[Overworld, Layout]()
_laying_out = Lock()


def is_laid_out(overworld: Overworld) -> bool:
    return overworld in _layouts


def layout_of(overworld: Overworld) -> Layout:
    """A large map's is slow, so it is worked out once, however many screens ask at a time."""
    if not is_laid_out(overworld):
        with _laying_out:
            if not is_laid_out(overworld):
                _layouts[overworld] = Layout(overworld)
    return _layouts[overworld]


def _spots(
    overworld: Overworld, places: dict[str, Point], space: Space
) -> Iterator[tuple[str, Spot]]:
    numbers = count(1)
    for tile_id, tile in overworld.tiles.items():
        level, at = overworld.levels.get(tile_id, Level(tile.name)), places[tile_id]
        icon: str = level.icon or tile.kind
        if tile_id not in overworld.levels:
            icon = "flag"
        elif tile.kind == "level" and not level.icon:
            icon = suggested(ICONS, tile.name) or icon
        number = str(next(numbers)) if tile.kind in PLAYED else ""
        mark = (number if icon == "level" else "") if level.mark is None else level.mark
        text = ("" if tile.is_free else tile.name) if level.label is None else level.label
        if label := label_for(text, at, level.side, space) if text else None:
            space.take(label.box(at))
        yield tile_id, Spot(at, icon, mark, label)


def _waves(frame: Box, lands: Lands, space: Space, random: Random) -> Iterator[Point]:
    for _ in range(min(int(frame.overlap(frame) / AREA_A_WAVE), MOST_WAVES)):
        x = round(random.uniform(frame.left + MARGIN, frame.right - MARGIN))
        y = round(random.uniform(frame.top + MARGIN / 2, frame.bottom - MARGIN / 2))
        shores = ((x - 36, y), (x + 36, y), (x, y - 34), (x, y + 16))
        if space.is_free(box := Box.around((x, y), 90, 60)) and all(map(lands.is_sea, shores)):
            space.take(box)
            yield x, y
