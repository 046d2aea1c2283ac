"""From a pasted list to a map's fields, which are then checked like any other map's."""

import re
from collections.abc import Sequence
from typing import Any

from warptable.engine.errors import SetupError
from warptable.engine.wording import quote
from warptable.games.world.rules.lists.columns import read_columns
from warptable.games.world.rules.lists.entries import Entry, without_numbering
from warptable.games.world.rules.lists.markers import with_plain_markers
from warptable.games.world.rules.lists.outline import read_outline
from warptable.games.world.rules.maps import LONGEST_NAME, MOST_LEVELS

UNTITLED = "My hack"
LONGEST_LIST, MOST_LINES, LONGEST_LINE = 60_000, 1000, 8000

_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\u00ad"))
_TOML_OR_JSON = re.compile(
    r"\A\s*(?:\{|//|\[\s*\{)|^[ \t]*(?:\[\[levels\]\]|[a-z_]+[ \t]*=[ \t]*[\"'“\[{])|^name ?=",
    re.IGNORECASE | re.MULTILINE,
)


def is_a_list(text: str) -> bool:
    """Anything is, unless it was meant as TOML or JSON."""
    return not _TOML_OR_JSON.search(text[:LONGEST_LIST].replace("\u00a0", " "))


def read_list(text: str) -> dict[str, Any]:
    lines = text[:LONGEST_LIST].strip().splitlines() or [""]
    if len(text) > LONGEST_LIST or len(lines) > MOST_LINES or max(map(len, lines)) > LONGEST_LINE:
        raise SetupError(f"That is too long for a list of levels. A map has {MOST_LEVELS} at most.")
    text = text.translate(_INVISIBLE).replace("\u00a0", " ").replace("\u3000", " ")
    if bracketed := re.fullmatch(r"\s*\[(\s*[\"'].*)\]\s*", text, re.DOTALL):
        text = bracketed[1]
    lines = with_plain_markers([line.rstrip() for line in text.splitlines()])
    table = read_columns([line for line in lines if line])
    title, entries = read_outline(lines) if table is None else ("", table)
    entries = _in_worlds(without_numbering(entries))
    if not entries:
        raise SetupError("There are no levels in that. Give their names, one to a line.")
    if len(entries) > MOST_LEVELS:
        raise SetupError(f"That is {len(entries)} levels, and a map has {MOST_LEVELS} at most.")
    for name in (title, *(name for each in entries for name in (each.name, each.region))):
        if len(name) > LONGEST_NAME:
            raise SetupError(
                f"{quote(name)} is too long for a name, which has {LONGEST_NAME} characters at "
                "most. Shorten it, or leave it out if it is not a level."
            )
    spellings = {each.region.casefold(): each.region for each in reversed(entries)}
    entries = [each._replace(region=spellings[each.region.casefold()]) for each in entries]
    regions = ["", *(each.region for each in entries)]
    levels = [_level(each, before) for each, before in zip(entries, regions, strict=False)]
    return {"name": title or UNTITLED, "levels": levels}


def _in_worlds(entries: Sequence[Entry]) -> list[Entry]:
    """With no headings, names such as "2-1 Dunes" say which world they are in."""
    found = [
        re.match(r"(?:world |w)?(\d{1,2})(?:[-–]\w|\.\d+\b)", e.name, re.IGNORECASE)
        for e in entries
    ]
    if any(each.region for each in entries) or 2 * sum(map(bool, found)) <= len(entries):
        return list(entries)
    placed, region = [], ""
    for each, world in zip(entries, found, strict=True):
        region = f"World {world[1]}" if world else region
        placed.append(each._replace(region=region))
    return placed


def _level(entry: Entry, region_before: str) -> str | dict[str, str]:
    more = {"region": entry.region * (entry.region != region_before), "number": entry.number}
    given = {field: value for field, value in more.items() if value}
    return {"name": entry.name, **given} if given else entry.name
