"""The console's numbers for a map's levels: those that the map gives, and those learned in play."""

from collections.abc import Mapping

import msgspec
import tomli_w
from msgspec.structs import replace

from warptable.games.world.rules.maps import FIRST_ON_A_SUBMAP, LAST_ON_THE_MAIN_MAP, console_number
from warptable.games.world.rules.overworld import Overworld


def known_numbers(overworld: Overworld, learned: Mapping[str, int]) -> dict[str, int]:
    """By tile."""
    given = {key: tile.number for key, tile in overworld.tiles.items() if tile.number is not None}
    return {tile: number for tile, number in learned.items() if tile in overworld.tiles} | given


def in_lunar_magic(number: int) -> str:
    """As the editor that hacks are made in shows it."""
    past_the_main_map = number - LAST_ON_THE_MAIN_MAP - 1
    return f"{number if past_the_main_map < 0 else FIRST_ON_A_SUBMAP + past_the_main_map:03X}"


def map_with_numbers(overworld: Overworld, learned: Mapping[str, int]) -> str:
    """The map's file, with what has been learned written into it."""
    written = {tile: in_lunar_magic(number) for tile, number in learned.items()}
    usable = {tile: text for tile, text in written.items() if console_number(text) is not None}
    levels = tuple(
        replace(level, number=usable.get(tile, level.number))
        for tile, level in overworld.levels.items()
    )
    return tomli_w.dumps(msgspec.to_builtins(replace(overworld.map, levels=levels)))
