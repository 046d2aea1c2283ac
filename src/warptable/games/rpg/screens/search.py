"""One search of the rules, and of all that the packs hold."""

import re
from collections.abc import Container, Iterator
from difflib import get_close_matches
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from warptable.engine.ids import simplify
from warptable.games.rpg.rules.characters.character import from_creature
from warptable.games.rpg.rules.characters.sheet import sheet_of
from warptable.games.rpg.rules.content.library import KINDS, Library
from warptable.games.rpg.rules.content.packs import Creature, Entry, Kind
from warptable.games.rpg.rules.content.references import SINGULAR
from warptable.games.rpg.screens.facts import facts
from warptable.games.rpg.screens.sheets import SheetView, sheet_view

RULEBOOK = Path(__file__).parents[1] / "rulebook.md"
MOST_FOUND, LONGEST_SEARCH = 30, 100


class Found(NamedTuple):
    title: str
    sort: str
    """Such as "rule" or "creature"."""
    text: str
    facts: tuple[str, ...] = ()
    rule: int | None = None
    kind: Kind | None = None
    entry: Entry | None = None
    sheet: SheetView | None = None
    """A creature's, if the viewer may know its numbers."""


def search(library: Library, words: str, unveiled: Container[str] | None = None) -> list[Found]:
    """The best first. Given `unveiled`, only those creatures have their numbers."""
    wanted = [*filter(None, map(simplify, words[:LONGEST_SEARCH].split()))]
    if not wanted:
        return []
    every = [*_entries(library), *_rules()]
    ranked = sorted(
        ((rank, each) for each in every if (rank := _rank(each, wanted))), key=lambda pair: -pair[0]
    )
    found = [each for _, each in ranked]
    if not found:
        near = get_close_matches(
            "".join(wanted), {_plain(each.title) for each in every}, cutoff=0.7
        )
        found = [each for title in near for each in every if _plain(each.title) == title]
    return [with_numbers(library, each, unveiled) for each in found[:MOST_FOUND]]


def described(library: Library, kind: Kind, entry: Entry) -> Found:
    """A creature's facts would give away its numbers, so those wait for `with_numbers`."""
    known = () if isinstance(entry, Creature) else tuple(facts(library, entry))
    return Found(entry.name, SINGULAR[kind], entry.text, known, kind=kind, entry=entry)


def with_numbers(library: Library, found: Found, unveiled: Container[str] | None) -> Found:
    entry = found.entry
    if not isinstance(entry, Creature) or (unveiled is not None and entry.id not in unveiled):
        return found
    return found._replace(sheet=sheet_view(sheet_of(library, from_creature(entry))))


def _rank(found: Found, wanted: list[str]) -> int:
    title, whole = _plain(found.title), "".join(wanted)
    if whole == title or (found.rule and whole in (str(found.rule), f"rule{found.rule}")):
        return 5
    if all(word in title for word in wanted):
        return 4 if title.startswith(wanted[0]) else 3
    text = _starts(" ".join([found.title, found.sort, found.text, *found.facts]))
    return all(f" {word}" in text for word in wanted) * (2 if found.rule else 1)


_plain = lru_cache(maxsize=8192)(simplify)


@lru_cache(maxsize=8192)
def _starts(text: str) -> str:
    """Its words, each after a space, so that "hit" finds "hits" and not "white"."""
    return "".join(f" {simplify(word)}" for word in re.split(r"[\s-]+", text))


@lru_cache(maxsize=16)
def _entries(library: Library) -> list[Found]:
    kinds = (kind for kind in reversed(KINDS) if kind != "tags")
    return [described(library, kind, e) for kind in kinds for e in library.all(kind).values()]


@cache
def _rules() -> list[Found]:
    sections = RULEBOOK.read_text(encoding="utf-8").replace("**", "").split("\n## ")[1:]
    return [found for section in sections for found in _rules_in(*section.split("\n", 1))]


def _rules_in(heading: str, text: str) -> Iterator[Found]:
    for number, words in re.findall(r"^(\d+)\. (.*(?:\n +\S.*)*)", text, re.MULTILINE):
        yield Found(heading, f"rule {number}", " ".join(words.split()), rule=int(number))
    if heading != "Revisions":
        for name, words in re.findall(r"^\| (.+?) \| (.+) \|$", text, re.MULTILINE)[1:]:
            yield Found(name, "rulebook", words)
