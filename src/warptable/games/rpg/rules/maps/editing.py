"""Drawing on a map, and rubbing out."""

from msgspec.structs import replace

from warptable.games.rpg.rules.maps.areas import Area
from warptable.games.rpg.rules.maps.grid import Door, Floor, Grid, Patch, Prop, PropKind
from warptable.games.rpg.rules.maps.lines import (
    UNIT,
    Line,
    Stretch,
    kept,
    offset_from,
    points_of,
    stretches_of,
)
from warptable.games.rpg.rules.maps.squares import Square

NEAR = UNIT / 10


def with_walls(grid: Grid, area: Area) -> Grid:
    grid = without_obstacles(grid, area)
    return replace(grid, walls=tuple(sorted((*grid.walls, *area))))


def with_pits(grid: Grid, area: Area) -> Grid:
    grid = without_obstacles(grid, area)
    return replace(grid, pits=tuple(sorted((*grid.pits, *area))))


def without_obstacles(grid: Grid, area: Area) -> Grid:
    return replace(grid, walls=_outside(area, grid.walls), pits=_outside(area, grid.pits))


def with_floor(grid: Grid, floor: Floor, area: Area) -> Grid:
    """It takes the place of walls and pits, so that rooms can be carved out of rock."""
    patches = {patch.floor: patch.area - area for patch in grid.floors}
    patches[floor] = patches.get(floor, area) | area
    floors = (Patch(floor=kind, area=each) for kind, each in patches.items() if each)
    return replace(without_obstacles(grid, area), floors=tuple(floors))


def with_props(grid: Grid, kind: PropKind, area: Area) -> Grid:
    others = (prop for prop in grid.props if prop.at not in area)
    return replace(grid, props=(*others, *(Prop(kind=kind, at=square) for square in area)))


def with_door(grid: Grid, line: Line) -> Grid:
    """It takes the place of any thin wall or door that it is drawn over."""
    start, end = points_of(line)

    def is_elsewhere(stretch: Stretch) -> bool:
        return (
            max(*offset_from(start, end, stretch.start), *offset_from(start, end, stretch.end))
            > NEAR
        )

    doors = (door for door in grid.doors if all(map(is_elsewhere, stretches_of(door.line))))
    return replace(grid, lines=kept(grid.lines, is_elsewhere), doors=(*doors, Door(line=line)))


def only(grid: Grid, area: Area) -> Grid:
    """The map with only what is in this area or borders on it."""
    lines = kept(grid.lines, lambda stretch: not area.squares.isdisjoint(stretch.squares))
    doors = tuple(door for door in grid.doors if door.borders(area))
    return with_squares(replace(grid, lines=lines, doors=doors), area)


def erased(grid: Grid, area: Area) -> Grid:
    """The map without what is in this area or borders on it. Its picture stays."""
    lines = kept(grid.lines, lambda stretch: area.squares.isdisjoint(stretch.squares))
    doors = tuple(door for door in grid.doors if not door.borders(area))
    return with_squares(replace(grid, lines=lines, doors=doors), grid.area - area)


def with_squares(grid: Grid, left: Area) -> Grid:
    """The map with only what is on these squares. Its thin walls and doors all stay."""
    floors = (replace(patch, area=patch.area & left) for patch in grid.floors)
    return replace(
        grid,
        walls=tuple(square for square in grid.walls if square in left.squares),
        pits=tuple(square for square in grid.pits if square in left.squares),
        floors=tuple(patch for patch in floors if patch.area),
        props=tuple(prop for prop in grid.props if prop.at in left),
        labels=tuple(label for label in grid.labels if label.at in left),
    )


def _outside(area: Area, squares: tuple[Square, ...]) -> tuple[Square, ...]:
    return tuple(square for square in squares if square not in area.squares)
