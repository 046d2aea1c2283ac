"""A map with its blanks filled in: every tile has an id, a kind, a region and its exits."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache, lru_cache
from itertools import count, pairwise

import msgspec
from msgspec import Struct

from warptable.engine.errors import ProblemsError
from warptable.engine.ids import LONGEST_ID, as_id, slug
from warptable.engine.names import matching
from warptable.engine.wording import quote, suggestion
from warptable.games.world.rules import DATA
from warptable.games.world.rules.maps import Kind, Level, Map, console_number, read_map

BUILT_IN = "super-mario-world"
PLAYED = ("level", "castle", "fortress", "ghost-house")
FREE, DEAD_ENDS = ("pipe", "star"), ("switch-palace", "secret-area")


class Tile(Struct, frozen=True):
    name: str
    region: str
    kind: Kind
    normal: str | None = None
    secret: str | None = None
    number: int | None = None
    """What the console's memory holds while this level is played."""
    exits_swapped: bool = False
    """The console counts the secret exit as the first, and the normal one as the second."""

    @property
    def is_free(self) -> bool:
        """Rule 6: pipes and star warps use no step."""
        return self.kind in FREE

    @property
    def is_dead_end(self) -> bool:
        return self.kind in DEAD_ENDS

    @property
    def is_in_star_world(self) -> bool:
        return slug(self.region) == "star-world"

    @property
    def exits(self) -> list[str]:
        return [to for to in (self.normal, self.secret) if to]


class Overworld:
    """Get one from `overworld_of`. It may still have `mistakes`, as it does in the editor."""

    def __init__(self, written: Map) -> None:
        self.map = written
        levels = [Level(each) if isinstance(each, str) else each for each in written.levels]
        self.levels = dict(zip(ids_for(levels), levels, strict=True))
        """As they were written, by id. A start that the map does not list is not among them."""
        self._problems = list(_repeated_ids(levels))
        self.tiles = dict(self._tiles())
        self.start = self._find(written.start, "The start is") or self._add_a_start()
        if self._problems:
            raise ProblemsError(self._problems)

    @property
    def doors(self) -> list[str]:
        return [tile_id for tile_id, tile in self.tiles.items() if tile.kind == "door"]

    def name(self, tile: str) -> str:
        return self.tiles[tile].name

    def _tiles(self) -> Iterator[tuple[str, Tile]]:
        """Rule 21: a level leads to the next in the list, and the last is the door."""
        region, onward = "", [i for i, level in self.levels.items() if level.kind not in DEAD_ENDS]
        following = dict(pairwise(onward))
        has_a_door = any(level.kind == "door" for level in self.levels.values())
        for tile_id, level in self.levels.items():
            is_the_end = tile_id not in following and not (level.normal or level.secret)
            can_be_the_door = level.kind is None or (level.kind in PLAYED and not has_a_door)
            kind: Kind = "door" if is_the_end and can_be_the_door else level.kind or "level"
            region = region if level.region is None else level.region
            normal, secret = (
                self._find(to, f"The {which} exit of {quote(level.name)} leads to")
                for which, to in (("normal", level.normal), ("secret", level.secret))
            )
            if not level.normal and kind != "door":
                normal = following.get(tile_id)
            number, swapped = self._number(level), level.exits_swapped
            yield tile_id, Tile(level.name, region, kind, normal, secret, number, swapped)

    def _find(self, written: str, what: str) -> str | None:
        """The tile that a name or an id stands for."""
        if not written or written in self.levels:
            return written or None
        if len(self._problems) > ProblemsError.MOST_LISTED:  # Guessing what was meant is slow.
            raise ProblemsError(self._problems)
        names = matching(written, {level.name: None for level in self.levels.values()})
        found = [tile_id for tile_id, level in self.levels.items() if level.name in names]
        if len(found) > 1:
            self._problems.append(
                f"{what} {quote(written)}, but {len(found)} levels have that name. "
                "Rename one, or give it an id and use that."
            )
        elif found or as_id(written) in self.levels:
            return found[0] if found else as_id(written)
        else:
            hint = suggestion(written, [level.name for level in self.levels.values()])
            self._problems.append(f"{what} {quote(written)}, which is not on the map. {hint}")
        return None

    def _number(self, level: Level) -> int | None:
        number = console_number(level.number)
        if level.number and number is None:
            self._problems.append(
                f"{quote(level.name)} cannot have the number {quote(level.number)}. Levels on an "
                "overworld go from 000 to 024 and 101 to 13B in Lunar Magic, or 00 to 5F in memory."
            )
        return number

    def _add_a_start(self) -> str:
        start = unused_id("start", self.tiles)
        first = next((i for i, tile in self.tiles.items() if not tile.is_dead_end), None)
        region = self.tiles[first].region if first else ""
        self.tiles = {start: Tile("Start", region, "house", first), **self.tiles}
        return start


@lru_cache(maxsize=64)
def overworld_of(option: str | Map) -> Overworld:
    """The overworld for a value of the option `map`."""
    return Overworld(built_in_map() if isinstance(option, str) else option)


@cache
def built_in_map() -> Map:
    return read_map(msgspec.toml.decode((DATA / "map.toml").read_bytes()))


def ids_for(levels: Sequence[Level]) -> list[str]:
    """Each level's own id, or else one from its name. Namesakes are numbered."""
    ids, taken = [], {level.id for level in levels if level.id}
    for level in levels:
        ids.append(level.id or unused_id(slug(level.name) or "level", taken))
        taken.add(ids[-1])
    return ids


def unused_id(wanted: str, taken: Collection[str]) -> str:
    numbered = (f"{wanted[: LONGEST_ID - 4].rstrip('-')}-{n}" for n in count(2))
    return wanted if wanted not in taken else next(each for each in numbered if each not in taken)


def _repeated_ids(levels: Sequence[Level]) -> Iterator[str]:
    ids = [level.id for level in levels if level.id]
    return (f"Two levels have the id {quote(each)}." for each in ids if ids.count(each) > 1)
