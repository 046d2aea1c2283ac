"""What makes a map unplayable (rule 24), and what is allowed on one but may be a slip."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from warptable.engine.errors import ProblemsError, SetupError
from warptable.engine.wording import MOST_LISTED, listing, quote
from warptable.games.world.rules.overworld import Overworld
from warptable.games.world.rules.route import Route, follow_exits, plan_route

MOST_STEPS = 1000
"""From any tile to a door, on average."""


class Mistake(NamedTuple):
    text: str
    tiles: tuple[str, ...] = ()
    """Where it is, for the editor to point at."""


@lru_cache(maxsize=128)
def playable_route(overworld: Overworld, *, star_world_open: bool = True) -> Route:
    if found := mistakes(overworld):
        raise ProblemsError([each.text for each in found])
    route = plan_route(overworld, star_world_open=star_world_open)
    if not star_world_open and (found := list(_traps(overworld, route))):
        raise SetupError(f"This map needs its Star World open. {found[0].text}")
    return route


def mistakes(overworld: Overworld) -> list[Mistake]:
    route = plan_route(overworld)
    return [
        *_wrong_exits(overworld),
        *_pipes_to_nowhere(overworld),
        *_traps(overworld, route),
        *_missing_doors(overworld, route),
    ]


def doubts(overworld: Overworld) -> list[Mistake]:
    """Tiles that nothing leads to do no harm, but were seldom meant."""
    reached = [overworld.start]
    for tile in reached:
        reached += {to: None for to in overworld.tiles[tile].exits if to not in reached}
    unreached = [
        tile_id
        for tile_id, tile in overworld.tiles.items()
        if tile_id not in reached and tile.kind != "door"
    ]
    text = f"No path from the start leads to {_names(overworld, unreached)}."
    return [Mistake(text, tuple(unreached))] if unreached else []


def _wrong_exits(overworld: Overworld) -> Iterator[Mistake]:
    for tile_id, tile in overworld.tiles.items():
        name, is_the_start = quote(tile.name), tile_id == overworld.start
        if is_the_start and (tile.is_free or tile.kind == "door"):
            yield Mistake(f"Pawns cannot start on {name}, which is a {tile.kind}.", (tile_id,))
        if tile.kind == "door" and tile.exits:
            yield Mistake(f"{name} is a door, which ends the race, so it has no exit.", (tile_id,))
        elif tile.secret and (tile.is_free or tile.kind == "house"):
            yield Mistake(f"{name} is a {tile.kind}, so it has no secret exit.", (tile_id,))
        elif tile.is_dead_end and tile.exits and not is_the_start:
            text = f"{name} is a dead end, so it has no exit. To race through it, make it a level."
            yield Mistake(text, (tile_id,))


def _pipes_to_nowhere(overworld: Overworld) -> Iterator[Mistake]:
    stuck = [
        tile_id
        for tile_id, tile in overworld.tiles.items()
        if tile.is_free
        and all(overworld.tiles[way.to].is_free for way in follow_exits(overworld, tile_id))
    ]
    if stuck:
        text = f"Whoever goes into {_names(overworld, stuck, 'or')} never comes out at a level."
        yield Mistake(text, tuple(stuck))


def _traps(overworld: Overworld, route: Route) -> Iterator[Mistake]:
    """Places that a pawn can get to, and from which it can never finish."""
    ends = [t for t, ways in route.ways.items() if not ways and overworld.tiles[t].kind != "door"]
    for tile in ends:
        text = f"There is no way on from {quote(overworld.name(tile))}."
        yield Mistake(f"{text} Give it an exit that opens a path, or make it a door.", (tile,))
    loops = _closed_loops(route)
    for loop in loops:
        yield Mistake(f"{_names(overworld, loop)} make a loop with no way out.", loop)
    if not ends and not loops and max(route.steps_to_go.values()) > MOST_STEPS:
        yield Mistake(
            f"So many forks lead backwards that a race would take over {MOST_STEPS:,} steps."
        )


def _closed_loops(route: Route) -> list[tuple[str, ...]]:
    """Each loop's own tiles, without those that only lead into it."""
    onward = {tile: _onward(route, tile) for tile in route.ways if tile not in route.fewest_steps}
    loops: dict[frozenset[str], tuple[str, ...]] = {}
    for reached in onward.values():
        if all(len(onward[each]) == len(reached) for each in reached):
            loops.setdefault(frozenset(reached), reached)
    return list(loops.values())


def _onward(route: Route, start: str) -> tuple[str, ...]:
    reached, seen = [start], {start}
    for tile in reached:
        reached += {way.to: None for way in route.ways[tile] if way.to not in seen}
        seen.update(way.to for way in route.ways[tile])
    return tuple(reached)


def _missing_doors(overworld: Overworld, route: Route) -> Iterator[Mistake]:
    if not overworld.doors:
        yield Mistake("There is no door, so nobody can win. Make the last level a door.")
    for door in overworld.doors:
        if door not in route.ways:
            text = f"The door {quote(overworld.name(door))} cannot be reached from the start."
            yield Mistake(text, (door,))


def _names(overworld: Overworld, tiles: Sequence[str], last: str = "and") -> str:
    names: Iterable[str] = (quote(overworld.name(tile)) for tile in tiles[:MOST_LISTED])
    more = [f"{len(tiles) - MOST_LISTED} more"] * (len(tiles) > MOST_LISTED)
    return listing([*names, *more], last)
