"""Text that people type: players' names, titles and notes."""

import unicodedata
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import lru_cache

from warptable.engine.errors import SetupError
from warptable.engine.ids import bare_letters, exact_letters, simplify
from warptable.engine.lookalikes import BLANK_LETTERS, look_alike, looks_blank
from warptable.engine.wording import has_control, quote

LONGEST_NAME = 40
_STRICTEST_FIRST: tuple[Callable[[str], str], ...] = (exact_letters, simplify, bare_letters)


def read_name(name: object, what: str = "player's name") -> str:
    """One tidy line: composed accents, single spaces, and something to see."""
    if not isinstance(name, str):
        raise SetupError(f"A {what} must be text, not {quote(name)}.")
    tidy = " ".join(unicodedata.normalize("NFC", name).split())
    if len(tidy) > LONGEST_NAME:
        raise SetupError(f"The {what} {quote(tidy)} is longer than {LONGEST_NAME} characters.")
    if has_control(tidy):
        raise SetupError(f"The {what} {quote(tidy)} has a control character in it.")
    if not _visible(tidy).strip():
        raise SetupError(f"A {what} cannot be blank.")
    return tidy


def read_players(players: object) -> tuple[str, ...]:
    """The names in a record or a saved table. It must never refuse more than it does now."""
    if isinstance(players, str) or not isinstance(players, Sequence):
        raise SetupError(f"The players must be a list of names, not {quote(players)}.")
    names: dict[str, str] = {}
    for name in map(read_name, players):
        key = _visible(name).casefold()
        if key in names:
            raise SetupError(f"Two players are called {quote(name)}. Give each their own name.")
        names[key] = name
    return tuple(names.values())


def read_new_name(name: object, taken: Iterable[str]) -> str:
    """A newcomer's name, which must look like something, and unlike all those that are taken."""
    tidy = read_name(name)
    if looks_blank(tidy):
        raise SetupError("A player's name cannot be blank.")
    for other in taken:
        read_players([other, tidy])
        if look_alike(tidy, other):
            raise SetupError(
                f"The name {quote(tidy)} looks the same as {quote(other)}. "
                "Give each player their own name."
            )
    return tidy


def read_new_players(players: object) -> tuple[str, ...]:
    """The names for a game that is about to begin, each read as a newcomer's."""
    return _told_apart(read_players(players))


@lru_cache(maxsize=256)  # Comparing every pair takes as long as a short game does.
def _told_apart(names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(read_new_name(name, names[:seat]) for seat, name in enumerate(names))


def _visible(text: str) -> str:
    return "".join(c for c in text if unicodedata.category(c) != "Cf" and c not in BLANK_LETTERS)


def matching(typed: str, known: Collection[str], *, begun: bool = False) -> list[str]:
    """The known names that this could mean, by the strictest test that any of them passes."""
    if typed in known:
        return [typed]
    found = [name for name in known if name.casefold() == typed.strip().casefold()]
    if found or not bare_letters(typed):
        return found
    for spell in _STRICTEST_FIRST:
        wanted = _spellings(typed, spell)
        if found := [name for name in known if _spellings(name, spell) & wanted]:
            return found
    for spell in (simplify, bare_letters) if begun else ():
        if found := [name for name in known if spell(name).startswith(spell(typed))]:
            return found
    return []


def _spellings(name: str, spell: Callable[[str], str]) -> set[str]:
    """An ampersand may be dropped as punctuation, or written out."""
    return {spell(name), spell(name.replace("&", "and"))}
