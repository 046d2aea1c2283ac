"""Reading and writing a character."""

import msgspec
from msgspec.structs import replace

from warptable.engine.errors import ProblemsError
from warptable.engine.names import slug
from warptable.engine.shapes import must_not_be_newer, read_leniently
from warptable.games.rpg.characters.character import FORMAT, Character
from warptable.games.rpg.characters.legality import errors, part
from warptable.games.rpg.characters.sheet import parts_of
from warptable.games.rpg.content.library import Library


def read_character(library: Library, data: object) -> Character:
    """A legal character, or else all its problems at once."""
    must_not_be_newer(data, FORMAT, "character")
    nameless = isinstance(data, dict) and not any(slug(key) == "name" for key in map(str, data))
    named = {"name": "This character", **data} if nameless and isinstance(data, dict) else data
    character, problems = read_leniently(Character, named)
    problems += ["It has no name."] if nameless else []
    if character is None or (problems := problems + errors(library, character)):
        raise ProblemsError(problems)
    return tidied(library, character)


def tidied(library: Library, character: Character, *, restamp: bool = False) -> Character:
    """With packs' flaws under their ids, and a note of any homebrew that it uses."""
    stamps = {}
    for kind, wanted in parts_of(character):
        entry, known = library.all(kind).get(wanted), character.homebrew.get(part(kind, wanted), "")
        if stamp := library.stamp(entry) if entry and (restamp or not known) else known:
            stamps[part(kind, wanted)] = stamp
    flaws = tuple(slug(flaw) if slug(flaw) in library.flaws else flaw for flaw in character.flaws)
    return replace(character, flaws=flaws, homebrew=stamps)


def character_text(character: Character) -> bytes:
    return msgspec.toml.encode({"format": FORMAT, **msgspec.to_builtins(character)})
