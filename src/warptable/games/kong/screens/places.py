"""Spaces and paths in plain words. A name such as `3.8+` is for records and programs."""

from itertools import groupby, pairwise
from math import inf

from warptable.games.kong.rules.board import START, TOP, Route

ARROWS = {"left": "←", "right": "→", "up": "↑", "down": "↓"}


def girder_of(space: str) -> int:
    """The girder that a space is on, or that its ladder stands on. The start is below the first."""
    return 0 if space == START else int(space.partition(".")[0])


def is_a_rung(space: str) -> bool:
    return space.endswith("+")


def place_name(space: str) -> str:
    """To follow "on": `girder 3`."""
    if space in (START, TOP):
        return f"the {space}"
    return f"{'a ladder from ' * is_a_rung(space)}girder {girder_of(space)}"


def legs(path: Route) -> list[tuple[str, int]]:
    """Each straight run of a path, with its steps. No two paths from one space have the same."""
    steps = (_direction(*step) for step in pairwise(path))
    return [(direction, len(list(run))) for direction, run in groupby(steps)]


def in_words(path: Route) -> str:
    """`right 2, up 2`."""
    return ", ".join(f"{direction} {steps}" for direction, steps in legs(path))


def in_arrows(path: Route) -> str:
    """`→2 ↑2`."""
    return " ".join(f"{ARROWS[direction]}{steps}" for direction, steps in legs(path))


def _direction(here: str, there: str) -> str:
    if here == START:
        return "right"
    if is_a_rung(here) or is_a_rung(there):
        return "up" if _height(there) > _height(here) else "down"
    return "right" if _column(there) > _column(here) else "left"


def _height(space: str) -> tuple[float, int]:
    return inf if space == TOP else girder_of(space), space.count("+")


def _column(space: str) -> int:
    return int(space.partition(".")[2])
