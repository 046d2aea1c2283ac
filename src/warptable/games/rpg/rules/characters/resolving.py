"""Turning the ids in a character's file into those of a library."""

from msgspec.structs import replace

from warptable.engine.ids import as_id, bare_id, bare_slug, exact_slug, find_id
from warptable.games.rpg.rules.characters.character import Character
from warptable.games.rpg.rules.characters.legality import part
from warptable.games.rpg.rules.characters.sheet import parts_of
from warptable.games.rpg.rules.content.library import Library
from warptable.games.rpg.rules.content.packs import Kind


def resolved_character(library: Library, character: Character) -> Character:
    """With each id as the library has it. One that it does not know is kept as it was."""
    stamps = {exact_slug(about): stamp for about, stamp in character.homebrew.items()}
    meant = {
        (kind, wanted): _meant(library, kind, wanted, stamps.get(exact_slug(part(kind, wanted))))
        for kind, wanted in parts_of(character)
    }

    def one(kind: Kind, wanted: str | None) -> str | None:
        return wanted and meant[kind, wanted]

    def several(kind: Kind, ids: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(meant[kind, wanted] for wanted in ids)

    def flaw(written: str) -> str:
        found = meant.get(("flaws", as_id(written)), "")
        return found if found in library.flaws else written

    parts = {exact_slug(part(kind, old)): part(kind, new) for (kind, old), new in meant.items()}
    return replace(
        character,
        race=one("races", character.race),
        hometown=one("hometowns", character.hometown),
        creature=one("creatures", character.creature),
        perks=several("perks", character.perks),
        bought_perks=several("perks", character.bought_perks),
        abilities=several("abilities", character.abilities),
        flaws=tuple(map(flaw, character.flaws)),
        levels=tuple(
            replace(each, career=one("classes", each.career)) for each in character.levels
        ),
        items=tuple(replace(each, id=meant["items", each.id]) for each in character.items),
        choices={bare_id(name): chosen for name, chosen in character.choices.items()},
        homebrew={
            parts.get(exact_slug(key), key): each for key, each in character.homebrew.items()
        },
    )


def _meant(library: Library, kind: Kind, wanted: str, stamp: str | None) -> str:
    """A stamp tells which of several entries with the same bare id the character took."""
    entries = library.all(kind)
    if not stamp:
        return find_id(wanted, entries) or wanted
    namesakes = [key for key in entries if bare_slug(key) == bare_slug(wanted)]
    unchanged = [key for key in namesakes if library.has_stamp(entries[key], stamp)]
    of_its_pack = [key for key in namesakes if _pack(library.stamp(entries[key])) == _pack(stamp)]
    of_any_pack = namesakes if wanted == bare_id(wanted) else []
    return find_id(wanted, unchanged or of_its_pack or of_any_pack) or wanted


def _pack(stamp: str) -> str:
    return bare_slug(stamp.partition(" ")[0])
