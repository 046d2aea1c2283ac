"""Text that people type: players' names, titles and notes."""

import unicodedata
from collections.abc import Sequence

from warptable.engine.errors import SetupError
from warptable.engine.wording import is_control, quote

LONGEST_NAME = 40


def read_name(name: object, what: str = "player's name") -> str:
    """One tidy line: composed accents, single spaces, and something to see."""
    if not isinstance(name, str):
        raise SetupError(f"A {what} must be text, not {quote(name)}.")
    tidy = " ".join(unicodedata.normalize("NFC", name).split())
    if len(tidy) > LONGEST_NAME:
        raise SetupError(f"The {what} {quote(tidy)} is longer than {LONGEST_NAME} characters.")
    if any(is_control(character) for character in tidy):
        raise SetupError(f"The {what} {quote(tidy)} has a control character in it.")
    if not _visible(tidy).strip():
        raise SetupError(f"A {what} cannot be blank.")
    return tidy


def read_players(players: object) -> tuple[str, ...]:
    if isinstance(players, str) or not isinstance(players, Sequence):
        raise SetupError(f"The players must be a list of names, not {quote(players)}.")
    names: dict[str, str] = {}
    for name in map(read_name, players):
        key = _visible(name).casefold()
        if key in names:
            raise SetupError(f"Two players are called {quote(name)}. Give each their own name.")
        names[key] = name
    return tuple(names.values())


def _visible(text: str) -> str:
    return "".join(character for character in text if unicodedata.category(character) != "Cf")
