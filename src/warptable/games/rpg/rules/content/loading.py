"""Adding people's packs to the built-in ones, and refusing those that are wrong."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache

from msgspec.structs import replace

from warptable.engine.errors import ProblemsError
from warptable.engine.ids import slug
from warptable.engine.lenient import must_not_be_newer, read_leniently
from warptable.engine.wording import quote
from warptable.games.rpg.rules.content import packs
from warptable.games.rpg.rules.content.library import KINDS, Library, id_of
from warptable.games.rpg.rules.content.packs import (
    CORE,
    EXTRAS,
    MOST_ENTRIES,
    Entry,
    Kind,
    Pack,
    built_in,
)
from warptable.games.rpg.rules.content.resolving import resolved_pack
from warptable.games.rpg.rules.content.validation import problems_in


@lru_cache(maxsize=64)
def library_of(homebrew: tuple[Pack, ...] = (), extras: bool = True) -> Library:
    """Each pack loads after those that it needs. If one of those has gone, it is left out."""
    if not homebrew:
        return Library(map(built_in, (CORE, EXTRAS) if extras else (CORE,)))
    library, before = library_of((), extras), None
    while library is not before:
        before = library
        for pack in homebrew:
            if id_of(pack) not in library.packs:
                with suppress(ProblemsError):
                    library = with_pack(library, pack)
    return library


def with_pack(library: Library, pack: Pack) -> Library:
    """It takes the place of any earlier version of itself."""
    if id_of(pack) in (CORE, EXTRAS, ""):
        raise ProblemsError([f"A pack of your own cannot be called {quote(pack.name)}."])
    larger = library.including(pack)
    if problems := [*larger.clashes, *_wrong_entries(larger, pack)]:
        raise ProblemsError(problems)
    return larger


def with_entries(pack: Pack, entries: Mapping[Kind, Iterable[Entry]]) -> Pack:
    """The pack with these too. Each takes the place of one that has its id."""
    for kind, some in entries.items():
        kept = {(id_of(each), each.extends): each for each in getattr(pack, kind)}
        kept |= {(each.id or slug(each.name), each.extends): each for each in some}
        if len(kept) > MOST_ENTRIES:
            raise ProblemsError([f"{pack.name} would have over {MOST_ENTRIES} {kind}."])
        pack = replace(pack, **{kind: tuple(kept.values())})
    return pack


def read_pack(library: Library, data: object) -> Pack:
    """Someone's pack, with all that is wrong with it listed together."""
    must_not_be_newer(data, packs.FORMAT, "pack")
    pack, problems = read_leniently(Pack, data)
    try:
        if pack is not None:
            pack = resolved_pack(library, pack)
            with_pack(library, pack)
    except ProblemsError as error:
        # A field that could not be read would be reported a second time, as missing.
        places = {problem.partition(":")[0].partition(", ")[0] for problem in problems}
        problems += [each for each in error.problems if each.partition(":")[0] not in places]
    if pack is None or problems:
        raise ProblemsError(problems)
    return pack


def _wrong_entries(library: Library, pack: Pack) -> Iterator[str]:
    for kind in KINDS:
        for entry in getattr(pack, kind):
            for problem in problems_in(library, replace(entry, id=id_of(entry))):
                yield f"In {kind} {quote(entry.name)}: {problem[0].lower()}{problem[1:]}"
