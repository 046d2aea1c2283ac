"""The map as the video game has it, read from map.toml."""

from typing import Literal

import msgspec
from msgspec import Struct

from warptable.games.world.rules import DATA


class RuledExit(Struct, frozen=True):
    to: str
    rule: int


class Tile(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    region: str
    kind: Literal[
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
    normal: str | None = None
    secret: str | None = None
    ruled: RuledExit | None = None

    @property
    def is_free(self) -> bool:
        """Rule 6: pipes and star warps use no step."""
        return self.kind in ("pipe", "star")

    @property
    def is_dead_end(self) -> bool:
        return self.kind in ("switch-palace", "secret-area")


class _Overworld(Struct, frozen=True):
    start: str
    tiles: dict[str, Tile]


_OVERWORLD = msgspec.toml.decode((DATA / "map.toml").read_bytes(), type=_Overworld)

START = _OVERWORLD.start
TILES = _OVERWORLD.tiles
