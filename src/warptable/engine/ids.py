"""Ids, and the simpler spellings by which names are compared.

A name has three spellings. Each forgives more than the one before:

| Spelling | Keeps                                      | Zoë | かぎ | Key 🔑 |
|----------|--------------------------------------------|-----|------|--------|
| exact    | Letters, digits, emoji and every mark      | zoë | かぎ | key-🔑 |
| `slug`   | The same, without accents on Latin letters | zoe | かぎ | key-🔑 |
| bare     | Letters and digits alone                   | zoe | かき | key    |

Ids in people's saved files may be bare, so that spelling must never change.
"""

import re
import unicodedata
from collections.abc import Callable, Collection
from functools import lru_cache
from zlib import crc32

LONGEST_ID = 60

_BETWEEN_WORDS = re.compile(r"[\s_\u2010-\u2015-]+")
_INVISIBLE_MARKS = re.compile("[\u034f\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_SKIN_TONES = range(0x1F3FB, 0x1F400)


def bare_letters(name: str) -> str:
    """A name's letters and digits, with no case and no marks of any kind."""
    letters = unicodedata.normalize("NFKD", name).casefold()
    return "".join(character for character in letters if character.isalnum())


def exact_letters(name: str, *, latin_accents: bool = True) -> str:
    """A name without its case, spacing and punctuation."""
    folded = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", name).casefold())
    kept, takes_marks = [], False
    for character in without_invisible_marks(folded):
        category = unicodedata.category(character)
        if category.startswith("M"):
            if takes_marks:
                kept.append(character)
        elif character.isalnum() or category == "So" or ord(character) in _SKIN_TONES:
            kept.append(character)
            takes_marks = latin_accents or not unicodedata.name(character, "").startswith("LATIN")
        elif category != "Cf":
            takes_marks = False
    return unicodedata.normalize("NFC", "".join(kept))


def without_invisible_marks(text: str) -> str:
    """The text less the marks that are never drawn, such as variation selectors."""
    return _INVISIBLE_MARKS.sub("", text)


def simplify(name: str) -> str:
    """A name without its case, spacing, punctuation and Latin accents."""
    return exact_letters(name, latin_accents=False)


@lru_cache(maxsize=8192)
def bare_slug(name: str) -> str:
    """A name's bare words, with hyphens between. It may be too long to be an id."""
    return _hyphenated(name, bare_letters)


@lru_cache(maxsize=8192)
def exact_slug(name: str) -> str:
    """An id from a name, with all of its accents."""
    return _fitted(_hyphenated(name, exact_letters))


@lru_cache(maxsize=8192)
def slug(name: str) -> str:
    """An id from a name: lower case, hyphens for spaces, and no punctuation or Latin accents."""
    return _fitted(_hyphenated(name, simplify))


def bare_id(name: str) -> str:
    """The bare slug where that is a legal id, and otherwise the usual one."""
    return bare if 0 < len(bare := bare_slug(name)) <= LONGEST_ID else slug(name)


def as_id(written: str) -> str:
    """An id as someone wrote it, or the name that it comes from, with nothing lost."""
    if written == bare_id(written):
        return written
    if len(written) > LONGEST_ID:
        return _hyphenated(written, exact_letters)
    return exact_slug(written)


def find_id(wanted: str, known: Collection[str]) -> str | None:
    """The known id that this means: the first to match, in the strictest spelling that does."""
    if wanted in known:
        return wanted
    for spell in (exact_slug, slug, bare_slug):
        if spelled := spell(wanted):
            for each in known:
                if spell(each) == spelled:
                    return each
    return None


def _hyphenated(name: str, spell: Callable[[str], str]) -> str:
    return "-".join(filter(None, map(spell, _BETWEEN_WORDS.split(name))))


def _fitted(whole: str) -> str:
    """One character can stand for many letters. A checksum keeps long ids apart once cut."""
    if len(whole) <= LONGEST_ID:
        return whole
    checksum = f"-{crc32(whole.encode()):08x}"
    return whole[: LONGEST_ID - len(checksum)].rstrip("-") + checksum
