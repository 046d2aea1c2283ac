"""How much a map may hold."""

from typing import Annotated

from msgspec import Meta

from warptable.engine.errors import IllegalAnswerError
from warptable.games.rpg.rules.maps.grid import LONGEST_DOOR, Door
from warptable.games.rpg.rules.maps.lines import MOST_POINTS, UNIT, Line, stretches_of
from warptable.games.rpg.rules.maps.squares import LONGEST_SIDE, SHORTEST_SIDE

Size = Annotated[int, Meta(ge=SHORTEST_SIDE, le=LONGEST_SIDE)]
Coordinate = Annotated[int, Meta(ge=0, le=LONGEST_SIDE - 1)]
Thousandths = Annotated[int, Meta(ge=-2 * UNIT, le=(LONGEST_SIDE + 2) * UNIT)]
Points = Annotated[tuple[Thousandths, ...], Meta(min_length=4, max_length=2 * MOST_POINTS)]
TwoPoints = Annotated[tuple[Thousandths, ...], Meta(min_length=4, max_length=4)]
Length = Annotated[int, Meta(ge=1, le=(LONGEST_SIDE + 2) * UNIT)]
LONGEST_WALLS = 30_000
"""In squares, all told."""


def must_be_drawable(lines: tuple[Line, ...], doors: tuple[Door, ...]) -> None:
    if any(len(line) % 2 for line in lines):
        raise IllegalAnswerError("A line needs both an x and a y for each of its points.")
    if sum(map(len, lines)) > 2 * MOST_POINTS:
        raise IllegalAnswerError(f"A map's thin walls can have {MOST_POINTS:,} points at most.")
    steps = (abs(b - a) for line in lines for a, b in zip(line, line[2:], strict=False))
    if sum(steps) > LONGEST_WALLS * UNIT:
        raise IllegalAnswerError(
            f"A map's thin walls can be {LONGEST_WALLS:,} squares long in all."
        )
    if any(len(list(stretches_of(door.line))) * UNIT > LONGEST_DOOR for door in doors):
        raise IllegalAnswerError(f"A door can be {LONGEST_DOOR // UNIT} squares wide at most.")
