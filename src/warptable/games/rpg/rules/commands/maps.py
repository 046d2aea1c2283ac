"""The map, and what stands on it."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from warptable.engine.errors import IllegalAnswerError
from warptable.games.rpg.rules.commands.base import Command, Session, Who
from warptable.games.rpg.rules.maps.grid import Grid
from warptable.games.rpg.rules.play import spawning
from warptable.games.rpg.rules.play.events.fights import Moved
from warptable.games.rpg.rules.play.events.story import MapSet

Size = Annotated[int, Meta(ge=4, le=26)]
Coordinate = Annotated[int, Meta(ge=0, le=25)]


def lay_map(session: Session, grid: Grid | None) -> None:
    figures = tuple(replace(each, at=None) for each in session.stage.figures)
    were = {each.name: each.at for each in session.stage.figures}
    session.stage = replace(session.stage, grid=grid, figures=figures)
    for figure in figures:
        session.change(
            figure.name, at=spawning.free_square(session, replace(figure, at=were[figure.name]))
        )


class SetMap(Command, frozen=True, kw_only=True):
    """With no size, there is no map."""

    do = "map"
    width: Size | None = None
    height: Size | None = None

    def carry_out(self, session: Session) -> None:
        grid, old = None, session.stage.grid
        if self.width and self.height:
            grid = Grid(width=self.width, height=self.height)
        if grid and old:
            walls, pits = (tuple(s for s in each if s in grid) for each in (old.walls, old.pits))
            grid = replace(grid, walls=walls, pits=pits)
        lay_map(session, grid)
        session.events.append(MapSet((grid.width, grid.height) if grid else None))


class Place(Command, frozen=True, kw_only=True):
    """Puts a figure on a square, or else an obstacle. The same obstacle again clears it."""

    do = "place"
    x: Coordinate
    y: Coordinate
    who: Who | None = None
    obstacle: Literal["wall", "pit"] = "wall"

    def carry_out(self, session: Session) -> None:
        grid, square = session.stage.grid, (self.x, self.y)
        if not grid or square not in grid:
            raise IllegalAnswerError("That square is not on the map.")
        if any(each.at == square for each in session.stage.present) or (
            self.who and square in grid.walls
        ):
            raise IllegalAnswerError("That square is taken.")
        if self.who:
            figure = session.own(self.who)
            session.events += [] if figure.is_hidden else [Moved(session.who(figure.name), square)]
            return session.change(figure.name, at=square)
        walls = {*grid.walls} ^ {square} if self.obstacle == "wall" else {*grid.walls} - {square}
        pits = {*grid.pits} ^ {square} if self.obstacle == "pit" else {*grid.pits} - {square}
        session.stage = replace(
            session.stage, grid=replace(grid, walls=tuple(sorted(walls)), pits=tuple(sorted(pits)))
        )
        return None
