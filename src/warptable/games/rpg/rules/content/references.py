"""The ids by which one entry names others."""

from collections.abc import Iterator

from warptable.games.rpg.rules.content.packs import Entry, Kind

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

Reference = tuple[Kind, str | None]


def references(entry: Entry) -> Iterator[Reference]:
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
