"""What the board's template is given: a map's drawing, and which of it the race uses."""

from itertools import pairwise

from warptable.games.world.rules.overworld import Overworld
from warptable.games.world.rules.route import COIN, Coin, Route
from warptable.games.world.screens.drawing.layout import layout_of
from warptable.games.world.screens.drawing.roads import Road


class Board:
    def __init__(self, overworld: Overworld, route: Route) -> None:
        self.overworld, self.route, self.layout = overworld, route, layout_of(overworld)
        used = {
            (start, end, way.exit == "secret" and start == tile)
            for tile, ways in route.ways.items()
            for way in ways
            for start, end in pairwise((tile, *way.via, way.to))
        }
        self.tiles_in_use = {tile for road in used for tile in road[:2]}
        self.roads: list[Road] = []
        self.tunnels: list[Road] = []
        self.trails: list[Road] = []
        """Exits that no pawn takes, such as those to a switch palace."""
        for road in self.layout.roads:
            if road.is_warp:
                self.tunnels += [] if self.layout.spots[road.start].mark else [road]
            elif (road.start, road.end, road.is_secret) in used:
                self.roads.append(road)
            else:
                self.trails.append(road)

    def coin_for(self, road: Road) -> Coin | None:
        """The flip that takes it, if it leaves a fork."""
        return COIN[road.is_secret] if self.route.is_fork(road.start) else None
