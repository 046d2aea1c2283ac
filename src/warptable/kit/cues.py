"""What a screen acts out after an answer. The page already shows the result, so none is needed."""

from typing import Literal

from msgspec import Struct

Point = tuple[float, float]


class Cue(Struct, frozen=True, tag_field="cue", tag=str.lower):
    pass


class Throw(Cue, frozen=True):
    """The die tumbles, or the coin spins."""


class Sound(Cue, frozen=True):
    name: Literal["good", "bad", "bonus", "win"]


class Leg(Struct, frozen=True):
    to: Point
    gait: Literal["hop", "warp", "slide"]


class Travel(Cue, frozen=True):
    """The element with this id crosses the board."""

    piece: str
    start: Point
    legs: tuple[Leg, ...]
