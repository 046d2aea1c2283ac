"""The map editor's commands. Each is one stroke, so undo takes back one stroke."""

from math import ceil
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from warptable.engine.errors import IllegalAnswerError
from warptable.games.rpg.rules.commands.base import Command, Session
from warptable.games.rpg.rules.commands.maps import grid_of, lay_map, resized
from warptable.games.rpg.rules.content.effects import Name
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
    PropKind,
)
from warptable.games.rpg.rules.maps.limits import Coordinate, Points, TwoPoints, must_be_drawable
from warptable.games.rpg.rules.maps.lines import UNIT, points_of
from warptable.games.rpg.rules.maps.squares import LONGEST_SIDE, SHORTEST_SIDE
from warptable.games.rpg.rules.play import spawning
from warptable.games.rpg.rules.play.events.story import FogSet, MapSet
from warptable.games.rpg.rules.play.stage import Fog

Squares = Annotated[tuple[Coordinate, ...], Meta(min_length=2, max_length=20_000)]
SLIVER = UNIT // 4
"""A picture that overhangs by less than this gets no more squares."""


def _area(grid: Grid, squares: tuple[int, ...], *, is_a_rectangle: bool) -> Area:
    corners = points_of(squares)
    if len(squares) % 2 or (is_a_rectangle and len(corners) != 2):
        raise IllegalAnswerError("Give an x and a y for each square, or for two opposite corners.")
    return (Area.box(*corners) if is_a_rectangle else Area.of(corners)) & grid.area


def _redraw(session: Session, grid: Grid) -> None:
    """Anyone who is walled up steps aside."""
    must_be_drawable(grid.lines, ())
    for name, most in (("doors", MOST_DOORS), ("props", MOST_PROPS), ("labels", MOST_LABELS)):
        if len(getattr(grid, name)) > most:
            raise IllegalAnswerError(f"A map can have {most:,} {name} at most.")
    session.stage = replace(session.stage, grid=grid)
    for figure in session.stage.figures:
        if figure.at in grid.sight.solid:
            session.change(figure.name, at=spawning.free_square(session, figure))


class Paint(Command, frozen=True, kw_only=True):
    """Draws on squares of the map, or erases them."""

    do = "paint"
    squares: Squares
    """The squares, as x, y, x, y and so on."""
    rectangle: bool = False
    """`squares` is two opposite corners of a rectangle."""
    floor: Floor | None = None
    """The floor to lay."""
    prop: PropKind | None = None
    """The prop to put on each square."""
    obstacle: Literal["wall", "pit"] | None = None
    """The obstacle to put on each square."""
    erase: bool = False
    """Clear the squares first."""

    def carry_out(self, session: Session) -> None:
        grid = grid_of(session)
        area = _area(grid, self.squares, is_a_rectangle=self.rectangle)
        if not (self.erase or self.floor or self.obstacle or self.prop):
            raise IllegalAnswerError("Give a floor, a prop or an obstacle to paint, or erase.")
        if self.erase:
            grid = editing.erased(grid, area)
        if self.floor:
            grid = editing.with_floor(grid, self.floor, area)
        if self.obstacle:
            grid = (editing.with_walls if self.obstacle == "wall" else editing.with_pits)(
                grid, area
            )
        if self.prop:
            grid = editing.with_props(grid, self.prop, area)
        _redraw(session, grid)


class DrawWall(Command, frozen=True, kw_only=True):
    """Draws a thin wall."""

    do = "draw-wall"
    line: Points
    """Its points, as x, y, x, y and so on, in thousandths of a square."""

    def carry_out(self, session: Session) -> None:
        grid = grid_of(session)
        _redraw(session, replace(grid, lines=(*grid.lines, self.line)))


class DrawDoor(Command, frozen=True, kw_only=True):
    """Draws a door."""

    do = "draw-door"
    line: TwoPoints
    """Its two ends, as x, y, x, y, in thousandths of a square."""

    def carry_out(self, session: Session) -> None:
        if self.line[:2] == self.line[2:]:
            raise IllegalAnswerError("A door needs two different ends.")
        must_be_drawable((), (Door(line=self.line),))
        _redraw(session, editing.with_door(grid_of(session), self.line))


class WriteLabel(Command, frozen=True, kw_only=True):
    """Writes on a square."""

    do = "label"
    x: Coordinate
    y: Coordinate
    text: Name
    """The words."""
    secret: bool = False
    """Only the GM sees them."""

    def carry_out(self, session: Session) -> None:
        label = Label(text=self.text, at=(self.x, self.y), is_secret=self.secret)
        grid = grid_of(session, label.at)
        if taken := next((each for each in grid.labels if each.at == label.at), None):
            raise IllegalAnswerError(f"That square has the label “{taken.text}”. Erase it first.")
        _redraw(session, replace(grid, labels=(*grid.labels, label)))


class LineUp(Command, frozen=True, kw_only=True):
    """Fits the map to the grid that is drawn on its picture."""

    do = "line-up"
    line: TwoPoints
    """A line across some of the picture's squares, from a corner of one."""
    squares: Annotated[int, Meta(ge=1, le=LONGEST_SIDE)]
    """How many of the picture's squares the line crosses."""

    def carry_out(self, session: Session) -> None:
        grid = grid_of(session)
        if not (old := grid.picture):
            raise IllegalAnswerError("The map has no picture to line up.")
        (x, y), (far, _) = points_of(self.line)
        scale = self.squares * UNIT / max(abs(far - x), 1)
        # The corner lands on the grid, with less than a square of the picture left over before it.
        left, top = (
            _margin(round((at - edge) * scale)) for at, edge in ((x, old.left), (y, old.top))
        )
        width, height = round(old.width * scale), round(old.height * scale)
        size = [ceil((end - SLIVER) / UNIT) for end in (left + width, top + height)]
        if not all(SHORTEST_SIDE <= side <= LONGEST_SIDE for side in size):
            raise IllegalAnswerError(
                f"That would make the map {size[0]:,} squares by {size[1]:,}, and each side must "
                f"be from {SHORTEST_SIDE} to {LONGEST_SIDE}."
            )
        picture = replace(old, left=left, top=top, width=width, height=height)
        if mist := session.stage.fog:  # What was seen is somewhere else now.
            session.stage = replace(session.stage, fog=Fog(is_waiting=mist.is_waiting))
        lay_map(session, resized(replace(grid, picture=picture), size[0], size[1]))
        session.events.append(MapSet((size[0], size[1])))


def _margin(before_the_corner: int) -> int:
    return (SLIVER - before_the_corner) % UNIT - SLIVER


class SetFog(Command, frozen=True, kw_only=True):
    """Turns the fog on or off (rule 28)."""

    do = "fog"
    on: bool = True
    """Whether the map has fog."""

    def carry_out(self, session: Session) -> None:
        grid_of(session)
        mist = (session.stage.fog or Fog()) if self.on else None
        session.stage = replace(session.stage, fog=mist)
        session.events.append(FogSet(self.on))


class PaintFog(Command, frozen=True, kw_only=True):
    """Reveals or hides squares, whatever the party sees, until they are reset (rule 28)."""

    do = "paint-fog"
    squares: Squares
    """The squares, as x, y, x, y and so on."""
    rectangle: bool = False
    """`squares` is two opposite corners of a rectangle."""
    to: Literal["reveal", "hide", "reset"]
    """What to do to them."""

    def carry_out(self, session: Session) -> None:
        area = _area(grid_of(session), self.squares, is_a_rectangle=self.rectangle)
        if not (mist := session.stage.fog):
            raise IllegalAnswerError("Turn the fog on first.")
        mist = replace(
            mist,
            seen=mist.seen - area,
            revealed=mist.revealed | area if self.to == "reveal" else mist.revealed - area,
            covered=mist.covered | area if self.to == "hide" else mist.covered - area,
        )
        session.stage = replace(session.stage, fog=mist)
