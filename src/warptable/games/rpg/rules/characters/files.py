"""Reading and writing a character."""

import msgspec
from msgspec.structs import replace

from warptable.engine.errors import ProblemsError
from warptable.engine.ids import as_id, slug
from warptable.engine.lenient import must_not_be_newer, read_leniently
from warptable.games.rpg.rules.characters.character import FORMAT, Character
from warptable.games.rpg.rules.characters.legality import errors, part
from warptable.games.rpg.rules.characters.resolving import resolved_character
from warptable.games.rpg.rules.characters.sheet import parts_of, sheet_of
from warptable.games.rpg.rules.content.library import Library

NAMELESS = "This character"


def read_character(library: Library, data: object) -> Character:
    """A legal character, or else all its problems at once."""
    must_not_be_newer(data, FORMAT, "character")
    character, problems = read_even_if_nameless(library, data)
    if character is None or (problems := problems + errors(library, character)):
        raise ProblemsError(problems)
    return tidied(library, character)


def read_even_if_nameless(library: Library, data: object) -> tuple[Character | None, list[str]]:
    """A bad name does not stop the rest from being judged."""
    character, problems = read_leniently(Character, data)
    if character is None and isinstance(data, dict):
        rest = {field: value for field, value in data.items() if slug(field) != "name"}
        character, _ = read_leniently(Character, rest | {"name": NAMELESS})
    return character and resolved_character(library, character), problems


def tidied(library: Library, character: Character, *, restamp: bool = False) -> Character:
    """With flaws and options as their packs spell them, and a note of any homebrew that it uses."""
    stamps = {}
    for kind, wanted in parts_of(character):
        entry, known = library.all(kind).get(wanted), character.homebrew.get(part(kind, wanted), "")
        if stamp := library.stamp(entry) if entry and (restamp or not known) else known:
            stamps[part(kind, wanted)] = stamp
    flaws = tuple(as_id(flaw) if as_id(flaw) in library.flaws else flaw for flaw in character.flaws)
    choices = character.choices | sheet_of(library, character).options_chosen
    return replace(character, flaws=flaws, choices=choices, homebrew=stamps)


def character_text(character: Character) -> bytes:
    return msgspec.toml.encode({"format": FORMAT, **msgspec.to_builtins(character)})
