"""The drawing of the select screen: where tiles, the path and pawns go."""

import textwrap
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import ceil, sqrt

import msgspec
from msgspec import Struct

from warptable.games.smash.rules import DATA
from warptable.games.smash.rules.options import Options
from warptable.games.smash.rules.screen import MII, MIIS, RANDOM, Tile
from warptable.games.smash.rules.settings import Settings
from warptable.kit.cues import Point
from warptable.kit.drawing import PAWN_RADIUS

WIDTH, HEIGHT, GUTTER, MARGIN = 144, 106, 12, 30
LETTERS_A_LINE = 10
PAWNS_A_ROW = 4
PAWN_WIDTH, PAWN_HEIGHT = 46, 44
"""How far apart pawns stand, at a scale of 1."""
NAME_DEPTHS = {1: 33, 2: 57}
"""From the top of a tile to the foot of its name, by the name's number of lines."""
CROWD_SCALES = {1: 0.82, 2: 0.66}
"""The size at which two rows of pawns fit under such a name."""
COLUMNS_TO_A_ROW = 2
"""The shape of a shuffled board, which has no screen to follow."""


class _Series(Struct):
    colour: str
    fighters: list[str]


_SERIES = msgspec.toml.decode((DATA / "series.toml").read_bytes(), type=dict[str, _Series])
COLOURS = {name: series.colour for series in _SERIES.values() for name in series.fighters}
MOD_COLOUR = "#e6e0f5"


class Layout:
    size = WIDTH, HEIGHT

    def __init__(self, settings: Settings, options: Options) -> None:
        self._vertical = options.direction == "vertical"
        self.tiles = _grid(settings.track, self._vertical) if options.shuffle else settings.screen
        tile_of = {name: tile for tile in self.tiles for name in tile.fighters or [RANDOM]}
        self._track = [tile_of[name] for name in settings.track]
        self.width = _corner(Tile("", 0, max(t.column for t in self.tiles)))[0] + WIDTH + MARGIN
        self.height = _corner(Tile("", max(t.row for t in self.tiles), 0))[1] + HEIGHT + MARGIN

    def corner(self, tile: Tile) -> Point:
        return _corner(tile)

    def tile_at(self, space: int) -> Tile:
        return self._track[space]

    def shuffled_tiles(self, fighters: Sequence[str]) -> Iterator[Tile]:
        """The first spaces' tiles, under the names that a shuffle has drawn for them."""
        for name, tile in zip(fighters, self._track, strict=False):
            yield Tile(name, tile.row, tile.column)

    def colour(self, tile: Tile) -> str:
        return COLOURS.get(MII if tile.name in MIIS else tile.name, MOD_COLOUR)

    def lines(self, tile: Tile) -> list[str]:
        """Its name on two lines at most. The template squeezes one that is still too long."""
        if len(spaces := self.spaces(tile)) > 1:
            return [f"{tile.name} ×{len(spaces)}"]
        first, *rest = textwrap.wrap(
            tile.name.replace("/", "/ "), LETTERS_A_LINE, break_long_words=False
        )
        return [first, " ".join(rest)] if rest else [first]

    def is_too_wide(self, line: str) -> bool:
        return sum(0.5 if letter in " .fijlrt" else 1 for letter in line) > LETTERS_A_LINE - 1.2

    def spaces(self, tile: Tile) -> list[int]:
        """None, if it is stepped over."""
        return [space for space, on in enumerate(self._track) if on == tile]

    def centre(self, space: int) -> Point:
        """Where a lone pawn stands: under the name."""
        x, y = _corner(self._track[space])
        return x + WIDTH / 2, y + HEIGHT - 25

    def pawns(self, spaces: list[int], track: Sequence[str]) -> list[tuple[Point, float]]:
        """A place and a size for each seat's pawn. `track` has the names, after any shuffle."""
        tiles = [self._track[space] for space in spaces]
        placed: list[tuple[Point, float]] = []
        for seat, (space, tile) in enumerate(zip(spaces, tiles, strict=True)):
            crowd = tiles.count(tile)
            row, column = divmod(tiles[:seat].count(tile), PAWNS_A_ROW)
            beside = min(crowd - row * PAWNS_A_ROW, PAWNS_A_ROW)
            scale = 1.2 if crowd < 3 else 0.86
            x, y = self.centre(space)
            if crowd > PAWNS_A_ROW:
                lines = len(self.lines(Tile(track[space], tile.row, tile.column)))
                scale = CROWD_SCALES[lines]
                below_name = _corner(tile)[1] + NAME_DEPTHS[lines]
                y = below_name + ceil((PAWN_RADIUS + row * PAWN_HEIGHT) * scale)
            placed.append(((round(x + (column - (beside - 1) / 2) * PAWN_WIDTH * scale), y), scale))
        return placed

    def path(self) -> str:
        """Through the tiles in turn, and back along a gutter where a row or column ends."""
        points = [_middle(self._track[0])]
        for start, end in pairwise(self._track):
            points += self._way(_middle(start), _middle(end))
        return "M" + " ".join(f"{x:g} {y:g}" for x, y in points)

    def _way(self, start: Point, end: Point) -> list[Point]:
        (along, across), (to_along, to_across) = self._turned(start), self._turned(end)
        if across == to_across and along <= to_along:
            return [end]
        half_along, half_across = self._turned(((WIDTH + GUTTER) / 2, (HEIGHT + GUTTER) / 2))
        out, back, gutter = along + half_along, to_along - half_along, to_across - half_across
        corners = [(out, across), (out, gutter), (back, gutter), (back, to_across)]
        return [*map(self._turned, corners), end]

    def _turned(self, point: Point) -> Point:
        """Between x and y, and along and across the direction of travel."""
        return (point[1], point[0]) if self._vertical else point


def _grid(track: Sequence[str], is_vertical: bool) -> tuple[Tile, ...]:
    """A tile for each space, in the order of travel."""
    columns = ceil(sqrt(len(track) * COLUMNS_TO_A_ROW))
    rows = ceil(len(track) / columns)
    return tuple(
        Tile(name, *(divmod(space, rows)[::-1] if is_vertical else divmod(space, columns)))
        for space, name in enumerate(track)
    )


def _corner(tile: Tile) -> Point:
    return MARGIN + tile.column * (WIDTH + GUTTER), MARGIN + tile.row * (HEIGHT + GUTTER)


def _middle(tile: Tile) -> Point:
    x, y = _corner(tile)
    return x + WIDTH / 2, y + HEIGHT / 2
