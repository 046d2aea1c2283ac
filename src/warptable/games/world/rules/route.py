"""Where each tile leads, and which tiles are forks: rules 6, 10, 11, 14, 15, 22 and 25."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from typing import Literal, TypeAlias

from msgspec import Struct

from warptable.games.world.rules.overworld import Overworld

Coin: TypeAlias = Literal["heads", "tails"]
COIN: tuple[Coin, Coin] = ("heads", "tails")
Exit: TypeAlias = Literal["normal", "secret"]


class Way(Struct, frozen=True):
    """One step of a move."""

    exit: Exit
    via: tuple[str, ...]
    """The pipes and star warps passed for free."""
    to: str


class Route(Struct, frozen=True, dict=True):
    ways: Mapping[str, tuple[Way, ...]]
    """For every tile that a pawn can reach: two ways from a fork, none from a door, else one."""

    def is_fork(self, tile: str) -> bool:
        return len(self.ways.get(tile, ())) == 2

    def way_out(self, tile: str, coin: Coin | None) -> Way:
        """Rule 10: heads is the normal exit, and tails the secret one."""
        return self.ways[tile][1 if coin == "tails" else 0]

    @cached_property
    def steps_to_go(self) -> Mapping[str, float]:
        """The mean number of steps from each tile to a door, which is how standings are ranked.

        The shortest way would not do: most of it is Star World, so a racer who walked past a warp
        would seem to have lost ground that they never had.
        """
        steps = {tile: 1.0 for tile, ways in self.ways.items() if ways}
        onward: dict[str, dict[str, float]] = {tile: defaultdict(float) for tile in steps}
        for tile, chances in onward.items():
            for way in self.ways[tile]:
                chances[way.to] += 1 / len(self.ways[tile])
        # A map may have loops, so this is Gaussian elimination: each tile in turn is bypassed.
        for tile, chances in onward.items():
            chances.pop(tile, None)
            leaving = sum(chances.values())
            steps[tile] /= leaving
            chances.update({to: chance / leaving for to, chance in chances.items()})
            for other, theirs in onward.items():
                if share := theirs.pop(tile, 0):
                    steps[other] += share * steps[tile]
                    for to, chance in chances.items():
                        theirs[to] += share * chance
        return {tile: round(steps.get(tile, 0), 9) for tile in self.ways}

    @cached_property
    def fewest_steps(self) -> Mapping[str, int]:
        """Rules 18 and 20: the steps from each tile to a door, by the shortest open path."""
        steps = {tile: 0 for tile, ways in self.ways.items() if not ways}
        before = defaultdict(list)
        for tile, ways in self.ways.items():
            for way in ways:
                before[way.to].append(tile)
        for tile in (nearest_first := list(steps)):
            for earlier in before[tile]:
                if earlier not in steps:
                    steps[earlier] = steps[tile] + 1
                    nearest_first.append(earlier)
        return steps


@lru_cache(maxsize=128)
def plan_route(overworld: Overworld, *, star_world_open: bool = True) -> Route:
    ways: dict[str, tuple[Way, ...]] = {}
    waiting = [overworld.start]
    while waiting:
        tile = waiting.pop()
        if tile not in ways:
            found = ways_out(overworld, tile)
            kept = [w for w in found if star_world_open or not _ends_in_star_world(overworld, w)]
            ways[tile] = tuple(kept or found)
            waiting += [way.to for way in ways[tile]]
    return Route(ways)


def has_a_short_cut(overworld: Overworld) -> bool:
    """Would closing Star World change anything?"""
    return plan_route(overworld) != plan_route(overworld, star_world_open=False)


def ways_out(overworld: Overworld, tile: str) -> list[Way]:
    """Rules 10, 11, 14, 15 and 22: an exit counts unless it is a dead end or only loops back."""
    return [
        way
        for way in follow_exits(overworld, tile)
        if way.to != tile and not (end := overworld.tiles[way.to]).is_dead_end and not end.is_free
    ]


def follow_exits(overworld: Overworld, tile: str) -> Iterator[Way]:
    """Where each exit comes out. Pipes that lead nowhere, or in a circle, end at a pipe."""
    tiles = overworld.tiles
    exits: dict[Exit, str | None] = {"normal": tiles[tile].normal, "secret": tiles[tile].secret}
    for which, first in exits.items():
        if first and tiles[tile].kind != "door":
            path = [first]
            while (last := tiles[path[-1]]).is_free and last.normal and last.normal not in path:
                path.append(last.normal)
            yield Way(which, tuple(path[:-1]), path[-1])


def _ends_in_star_world(overworld: Overworld, way: Way) -> bool:
    """Does it lead there and nowhere else?"""
    for _ in overworld.tiles:
        if overworld.tiles[way.to].is_in_star_world:
            return True
        if len(onward := ways_out(overworld, way.to)) != 1:
            break
        (way,) = onward
    return False
