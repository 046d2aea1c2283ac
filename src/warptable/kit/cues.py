"""What a screen acts out after an answer. The page already shows the result, so none is needed."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

Point = tuple[float, float]
Gait = Literal["hop", "warp", "slide", "roll", "climb"]

PACE = {
    "hop": 240,
    "warp": 460,
    "slide": 600,
    "roll": 70,
    "climb": 170,
    "throw": 450,
    "sound": 250,
    "vanish": 350,
    "shout": 700,
}
"""Milliseconds for each gait and cue. Pages keep to it, and bots wait for it."""


class Cue(Struct, frozen=True, tag_field="cue", tag=str.lower):
    pass


class Throw(Cue, frozen=True):
    """The dice tumble, or the coin spins."""


class Sound(Cue, frozen=True):
    name: Literal["good", "bad", "bonus", "win", "smash"]


class Leg(Struct, frozen=True):
    to: Point
    gait: Gait


class Travel(Cue, frozen=True):
    """The element with this `data-piece` crosses the board.

    Pieces that are all alike are named for where they stand, so the name changes as they move.
    """

    piece: str
    start: Point
    legs: tuple[Leg, ...]
    becomes: str = ""
    is_new: bool = False


class Vanish(Cue, frozen=True):
    """A piece leaves the board. Until then, the SVG element with the id `look` stands in for it."""

    piece: str
    at: Point
    look: str


class Shout(Cue, frozen=True):
    text: str
    at: Point
    is_good: bool = True


def seconds(cues: Iterable[Cue]) -> float:
    paces = (
        sum(PACE[leg.gait] for leg in cue.legs)
        if isinstance(cue, Travel)
        else PACE[type(cue).__name__.lower()]
        for cue in cues
    )
    return sum(paces) / 1000
