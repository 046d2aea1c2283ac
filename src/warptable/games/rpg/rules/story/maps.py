"""A scene's map, as an adventure's file has it."""

from collections.abc import Iterable
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import asdict

from warptable.engine.errors import IllegalAnswerError
from warptable.engine.wording import quote
from warptable.games.rpg.rules.content.effects import Data, Name
from warptable.games.rpg.rules.content.looks import PictureId, picture_id
from warptable.games.rpg.rules.maps import editing
from warptable.games.rpg.rules.maps.areas import Area
from warptable.games.rpg.rules.maps.grid import (
    MOST_DOORS,
    MOST_LABELS,
    MOST_PROPS,
    Door,
    Floor,
    Grid,
    Label,
    MapPicture,
    Patch,
    Prop,
    PropKind,
)
from warptable.games.rpg.rules.maps.limits import (
    Coordinate,
    Length,
    Points,
    Thousandths,
    TwoPoints,
    must_be_drawable,
)
from warptable.games.rpg.rules.maps.lines import MOST_POINTS
from warptable.games.rpg.rules.maps.squares import LONGEST_SIDE

FLOOR, WALL, PIT = ".#~"
Box = Annotated[tuple[Coordinate, ...], Meta(min_length=4, max_length=4)]
"""Two opposite corners: x, y, x, y."""
Boxes = Annotated[tuple[Box, ...], Meta(max_length=20_000)]


class MapDoor(Data, frozen=True, kw_only=True):
    line: TwoPoints
    open: bool = False
    locked: bool = False


class MapFloor(Data, frozen=True, kw_only=True):
    kind: Floor
    boxes: Boxes


class MapProp(Data, frozen=True, kw_only=True):
    kind: PropKind
    x: Coordinate
    y: Coordinate


class MapLabel(Data, frozen=True, kw_only=True):
    text: Name
    x: Coordinate
    y: Coordinate
    secret: bool = False


class Backdrop(Data, frozen=True, kw_only=True):
    id: PictureId
    left: Thousandths = 0
    top: Thousandths = 0
    width: Length
    height: Length


class MapFog(Data, frozen=True, kw_only=True):
    revealed: Boxes = ()
    hidden: Boxes = ()

    @classmethod
    def of(cls, revealed: Area, hidden: Area) -> Self:
        return cls(revealed=_boxes(revealed), hidden=_boxes(hidden))

    def areas(self, grid: Grid) -> tuple[Area, Area]:
        return _area(self.revealed) & grid.area, _area(self.hidden) & grid.area


class StoryMap(Data, frozen=True, kw_only=True):
    rows: Annotated[str, Meta(min_length=1, max_length=2 * LONGEST_SIDE**2)]
    entrance: Annotated[tuple[Coordinate, ...], Meta(min_length=2, max_length=2)] | None = None
    fog: MapFog | None = None
    walls: Annotated[tuple[Points, ...], Meta(max_length=MOST_POINTS // 2)] = ()
    """The thin ones."""
    doors: Annotated[tuple[MapDoor, ...], Meta(max_length=MOST_DOORS)] = ()
    floors: Annotated[tuple[MapFloor, ...], Meta(max_length=40)] = ()
    props: Annotated[tuple[MapProp, ...], Meta(max_length=MOST_PROPS)] = ()
    labels: Annotated[tuple[MapLabel, ...], Meta(max_length=MOST_LABELS)] = ()
    picture: Backdrop | None = None

    @classmethod
    def of(cls, grid: Grid, fog: MapFog | None) -> Self:
        marks = dict.fromkeys(grid.walls, WALL) | dict.fromkeys(grid.pits, PIT)
        rows = (
            "".join(marks.get((x, y), FLOOR) for x in range(grid.width)) for y in range(grid.height)
        )
        return cls(
            rows="\n".join(rows),
            entrance=grid.entrance,
            fog=fog,
            walls=grid.lines,
            doors=tuple(
                MapDoor(line=d.line, open=d.is_open, locked=d.is_locked) for d in grid.doors
            ),
            floors=tuple(MapFloor(kind=p.floor, boxes=_boxes(p.area)) for p in grid.floors),
            props=tuple(MapProp(kind=p.kind, x=p.at[0], y=p.at[1]) for p in grid.props),
            labels=tuple(
                MapLabel(text=each.text, x=each.at[0], y=each.at[1], secret=each.is_secret)
                for each in grid.labels
            ),
            picture=Backdrop(**asdict(grid.picture)) if grid.picture else None,
        )

    def grid(self) -> Grid:
        """It raises `IllegalAnswerError` if no map can be like this."""
        rows = self._rows()
        marks = [((x, y), mark) for y, row in enumerate(rows) for x, mark in enumerate(row)]
        doors = tuple(Door(line=d.line, is_open=d.open, is_locked=d.locked) for d in self.doors)
        must_be_drawable(self.walls, doors)
        if self.picture:
            picture_id("map", self.picture.id)
        grid = Grid(
            width=len(rows[0]),
            height=len(rows),
            walls=tuple(square for square, mark in marks if mark == WALL),
            pits=tuple(square for square, mark in marks if mark == PIT),
            lines=self.walls,
            doors=doors,
            floors=tuple(Patch(floor=each.kind, area=_area(each.boxes)) for each in self.floors),
            props=tuple(Prop(kind=each.kind, at=(each.x, each.y)) for each in self.props),
            labels=tuple(
                Label(text=e.text, at=(e.x, e.y), is_secret=e.secret) for e in self.labels
            ),
            picture=MapPicture(**asdict(self.picture)) if self.picture else None,
            entrance=(self.entrance[0], self.entrance[1]) if self.entrance else None,
        )
        if grid.entrance and grid.entrance not in grid:
            raise IllegalAnswerError("Its entrance is not on the map.")
        return editing.with_squares(grid, grid.area)

    def _rows(self) -> list[str]:
        rows = self.rows.split()
        if strays := sorted({*"".join(rows)} - {FLOOR, WALL, PIT}):
            raise IllegalAnswerError(
                f'Its map has {quote(strays[0])}. A square is "." for floor, "#" for a wall '
                'or "~" for a pit.'
            )
        for number, row in enumerate(rows, start=1):
            if len(row) != len(rows[0]):
                raise IllegalAnswerError(
                    f"Row {number} of its map has {len(row)} squares, and row 1 has {len(rows[0])}."
                )
        if max(len(rows), len(rows[0])) > LONGEST_SIDE:
            raise IllegalAnswerError(f"A map can be {LONGEST_SIDE} squares a side at most.")
        return rows


def _area(boxes: Iterable[tuple[int, ...]]) -> Area:
    bits = 0
    for box in boxes:
        bits |= Area.box((box[0], box[1]), (box[2], box[3])).bits
    return Area.of_bits(bits)


def _boxes(area: Area) -> tuple[tuple[int, ...], ...]:
    """Rows that are alike are joined, so a room is one box."""
    tops: dict[tuple[int, int, int], int] = {}
    for y, first, last in area.strips:
        tops[first, last, y] = tops.pop((first, last, y - 1), y)
    return tuple((first, top, last, bottom) for (first, last, bottom), top in tops.items())
