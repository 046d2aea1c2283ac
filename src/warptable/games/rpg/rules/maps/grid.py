"""A map, with all that is drawn on it."""

from functools import cached_property
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from warptable.games.rpg.rules.maps.areas import Area
from warptable.games.rpg.rules.maps.lines import (
    UNIT,
    Line,
    Point,
    centre,
    offset_from,
    points_of,
    squares_along,
)
from warptable.games.rpg.rules.maps.sight import Sight, sight_of
from warptable.games.rpg.rules.maps.squares import Square, ring

Floor: TypeAlias = Literal[
    "grass", "dirt", "stone", "wood", "tiles", "carpet", "sand", "snow", "ice", "rock", "ash",
    "seabed", "boards",
]  # fmt: skip
PropKind: TypeAlias = Literal[
    "barrel", "crate", "chest", "table", "chair", "bed", "oven", "pipe", "torch", "campfire",
    "bush", "tree", "flowers", "turnips", "rock", "bones", "coins", "hamper", "sign", "stairs",
    "cobweb", "statue",
]  # fmt: skip
MOST_DOORS, MOST_PROPS, MOST_LABELS = 1000, 2000, 200
LONGEST_DOOR = 20 * UNIT
ARMS_LENGTH, BEYOND_THE_FRAME = 1.05 * UNIT, 0.35 * UNIT


class Drawn(Struct, frozen=True, kw_only=True, omit_defaults=True):
    pass


class Door(Drawn, frozen=True, kw_only=True):
    line: Line
    is_open: bool = False
    is_locked: bool = False

    @property
    def middle(self) -> Point:
        (x1, y1), (x2, y2) = points_of(self.line)
        return (x1 + x2) // 2, (y1 + y2) // 2

    def borders(self, area: Area) -> bool:
        return not area.squares.isdisjoint(squares_along(self.line))

    def is_beside(self, square: Square) -> bool:
        start, end = points_of(self.line)
        beyond, aside = offset_from(start, end, centre(square))
        return beyond <= BEYOND_THE_FRAME and aside <= ARMS_LENGTH

    @property
    def doorsteps(self) -> list[Square]:
        """The squares that it can be opened from, the nearest to its middle first."""
        x, y = self.middle
        length = max(abs(self.line[0] - self.line[2]), abs(self.line[1] - self.line[3])) // UNIT
        around = (ring((x // UNIT, y // UNIT), steps) for steps in range(length // 2 + 3))
        return [square for squares in around for square in squares if self.is_beside(square)]


class Patch(Drawn, frozen=True, kw_only=True):
    floor: Floor
    area: Area


class Prop(Drawn, frozen=True, kw_only=True):
    """It is only scenery, and is in nobody's way."""

    kind: PropKind
    at: Square


class Label(Drawn, frozen=True, kw_only=True):
    text: str
    at: Square
    is_secret: bool = False


class MapPicture(Drawn, frozen=True, kw_only=True):
    """Where a picture lies, in the units of lines. It may overhang the map."""

    id: str
    left: int = 0
    top: int = 0
    width: int
    height: int


class Grid(Drawn, frozen=True, kw_only=True, dict=True):
    width: int
    height: int
    walls: tuple[Square, ...] = ()
    """Whole squares of wall."""
    pits: tuple[Square, ...] = ()
    """Ground obstacles, which fliers cross."""
    lines: tuple[Line, ...] = ()
    """Thin walls."""
    doors: Annotated[tuple[Door, ...], Meta(max_length=MOST_DOORS)] = ()
    floors: tuple[Patch, ...] = ()
    props: Annotated[tuple[Prop, ...], Meta(max_length=MOST_PROPS)] = ()
    labels: Annotated[tuple[Label, ...], Meta(max_length=MOST_LABELS)] = ()
    picture: MapPicture | None = None
    entrance: Square | None = None
    """Where the party comes in."""

    def __contains__(self, square: Square) -> bool:
        return 0 <= square[0] < self.width and 0 <= square[1] < self.height

    @property
    def area(self) -> Area:
        return Area.box((0, 0), (self.width - 1, self.height - 1))

    @property
    def room(self) -> int:
        """How many squares can be stood on."""
        return self.width * self.height - len({*self.sight.solid, *self.pits})

    @cached_property
    def sight(self) -> Sight:
        shut = tuple(door.line for door in self.doors if not door.is_open)
        return sight_of((self.width, self.height), self.walls, self.lines, shut)
