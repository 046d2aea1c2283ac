"""The ids by which entries and commands name entries."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from msgspec.structs import replace

from warptable.games.rpg.rules.content.effects import Data, Effect, Usage
from warptable.games.rpg.rules.content.packs import Entry, Kind, Requirements

SINGULAR: dict[Kind, str] = {
    "tags": "tag",
    "races": "race",
    "classes": "class",
    "hometowns": "hometown",
    "perks": "perk",
    "flaws": "flaw",
    "abilities": "ability",
    "statuses": "status",
    "items": "item",
    "creatures": "creature",
}

ID_FIELDS: dict[str, tuple[Kind, ...]] = {
    **dict.fromkeys(("tags", "implies", "wields", "trait", "forbid"), ("tags",)),
    **dict.fromkeys(("when", "climate", "toggle"), ("tags",)),
    **dict.fromkeys(("perk", "bonus_perks"), ("perks",)),
    **dict.fromkeys(("ability", "grant", "lend"), ("abilities",)),
    **dict.fromkeys(("status", "own_status"), ("statuses",)),
    **dict.fromkeys(("item", "for_item", "kit", "take"), ("items",)),
    **dict.fromkeys(("creature", "follower"), ("creatures",)),
    "race": ("races",),
    "career": ("classes",),
    "hometown": ("hometowns",),
    "bought": ("perks", "abilities"),
    "choose": (),
    "choices": (),
}
"""The fields of entries and commands that hold ids, and the kinds of entry that each may name."""

D = TypeVar("D", bound=Data)
Rename = Callable[[tuple[Kind, ...], str], str]
Reference = tuple[Kind, str | None]


def with_each_id(data: D, rename: Rename) -> D:
    """An entry or a command, with `rename` applied to every id that it names."""
    changes = {}
    for field in data.__struct_fields__:
        value = getattr(data, field)
        if value and (renamed := _renamed(field, value, rename)) != value:
            changes[field] = renamed
    return replace(data, **changes) if changes else data


def _renamed(field: str, value: Any, rename: Rename) -> Any:
    match value:
        case Effect() | Usage() | Requirements():
            return with_each_id(value, rename)
        case tuple():
            return tuple(_renamed(field, each, rename) for each in value)
        case dict() if field in ID_FIELDS:
            return {rename(ID_FIELDS[field], key): each for key, each in value.items()}
        case str() if field in ID_FIELDS:
            return rename(ID_FIELDS[field], value)
    return value


def references(entry: Entry) -> Iterator[Reference]:
    """The ids that must exist for an entry to be right."""
    lists: dict[str, Kind] = {
        "tags": "tags",
        "implies": "tags",
        "kit": "items",
        "bonus_perks": "perks",
    }
    for field, kind in lists.items():
        yield from ((kind, wanted) for wanted in getattr(entry, field, ()))
    if needs := getattr(entry, "requires", None):
        yield "races", needs.race
        yield "hometowns", needs.hometown
        yield "classes", needs.career
    if use := getattr(entry, "use", None):
        yield "statuses", use.status
        yield "statuses", use.own_status
        yield "tags", use.wields
    for effect in entry.effects:
        yield "abilities", effect.grant or effect.lend
        yield "tags", effect.trait
        yield "creatures", effect.follower
