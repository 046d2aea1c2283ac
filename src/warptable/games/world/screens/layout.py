"""The drawing of the overworld: layout.toml, and the roads that the route runs along."""

from collections.abc import Iterator
from itertools import pairwise
from math import atan2, degrees, dist
from typing import Literal

import msgspec
from msgspec import Struct

from warptable.games.world.rules import DATA
from warptable.games.world.rules.overworld import BUILT_IN, overworld_of
from warptable.games.world.rules.route import COIN, Coin, Route
from warptable.kit.cues import Point
from warptable.kit.drawing import PAWN_RADIUS, huddle

TILES = overworld_of(BUILT_IN).tiles
HUDDLE_RADIUS, RADIUS_A_PAWN, WIDEST_HUDDLE = 21, 5.5, 48
LABEL_GAP = 27
"""From the middle of a tile to the near edge of its name."""
TOWARDS = {"below": (0, 1), "above": (0, -1), "left": (-1, 0), "right": (1, 0)}


class Spot(Struct, frozen=True):
    at: Point
    label: str = ""
    side: Literal["below", "above", "left", "right"] = "below"
    icon: str = ""
    letter: str = ""
    """Star warps that lead to each other share one."""


class Land(Struct, frozen=True):
    theme: str
    outline: list[Point]
    name: str = ""
    sign: Point = (0, 0)


class Layout(Struct, frozen=True):
    spots: dict[str, Spot]
    bridges: list[tuple[Point, Point]]
    lands: list[Land]
    scenery: dict[str, list[Point]]


LAYOUT = msgspec.toml.decode((DATA / "layout.toml").read_bytes(), type=Layout)


class Road(Struct, frozen=True):
    start: str
    end: str
    coin: Coin | None
    """The flip that takes it, if it leaves a fork."""

    @property
    def ends(self) -> tuple[Point, Point]:
        return LAYOUT.spots[self.start].at, LAYOUT.spots[self.end].at

    @property
    def is_warp(self) -> bool:
        return is_warp(self.start, self.end)

    @property
    def is_pipe(self) -> bool:
        return self.is_warp and TILES[self.start].kind == "pipe"

    @property
    def heading(self) -> int:
        (x1, y1), (x2, y2) = self.ends
        return round(degrees(atan2(y2 - y1, x2 - x1)))

    @property
    def length(self) -> float:
        return dist(*self.ends)

    def along(self, distance: float) -> Point:
        (x1, y1), (x2, y2) = self.ends
        share = distance / self.length
        return round(x1 + (x2 - x1) * share), round(y1 + (y2 - y1) * share)


def places_on(tile: str, pawns: int, scale: float) -> list[Point]:
    """Where this many pawns stand on a tile: in a ring, moved back until they clear its name."""
    spot = LAYOUT.spots[tile]
    radius = HUDDLE_RADIUS if pawns <= 4 else min(RADIUS_A_PAWN * pawns, WIDEST_HUDDLE)
    ring, (dx, dy) = huddle((0, 0), pawns, radius), TOWARDS[spot.side]
    reach = max(x * dx + y * dy for x, y in ring) + PAWN_RADIUS * scale
    back = max(reach - LABEL_GAP, 0) if spot.label else 0
    return [(round(spot.at[0] + x - back * dx), round(spot.at[1] + y - back * dy)) for x, y in ring]


def is_warp(start: str, end: str) -> bool:
    return TILES[start].is_free and TILES[end].is_free


def roads(route: Route) -> list[Road]:
    return list(dict.fromkeys(_roads(route)))


def _roads(route: Route) -> Iterator[Road]:
    for tile, ways in route.ways.items():
        for coin, way in zip(COIN, ways, strict=False):
            for start, end in pairwise((tile, *way.via, way.to)):
                yield Road(start, end, coin if start == tile and route.is_fork(tile) else None)
