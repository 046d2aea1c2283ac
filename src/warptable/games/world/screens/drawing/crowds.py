"""Pawns that share a tile stand in rows, so that none hides another's shape or initial."""

from typing import NamedTuple

from warptable.games.world.screens.drawing.labels import GAP, TOWARDS
from warptable.games.world.screens.drawing.layout import Layout
from warptable.kit.cues import Point
from warptable.kit.drawing import PAWN_RADIUS

ROWS = ((1,), (2,), (1, 2), (2, 2), (2, 3), (3, 3), (2, 3, 2), (3, 2, 3))
"""For each size of crowd, how many stand in each row."""
MARK_WIDTH = 52
"""A pawn without its rim, at a scale of 1. Only rims may overlap."""


class Stand(NamedTuple):
    at: Point
    scale: float


def crowd_on(layout: Layout, tile: str, pawns: int) -> list[Stand]:
    """They move back until they clear the tile's name, and stay on the board."""
    spot, frame = layout.spots[tile], layout.frame
    scale = 1.15 if pawns == 1 else 0.95 if pawns <= 4 else 0.85
    rows = ROWS[pawns - 1] if pawns <= len(ROWS) else _in_fours(pawns)
    pitch, radius = MARK_WIDTH * scale, PAWN_RADIUS * scale
    places = [
        (pitch * (n - (length - 1) / 2), pitch * 0.93 * (row - (len(rows) - 1) / 2))
        for row, length in enumerate(rows)
        for n in range(length)
    ]
    wide, high = (max(each) + radius for each in zip(*places, strict=True))
    dx, dy = TOWARDS[spot.label.side] if spot.label else (0, 0)
    x = min(max(spot.at[0] - dx * max(wide - GAP, 0), frame.left + wide), frame.right - wide)
    y = min(max(spot.at[1] - dy * max(high - GAP, 0), frame.top + high), frame.bottom - high)
    return [Stand((round(x + across), round(y + down)), scale) for across, down in places]


def _in_fours(pawns: int) -> tuple[int, ...]:
    """Those who have left keep their pawns, so a tile can have more than eight."""
    return tuple(min(4, pawns - before) for before in range(0, pawns, 4))
