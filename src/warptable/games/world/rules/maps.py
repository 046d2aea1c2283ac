"""A map as people write it. Only its name and its levels' names are required."""

import re
from collections.abc import Iterator, Mapping
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from warptable.engine.errors import ProblemsError
from warptable.engine.ids import bare_letters
from warptable.engine.lenient import ONE_LINE, Id, must_not_be_newer, read_leniently
from warptable.engine.wording import quote

FORMAT = 1
MOST_LEVELS, MOST_REGIONS, LONGEST_NAME, FURTHEST = 200, 40, 60, 5000
LAST_ON_THE_MAIN_MAP, FIRST_ON_A_SUBMAP, LAST_ON_A_SUBMAP = 0x24, 0x101, 0x13B

Name = Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME), ONE_LINE]
Words = Annotated[str, Meta(max_length=LONGEST_NAME), ONE_LINE]
Position = Annotated[
    tuple[Annotated[int, Meta(ge=-FURTHEST, le=FURTHEST)], ...], Meta(min_length=2, max_length=2)
]
Positions = Annotated[tuple[Position, ...], Meta(max_length=100)]

Kind: TypeAlias = Literal[
    "level",
    "castle",
    "fortress",
    "ghost-house",
    "door",
    "house",
    "switch-palace",
    "secret-area",
    "pipe",
    "star",
]
Icon: TypeAlias = Literal["level", "castle", "fortress", "ghost-house", "ship", "switch-palace"]
Side: TypeAlias = Literal["below", "above", "left", "right"]
Theme: TypeAlias = Literal[
    "island", "sand", "cave", "forest", "ice", "chocolate", "plains", "night", "highland", "valley"
]


class Level(Struct, frozen=True, omit_defaults=True):
    """One tile, which may also be a pipe or the like. The rules read nothing from `at` on."""

    name: Name
    id: Id | None = None
    region: Words | None = None
    """Left out, it is the region of the level before."""
    kind: Kind | None = None
    normal: Words = ""
    """The name or id of what its normal exit leads to. Left out, it is the next in the list."""
    secret: Words = ""
    number: Words = ""
    """The console's number for it, in hexadecimal."""
    exits_swapped: bool = False
    """The console counts its secret exit as the first."""
    at: Position | None = None
    label: Words | None = None
    side: Side | None = None
    icon: Icon | None = None
    mark: Annotated[str, Meta(max_length=3), ONE_LINE] | None = None


class Region(Struct, frozen=True, omit_defaults=True):
    """How a region is drawn. One with no name is only a piece of land."""

    name: Words = ""
    theme: Theme | None = None
    sign: Position | None = None
    outline: Positions = ()


class Scenery(Struct, frozen=True, omit_defaults=True):
    keep: Positions = ()
    hill: Positions = ()
    tree: Positions = ()
    bush: Positions = ()
    crystal: Positions = ()
    rock: Positions = ()
    lava: Positions = ()
    peak: Positions = ()
    twinkle: Positions = ()
    wave: Positions = ()


class Map(Struct, frozen=True, omit_defaults=True):
    name: Name
    levels: Annotated[tuple[Name | Level, ...], Meta(min_length=1, max_length=MOST_LEVELS)]
    format: Annotated[int, Meta(ge=1, le=FORMAT)] = 1
    start: Words = ""
    """The level that pawns begin on. Left out, they begin before the first."""
    boss: Words = ""
    regions: Annotated[tuple[Region, ...], Meta(max_length=MOST_REGIONS)] = ()
    size: Position | None = None
    bridges: Annotated[
        tuple[Annotated[tuple[Position, ...], Meta(min_length=2, max_length=2)], ...],
        Meta(max_length=100),
    ] = ()
    scenery: Scenery | None = None


def read_map(data: object) -> Map:
    """A map of the right shape. Whether it can be played is for `mistakes` to say."""
    must_not_be_newer(data, FORMAT, "map")
    read, problems = read_leniently(Map, data)
    if read:
        problems += _unquoted_numbers(data)
    if read is None or problems:
        raise ProblemsError(problems)
    return read


def console_number(written: str) -> int | None:
    """What the console's memory holds for a level, from that number or from Lunar Magic's.

    The two agree up to 24. Lunar Magic then goes on from 101, and the console from 25.
    """
    if not (digits := re.fullmatch(r"(?:0x|\$|#)?([0-9a-f]{1,3})h?", written.lower())):
        return None
    number, gap = int(digits[1], 16), FIRST_ON_A_SUBMAP - LAST_ON_THE_MAIN_MAP - 1
    if FIRST_ON_A_SUBMAP <= number <= LAST_ON_A_SUBMAP:
        return number - gap
    return number if number <= LAST_ON_A_SUBMAP - gap else None


def _unquoted_numbers(data: object) -> Iterator[str]:
    """Once TOML has read 0x29 and 41, nobody can tell which was written."""
    levels = _field(data, "levels")
    for level in levels if isinstance(levels, list | tuple) else [levels]:
        if type(_field(level, "number")) is int:
            yield (
                f"The number of {quote(_field(level, 'name'))} is hexadecimal, so it needs quotes "
                'round it, as in number = "105".'
            )


def _field(data: object, name: str) -> object:
    fields = data.items() if isinstance(data, Mapping) else ()
    return next((value for key, value in fields if bare_letters(str(key)) == name), None)
