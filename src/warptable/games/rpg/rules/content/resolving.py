"""Turning the ids that people wrote into those of a library, as a pack or a command comes in.

Past this point ids are compared exactly. One that means nothing is left for a refusal to quote.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from msgspec.structs import replace

from warptable.engine.ids import bare_id, exact_slug, find_id, slug
from warptable.games.rpg.rules.content.effects import Data
from warptable.games.rpg.rules.content.library import KINDS, Library, id_of
from warptable.games.rpg.rules.content.packs import Entry, Kind, Pack
from warptable.games.rpg.rules.content.references import with_each_id

D = TypeVar("D", bound=Data)
Named = TypeVar("Named", bound=Entry | Pack)
Spelling = Callable[[str], str]


def resolved(library: Library, data: D) -> D:
    """A command or an entry, with each id that it names as the library has it."""
    return with_each_id(data, library.resolve)


def resolved_pack(library: Library, pack: Pack, spell: Spelling = slug) -> Pack:
    """With the ids that it and its entries will have in this library, and its references too.

    `spell` makes an entry's id. Entries to which it would give the same one keep all their marks.
    """
    pack = _with_id(pack, _pack_id(library, pack))
    pack = _with_entries(pack, lambda kind: _identified(library, pack, kind, spell))
    larger = library.including(pack)
    return _with_entries(pack, lambda kind: (resolved(larger, e) for e in getattr(pack, kind)))


def _with_entries(pack: Pack, entries: Callable[[Kind], Iterator[Entry]]) -> Pack:
    changes: dict[str, Any] = {kind: tuple(entries(kind)) for kind in KINDS}
    return replace(pack, **changes)


def _pack_id(library: Library, pack: Pack) -> str:
    """A new version of a pack keeps the id of the one that it replaces."""
    wanted = slug(_written(pack))
    earlier = library.packs.get(find_id(wanted, library.packs) or "")
    if earlier and (slug(_written(earlier)) == wanted or _contents(earlier) & _contents(pack)):
        return id_of(earlier)
    return wanted


def _contents(pack: Pack) -> set[tuple[Kind, str]]:
    return {(kind, entry.name) for kind in KINDS for entry in getattr(pack, kind)}


def _identified(library: Library, pack: Pack, kind: Kind, spell: Spelling) -> Iterator[Entry]:
    """An entry keeps any id that it has here already, unless another is spelled that way."""
    entries: tuple[Entry, ...] = getattr(pack, kind)
    known = library.all(kind)
    others = {key for key, entry in known.items() if library.origin(entry) != id_of(pack)}
    spellings = {exact_slug(_written(entry)) for entry in entries if not entry.extends}
    namesakes: defaultdict[str, set[str]] = defaultdict(set)
    for spelling in spellings:
        namesakes[spell(spelling)].add(spelling)
    kept = {exact_slug(e.name): key for key, e in known.items() if key == bare_id(e.name)}
    given: list[str] = []
    for entry in entries:
        written = _written(entry)
        exact, usual = exact_slug(written), spell(written)
        if entry.extends:
            chosen = find_id(written, [*given, *sorted(others)]) or usual
        elif len(namesakes[usual]) > 1:
            chosen = exact
        elif exact in kept and (kept[exact] == usual or kept[exact] not in namesakes):
            chosen = kept[exact]
        else:
            chosen = exact if usual in others else usual
        given.append(chosen)
        yield _with_id(entry, chosen)


def _written(thing: Entry | Pack) -> str:
    return thing.id or thing.name


def _with_id(thing: Named, chosen: str) -> Named:
    """It is written in only where `id_of` would not give it."""
    return thing if id_of(thing) == chosen else replace(thing, id=chosen)
