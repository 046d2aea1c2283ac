"""One level of a list, and the numbering, bullets and markup that come with its name."""

import html
import re
from collections.abc import Sequence
from typing import NamedTuple

from warptable.games.world.rules.maps import console_number

BULLET = re.compile(r"(?:[-*+>–—]\s+|-(?=[^\W\d])|[•◦▪▫■□●○‣·☐☑✓✔]\s*|\[[ xX*]?\]\s*)+")
ORDINAL = re.compile(
    r"(?:(?:level|stage|lvl|no)\.?\s*)?[(#]?(\d{1,3})"
    r"(?:\s*[.):]+(?!\d)\s*|\s+[-–—]\s+|[-–—](?=[^\W\d]{2}))(?:[-–—]\s+)?(?=\S)",
    re.IGNORECASE,
)
_BARE_ORDINAL = re.compile(r"#?(\d{1,3})\s+(?=\S)")
_HEX = r"(?:(?:level|lvl)\s*)?(?:0x|\$|#)?(?P<number>[01][0-9a-f]{2})"
_NUMBERED = (
    re.compile(rf"[(\[]?{_HEX}[)\]]?(?:\s*[-–—:.=]\s*|\s+)(?P<name>\S.*)", re.IGNORECASE),
    re.compile(rf"(?P<name>.*\S)(?:\s*[(\[]|\s+[-–—=]\s+|:\s+){_HEX}[)\]]?", re.IGNORECASE),
)
_SHORT_NUMBERED = re.compile(
    r"(?:(?:level|lvl)\s*)?\$?(?P<number>[01]?[0-9a-f]{1,2})(?:\s+[-–—=]|:)\s+(?P<name>\S.*)",
    re.IGNORECASE,
)
"""Lunar Magic itself shows 00A as A. Such numbers count only beside one of three digits."""
_MARKUP = (
    (r"\[([^\[\]]+)\]\([^()]*\)", r"\1"),  # A Markdown link
    (r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]", r"\1"),  # A wiki's
    (r"\[/?(?:[biu]|url|list|color|size|spoiler|code)(?:=[^\[\]]*)?\]", ""),  # A forum's
    (r"</?(?:[biu]|li|ul|ol|br|em|strong) ?/?>", ""),
    (r"(?<=\S)\[(?:\d{1,2}|edit)\]", ""),
    (r"\*\*|__|~~|'''|`", ""),
)
_EXITS = r"(?:\d|one|two|has (?:a )?secret|secret|normal(?: (?:\+|&|and) secret)?) exits?"


class Entry(NamedTuple):
    name: str
    region: str = ""
    number: str = ""


def without_markup(text: str) -> str:
    for pattern, kept in _MARKUP:
        text = re.sub(pattern, kept, text, flags=re.IGNORECASE)
    return re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), text).strip()


def plain(text: str) -> str:
    """A name without its bullet, markup, quotation marks and count of exits."""
    text = text.strip()
    text = without_markup(text[bullet.end() :] if (bullet := BULLET.match(text)) else text)
    text = " ".join(text.split()).rstrip(",; ")
    text = re.sub(rf" ?[(\[]{_EXITS}[)\]]$| [-–—] {_EXITS}$", "", text, flags=re.IGNORECASE)
    quoted = re.fullmatch(r"[\"“]([^\"“”]*)[\"”]|['‘](.*)['’]|\*([^*]+)\*", text)
    return "".join(quoted.groups("")).strip() if quoted else text


def without_numbering(entries: Sequence[Entry]) -> list[Entry]:
    """Numbers count as such only if most lines have one, so "8 Bit Hill" keeps its name."""
    for pattern in (ORDINAL, _BARE_ORDINAL):
        if not any(each.number for each in entries):
            entries = _with_console_numbers(entries)
        found = [pattern.match(each.name) for each in entries]
        numbers = [int(each[1]) for each in found if each]
        if 2 * len(numbers) >= len(entries) and (pattern is ORDINAL or _count_up(numbers)):
            entries = [
                each._replace(name=plain(each.name[ordinal.end() :])) if ordinal else each
                for each, ordinal in zip(entries, found, strict=True)
            ]
    return list(entries)


def are_console_numbers(numbers: Sequence[str]) -> bool:
    """Are they Lunar Magic's, and not a count such as 001, 002, 003?"""
    is_a_count = all(map(str.isdecimal, numbers)) and all(int(each) < 101 for each in numbers)
    return not is_a_count and all(len(n) == 3 and console_number(n) is not None for n in numbers)


def _with_console_numbers(entries: Sequence[Entry]) -> Sequence[Entry]:
    for pattern in (_SHORT_NUMBERED, *_NUMBERED):
        found = [pattern.fullmatch(each.name) for each in entries]
        numbers = [each["number"] for each in found if each]
        is_numbered = 2 * len(numbers) >= len(entries) and 3 in map(len, numbers)
        if is_numbered and are_console_numbers([each.zfill(3) for each in numbers]):
            return [
                Entry(plain(parts["name"]), each.region, parts["number"].upper()) if parts else each
                for each, parts in zip(entries, found, strict=True)
            ]
    return entries


def _count_up(numbers: Sequence[int]) -> bool:
    """They may start again in each world."""
    pairs = zip([0, *numbers], numbers, strict=False)
    return len(numbers) > 1 and all(later in (0, 1, earlier + 1) for earlier, later in pairs)
