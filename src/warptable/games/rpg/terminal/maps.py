"""A map's file, in a terminal."""

import json
import re
from pathlib import Path

from msgspec.structs import replace

from warptable.engine.errors import WarptableError
from warptable.engine.lenient import read_as
from warptable.engine.wording import count, quote
from warptable.games.rpg.file_kinds import read_map_file
from warptable.games.rpg.rules.commands.maps import LoadMap
from warptable.games.rpg.rules.maps.grid import Grid
from warptable.games.rpg.rules.maps.squares import Square
from warptable.games.rpg.rules.maps.walking import Ground
from warptable.kit.console import say
from warptable.kit.files import naming, read_bytes
from warptable.kit.pictures import LARGEST_UPLOAD


def grid_from(path: Path, doors: str | None) -> Grid:
    with naming(path):
        grid = read_as(LoadMap, read_map_file(read_bytes(path, LARGEST_UPLOAD)).as_fields()).grid()
    if doors is None:
        return grid
    return replace(grid, doors=tuple(replace(door, is_open=doors == "open") for door in grid.doors))


def show(grid: Grid, start: str | None, *, as_json: bool) -> None:
    starts = [] if start is None else [_square(grid, start)]
    reached = Ground(grid, ()).steps_from(starts)
    if as_json:
        size = {"width": grid.width, "height": grid.height, "doors": len(grid.doors)}
        say(json.dumps({**size, "reachable": sorted(reached)}))
        return
    say(f"{grid.width} squares by {grid.height}, with {count(len(grid.doors), 'door')}.")
    if reached:
        say(f"A walker from @ gets to {count(len(reached), 'square')}, marked with dots.")
        marks = dict.fromkeys(reached, ".") | dict.fromkeys(starts, "@")
        for y in range(grid.height):
            say("".join(marks.get((x, y), "#") for x in range(grid.width)))


def _square(grid: Grid, typed: str) -> Square:
    if not (found := re.fullmatch(r"\W*?(-?[0-9]{1,9})[ ,]+(-?[0-9]{1,9})\W*", typed)):
        raise WarptableError(f"--from takes a column and a row, as in 15,8, not {quote(typed)}.")
    square = int(found[1]), int(found[2])
    if square not in grid:
        raise WarptableError(
            f"{typed} is off the map, which runs from 0,0 to {grid.width - 1},{grid.height - 1}."
        )
    if square in grid.sight.solid:
        raise WarptableError(f"A wall or a shut door runs through the middle of {typed}.")
    return square
