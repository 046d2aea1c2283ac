"""Where each tile leads, and which tiles are forks: rules 6, 10, 11, 14 and 15."""

from collections.abc import Mapping
from functools import cache, cached_property
from typing import Literal, TypeAlias

from msgspec import Struct

from warptable.games.world.rules.overworld import START, TILES, Tile

Coin: TypeAlias = Literal["heads", "tails"]
COIN: tuple[Coin, Coin] = ("heads", "tails")


class Way(Struct, frozen=True):
    """One step of a move."""

    exit: Literal["normal", "secret"]
    via: tuple[str, ...]
    """The pipes and star warps passed for free."""
    to: str


class Route(Struct, frozen=True, dict=True):
    ways: Mapping[str, tuple[Way, ...]]
    """For every tile that a pawn can reach: two ways from a fork, none from a door, else one."""

    def is_fork(self, tile: str) -> bool:
        return len(self.ways[tile]) == 2

    def way_out(self, tile: str, coin: Coin | None) -> Way:
        """Rule 10: heads is the normal exit, and tails the secret one."""
        return self.ways[tile][1 if coin == "tails" else 0]

    @cached_property
    def steps_to_go(self) -> Mapping[str, float]:
        """The mean number of steps from each tile to a door, which is how standings are ranked.

        The shortest way would not do: most of it is Star World, so a racer who walked past a warp
        would seem to have lost ground that they never had.
        """
        to_go = dict.fromkeys(self.ways, 0.0)
        for _ in range(200):  # The forest has loops, so settle it by repetition.
            for tile, ways in self.ways.items():
                if ways:
                    to_go[tile] = 1 + sum(to_go[way.to] for way in ways) / len(ways)
        return to_go

    @cached_property
    def fewest_steps(self) -> Mapping[str, int]:
        """Rules 18 and 20: the steps from each tile to a door, by the shortest open path."""
        steps = {tile: 0 for tile, ways in self.ways.items() if not ways}
        for taken in range(1, len(self.ways)):
            onward = (t for t, ways in self.ways.items() if any(way.to in steps for way in ways))
            steps = dict.fromkeys(onward, taken) | steps
        return steps


@cache
def plan_route(*, star_world_open: bool) -> Route:
    ways: dict[str, tuple[Way, ...]] = {}
    waiting = [START]
    while waiting:
        tile = waiting.pop()
        if tile not in ways:
            ways[tile] = tuple(
                way
                for way in _ways_out(TILES[tile])
                if star_world_open or not _leads_only_to_star_world(way)
            )
            waiting += [way.to for way in ways[tile]]
    return Route(ways)


def _ways_out(tile: Tile) -> list[Way]:
    return [_follow(tile, first) for first in _exits(tile)]


def _exits(tile: Tile) -> list[str]:
    """Rules 10 and 11: an exit counts if it opens a path. Rules 4, 14 and 15 overrule the map."""
    if tile.ruled:
        return [tile.ruled.to]
    return [to for to in (tile.normal, tile.secret) if to and not TILES[to].is_dead_end]


def _follow(tile: Tile, first: str) -> Way:
    path = [first]
    while TILES[path[-1]].is_free:
        path += _exits(TILES[path[-1]])
    return Way("secret" if first == tile.secret else "normal", tuple(path[:-1]), path[-1])


def _leads_only_to_star_world(way: Way) -> bool:
    while TILES[way.to].region != "Star World":
        onward = _ways_out(TILES[way.to])
        if len(onward) != 1:
            return False
        (way,) = onward
    return True
