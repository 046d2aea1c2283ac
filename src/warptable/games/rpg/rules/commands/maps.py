"""Laying a map, and putting figures on it."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from warptable.engine.errors import IllegalAnswerError
from warptable.games.rpg.rules.commands.base import Command, Session, Who
from warptable.games.rpg.rules.content.effects import Data
from warptable.games.rpg.rules.content.looks import PictureId, picture_id
from warptable.games.rpg.rules.maps import editing
from warptable.games.rpg.rules.maps.areas import Area
from warptable.games.rpg.rules.maps.grid import MOST_DOORS, Door, Grid, MapPicture
from warptable.games.rpg.rules.maps.limits import (
    Coordinate,
    Length,
    Points,
    Size,
    TwoPoints,
    must_be_drawable,
)
from warptable.games.rpg.rules.maps.lines import MOST_POINTS
from warptable.games.rpg.rules.maps.squares import LONGEST_SIDE, Square
from warptable.games.rpg.rules.play import fog, moving, spawning
from warptable.games.rpg.rules.play.events.story import MapSet, PartyPlaced
from warptable.games.rpg.rules.play.stage import Fog


def grid_of(session: Session, *squares: Square) -> Grid:
    """The map, which must have these squares."""
    grid = session.stage.grid
    if not grid or any(square not in grid for square in squares):
        raise IllegalAnswerError(
            "That square is not on the map." if squares else "There is no map."
        )
    return grid


def lay_map(session: Session, grid: Grid | None) -> None:
    """Figures stay where they were if they can."""
    stage, were = session.stage, {each.name: each.at for each in session.stage.figures}
    mist = _within(stage.fog, grid.area) if stage.fog and grid else None
    figures = tuple(replace(each, at=None) for each in stage.figures)
    session.stage = replace(stage, grid=grid, fog=mist, figures=figures, is_map_aside=False)
    for figure in figures:
        session.change(
            figure.name, at=spawning.free_square(session, replace(figure, at=were[figure.name]))
        )


def lay_new_map(session: Session, grid: Grid | None, mist: Fog | None) -> None:
    """Until there is an entrance, the party sees nothing of a map in fog."""
    lay_map(session, None)
    lay_map(session, grid)
    if grid and mist:
        session.stage = replace(session.stage, fog=replace(mist, is_waiting=not grid.entrance))
    fog.look_around(session)


def _within(mist: Fog, area: Area) -> Fog:
    parts = {name: getattr(mist, name) & area for name in ("seen", "revealed", "covered")}
    return replace(mist, **parts)


def resized(grid: Grid, width: int, height: int) -> Grid:
    grid = replace(grid, width=width, height=height)
    entrance = grid.entrance if grid.entrance and grid.entrance in grid else None
    return replace(editing.only(grid, grid.area), entrance=entrance)


class SetMap(Command, frozen=True, kw_only=True):
    """Makes or resizes the map, and keeps what is drawn. With no size, it removes the map."""

    do = "map"
    width: Size | None = None
    """Its width in squares."""
    height: Size | None = None
    """Its height in squares."""

    def carry_out(self, session: Session) -> None:
        grid = None
        if self.width and self.height:
            old = session.stage.grid or Grid(width=self.width, height=self.height)
            grid = resized(old, self.width, self.height)
        lay_map(session, grid)
        session.events.append(MapSet((grid.width, grid.height) if grid else None))


class GivenDoor(Data, frozen=True, kw_only=True):
    line: TwoPoints
    open: bool = False


class GivenPicture(Data, frozen=True, kw_only=True):
    id: PictureId
    width: Length
    height: Length


class LoadMap(Command, frozen=True, kw_only=True):
    """Lays a whole map, in place of any that there is."""

    do = "load-map"
    width: Annotated[int, Meta(ge=1, le=LONGEST_SIDE)]
    """Its width in squares."""
    height: Annotated[int, Meta(ge=1, le=LONGEST_SIDE)]
    """Its height in squares."""
    lines: Annotated[tuple[Points, ...], Meta(max_length=MOST_POINTS // 2)] = ()
    """Its thin walls, each as the `line` of `draw-wall`."""
    doors: Annotated[tuple[GivenDoor, ...], Meta(max_length=MOST_DOORS)] = ()
    """Its doors. Each has a `line`, as in `draw-door`, and may be `open`."""
    picture: GivenPicture | None = None
    """An uploaded picture's `id`, with its `width` and `height` in thousandths of a square."""
    fog: bool = False
    """The map begins in fog."""

    def grid(self) -> Grid:
        doors = tuple(Door(line=door.line, is_open=door.open) for door in self.doors)
        must_be_drawable(self.lines, doors)
        grid = Grid(width=self.width, height=self.height, lines=self.lines, doors=doors)
        if not (given := self.picture):
            return grid
        picture = MapPicture(id=picture_id("map", given.id), width=given.width, height=given.height)
        return replace(grid, picture=picture)

    def carry_out(self, session: Session) -> None:
        if session.stage.battle:
            raise IllegalAnswerError("End the fight first.")
        lay_new_map(session, self.grid(), Fog() if self.fog else None)
        session.events.append(MapSet((self.width, self.height)))


class ShowMap(Command, frozen=True, kw_only=True):
    """Chooses what players see between fights."""

    do = "show-map"
    on: bool = True
    """They see the map, or else the scene."""

    def carry_out(self, session: Session) -> None:
        grid_of(session)
        session.stage = replace(session.stage, is_map_aside=not self.on)


class Place(Command, frozen=True, kw_only=True):
    """Puts a figure or an obstacle on a square."""

    do = "place"
    x: Coordinate
    y: Coordinate
    who: Who | None = None
    """The figure. With none, an obstacle is placed."""
    obstacle: Literal["wall", "pit"] = "wall"
    """The obstacle. Placing the same one again clears it."""

    def carry_out(self, session: Session) -> None:
        square = self.x, self.y
        grid, area = grid_of(session, square), Area.of([square])
        if any(each.at == square for each in session.stage.present) or (
            self.who and square in grid.sight.solid
        ):
            raise IllegalAnswerError("That square is taken.")
        if self.who:
            return moving.put(session, session.own(self.who), square)
        if square in (grid.walls if self.obstacle == "wall" else grid.pits):
            grid = editing.without_obstacles(grid, area)
        else:
            grid = (editing.with_walls if self.obstacle == "wall" else editing.with_pits)(
                grid, area
            )
        session.stage = replace(session.stage, grid=grid)
        return None


class PlaceParty(Command, frozen=True, kw_only=True):
    """Gathers the party round a square, which becomes the map's entrance."""

    do = "place-party"
    x: Coordinate
    y: Coordinate

    def carry_out(self, session: Session) -> None:
        square = self.x, self.y
        grid, stage = grid_of(session, square), session.stage
        if square in grid.sight.solid:
            raise IllegalAnswerError("That square is in a wall.")
        party = [each for each in stage.figures if each.is_the_players]
        mist = stage.fog and replace(stage.fog, is_waiting=False)
        grid = replace(grid, entrance=square)
        session.stage = replace(stage, grid=grid, fog=mist, is_map_aside=False)
        for figure in party:
            session.change(figure.name, at=None)
        for figure in party:
            session.change(
                figure.name, at=spawning.free_square(session, replace(figure, at=square))
            )
        session.events.append(PartyPlaced(square))
