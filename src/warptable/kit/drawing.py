"""Geometry for boards."""

from collections.abc import Sequence
from itertools import accumulate

from warptable.kit.cues import Point

PAWN_RADIUS = 28
"""With its rim, at a scale of 1."""


def rounded_outline(corners: Sequence[Point]) -> str:
    """An SVG path that curves through the middle of each side of a polygon."""
    sides = zip(corners, [*corners[1:], corners[0]], strict=True)
    middles = [((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a, b in sides]
    curves = (f"Q{c[0]} {c[1]} {m[0]:g} {m[1]:g}" for c, m in zip(corners, middles, strict=True))
    return f"M{middles[-1][0]:g} {middles[-1][1]:g}{''.join(curves)}Z"


def initial(name: str) -> str:
    """The letter on a player's pawn."""
    return next((character for character in name if character.isalnum()), name[0]).upper()[0]


def spaced_out(wanted: Sequence[float], gap: float, last: float) -> list[float]:
    """Labels in this order, each as near its place as the others allow, and none past `last`."""
    places = list(accumulate(wanted, lambda before, place: max(place, before + gap)))
    return [min(place, last - gap * (len(places) - n)) for n, place in enumerate(places, start=1)]
