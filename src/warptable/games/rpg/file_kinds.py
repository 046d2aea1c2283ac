"""How a character's file and a pack's are told from others."""

from collections.abc import Mapping
from typing import Any

from warptable.games.rpg.rules.content.library import KINDS
from warptable.kit.file_kinds import FileKind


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
