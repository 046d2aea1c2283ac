"""What a name looks like on a screen, as against the characters that it is made of."""

import unicodedata

from warptable.engine.ids import without_invisible_marks

BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"

_AS_SPACES = dict.fromkeys(map(ord, BLANK_LETTERS + "\U0001d159"), " ")
# Unicode has set these aside for characters that are never drawn.
_RESERVED = (range(0x2060, 0x2070), range(0xFFF0, 0xFFF9), range(0xE0000, 0xE1000))


def looks_blank(name: str) -> bool:
    """Whether it has nothing to see, or only marks with no letter to sit on."""
    return all(c == " " or unicodedata.category(c).startswith("M") for c in _drawn(name))


def look_alike(one: str, other: str) -> bool:
    """Whether they differ only by case, by what is not drawn, or by letters of the same shape."""
    one, other = _drawn(one), _drawn(other)
    if one.casefold() == other.casefold():
        return True
    return len(one) == len(other) and all(map(_same_shape, one, other))


def _drawn(name: str) -> str:
    """Without invisible characters, and with plain forms for full-width and styled ones."""
    kept = "".join(c for c in without_invisible_marks(name) if not _is_invisible(c))
    return " ".join(unicodedata.normalize("NFKD", kept.translate(_AS_SPACES)).split())


def _is_invisible(character: str) -> bool:
    return unicodedata.category(character) == "Cf" or any(ord(character) in r for r in _RESERVED)


def _same_shape(one: str, other: str) -> bool:
    """Only across scripts. Within one, people can tell "Al" from "AI" and mean to."""
    if one.casefold() == other.casefold():
        return True
    if one.isascii() and other.isascii():
        return False
    from confusable_homoglyphs.categories import alias  # Late, since its tables are slow to load.

    return alias(one) != alias(other) and not _shapes(one).isdisjoint(_shapes(other))


def _shapes(character: str) -> set[str]:
    from confusable_homoglyphs.confusables import is_confusable

    found = is_confusable(character) or ()
    return {character, *(twin["c"] for each in found for twin in each["homoglyphs"])}
