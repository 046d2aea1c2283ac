"""Which uploaded pictures a viewer may have. Their state has no others in it, but for the map's."""

from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple

from warptable.games.rpg.rules.maps.areas import Area
from warptable.games.rpg.rules.maps.grid import MapPicture
from warptable.games.rpg.rules.maps.lines import UNIT
from warptable.games.rpg.rules.maps.squares import Square
from warptable.games.rpg.rules.state import Campaign
from warptable.kit.pictures import Box, Cutout

TILE = 8
"""Squares a side. A move reveals part of a few tiles, and only those are fetched again."""


class Tile(NamedTuple):
    name: str
    """It differs whenever the pixels do, so a browser can keep it."""
    corner: Square
    cutout: Cutout


def picture_named(campaign: Campaign, name: str, *, is_gm: bool) -> Cutout | None:
    stage = campaign.stage
    looks = (each for f in stage.figures for each in (f.look.portrait, f.look.token))
    whole = {campaign.scene.picture, *looks}
    whole |= {scene.picture for scene in campaign.story.scenes} if campaign.story else set()
    if picture := stage.grid and stage.grid.picture:
        if is_gm or not stage.fog:
            whole.add(picture.id)
        elif tile := next((t for t in tiles(picture, stage.fog.seen) if t.name == name), None):
            return tile.cutout
    return Cutout(name) if name in whole else None


@lru_cache(maxsize=32)
def tiles(picture: MapPicture, seen: Area) -> list[Tile]:
    """The parts of a map's picture that the party has seen."""
    strips: dict[Square, list[tuple[int, int, int]]] = {}
    for y, first, last in seen.strips:
        for x in range(first - first % TILE, last + 1, TILE):
            strip = y, max(first, x), min(last, x + TILE - 1)
            strips.setdefault((x, y - y % TILE), []).append(strip)
    return [_tile(picture, corner, shown) for corner, shown in sorted(strips.items())]


def _tile(picture: MapPicture, corner: Square, strips: list[tuple[int, int, int]]) -> Tile:
    x, y = corner
    shown = tuple(_share(picture, first, row, last + 1, row + 1) for row, first, last in strips)
    name = blake2b(repr((picture, strips)).encode(), digest_size=12).hexdigest()
    box = _share(picture, x, y, x + TILE, y + TILE)
    return Tile(f"tile-{name}", corner, Cutout(picture.id, box, shown))


def _share(picture: MapPicture, left: int, top: int, right: int, bottom: int) -> Box:
    across = [(x * UNIT - picture.left) / picture.width for x in (left, right)]
    down = [(y * UNIT - picture.top) / picture.height for y in (top, bottom)]
    return across[0], down[0], across[1], down[1]
