"""How characters', packs', adventures' and maps' files are told from others."""

from collections.abc import Mapping
from typing import Any

from warptable.games.rpg.rules.content.library import KINDS
from warptable.games.rpg.rules.maps.universal_vtt import UniversalVtt
from warptable.kit.file_kinds import FileKind
from warptable.kit.pictures import LARGEST_UPLOAD
from warptable.kit.wrong_files import read_json_file


def _is_a_character(fields: Mapping[str, Any]) -> bool:
    has_an_origin = any(isinstance(fields.get(f), str) for f in ("race", "hometown", "creature"))
    return has_an_origin or any(field in fields for field in ("points", "rolls", "stats", "xp"))


def _is_a_pack(fields: Mapping[str, Any]) -> bool:
    """A character has perks and items too, but only a pack defines them, each with a name."""
    lists = (fields.get(kind) for kind in KINDS)
    entries = (entry for each in lists for entry in (each if isinstance(each, list) else [each]))
    return any(isinstance(e, Mapping) and "name" in map(str.lower, map(str, e)) for e in entries)


CHARACTER = FileKind(
    "a Mario World character",
    'Import it as a character under "Characters and packs" on the home page, '
    "or show it with `warptable rpg sheet FILE`.",
    shape=_is_a_character,
    taken_by=("character", "party", "enemy"),
)
PACK = FileKind(
    "a Mario World pack",
    'Add it as a pack under "Characters and packs" on the home page, give it as `--pack FILE`, '
    "or check it with `warptable rpg check FILE`.",
    shape=_is_a_pack,
    taken_by=("pack",),
)
ADVENTURE = FileKind(
    "a Mario World adventure",
    "Open it under Adventure on the GM's screen, or check it with `warptable rpg check FILE`.",
    shape=lambda fields: "scenes" in fields,
    taken_by=("story",),
)
MAP = FileKind(
    "a Universal VTT map",
    "Drop it on the GM's screen of a Mario World table, or try it with `warptable rpg map FILE`.",
    signature=rb'\s*\{.{0,2000}?"map_size"',
    shape=lambda fields: "resolution" in fields,
    taken_by=("map",),
)


def read_map_file(saved: bytes) -> UniversalVtt:
    return UniversalVtt.read(read_json_file(saved, MAP, LARGEST_UPLOAD))
