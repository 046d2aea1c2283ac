"""The race's one kind of file."""

from typing import Any

from warptable.games.world.rules.lists.reading import is_a_list, read_list
from warptable.kit.file_kinds import FileKind


def _from_a_list(text: str) -> dict[str, Any] | None:
    return read_list(text) if is_a_list(text) else None


MAP = FileKind(
    "a map for The World Race",
    "Load it when you set that game up, or with `warptable play world --map FILE`.",
    shape=lambda fields: "levels" in fields,
    from_plain_text=_from_a_list,
    taken_by=("map",),
)
