"""What a player may know of a campaign's own packs."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from warptable.games.rpg.rules.characters.sheet import parts_of
from warptable.games.rpg.rules.content.library import KINDS, Library, id_of
from warptable.games.rpg.rules.content.packs import CORE, EXTRAS, Ability, Entry, Item, Kind, Pack
from warptable.games.rpg.rules.content.references import Reference, references
from warptable.games.rpg.rules.state import Campaign

SECRET_UNTIL_MET: tuple[Kind, ...] = ("creatures", "items", "abilities", "statuses")


def known_packs(library: Library, seen: Campaign) -> tuple[Pack, ...]:
    """With only what could be chosen or bought, or is part of the state that they see."""
    return _with_only(library, frozenset(_in_view(seen)))


def _in_view(seen: Campaign) -> Iterator[Reference]:
    for figure in seen.stage.figures:
        yield from parts_of(figure.character)
        for condition in figure.conditions:
            yield "statuses", condition.status.id
            yield from references(condition.status)
    for idea in seen.ideas:
        yield from references(idea.ability)
    yield from (("items", item) for trade in seen.trades for item in (trade.item, trade.for_item))


@lru_cache(maxsize=64)
def _with_only(library: Library, in_view: frozenset[Reference]) -> tuple[Pack, ...]:
    every = ((kind, entry) for kind in KINDS for entry in library.all(kind).values())
    waiting = [*in_view, *((k, e.id) for k, e in every if _is_public(library, k, e))]
    known: set[Reference] = set()
    while waiting:
        kind, wanted = part = waiting.pop()
        if part not in known and (entry := library.all(kind).get(wanted or "")):
            known.add(part)
            waiting += references(entry)
    packs = []
    for key, pack in library.packs.items():
        kept = {k: tuple(e for e in getattr(pack, k) if (k, id_of(e)) in known) for k in KINDS}
        if key not in (CORE, EXTRAS) and any(kept.values()):
            packs.append(replace(pack, **kept))
    return tuple(packs)


def _is_public(library: Library, kind: Kind, entry: Entry) -> bool:
    is_on_offer = (isinstance(entry, Item) and entry.price is not None) or (
        isinstance(entry, Ability) and (entry.xp is not None or entry.everyone)
    )
    is_built_in = not library.is_homebrew(entry) and kind != "creatures"
    has_options = any(effect.options for effect in entry.effects)  # Others' effects may name them.
    return kind not in SECRET_UNTIL_MET or is_on_offer or is_built_in or has_options
