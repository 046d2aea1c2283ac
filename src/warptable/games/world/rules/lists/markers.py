"""Marks that only the whole list can explain. They become plain bullets, or go."""

import re
from collections.abc import Sequence
from itertools import pairwise

_TOTAL = re.compile(r"\W*totals?\b[^\w]*(?:(?:\d+|exits?|levels?)\b\W*)*", re.IGNORECASE)
_WIKI_HEADING = re.compile(r"==+[^=]+==+")
_WIKI_ITEM = re.compile(r"^#+ ?")
_WORDS_BULLET = re.compile(r"^(\s*)(?:[o§\uf000-\uf0ff]\t|[\uf000-\uf0ff] *)")
"""A word processor's are letters of a symbol font."""
_COUNTERS = tuple(
    re.compile(rf"^(\s*){each}\s+(?=\S)", re.IGNORECASE)
    for each in (
        r"\(?(?:[a-z]|[ivx]{2,5})[.)]",
        r"[(\[]?\d{1,2}(?::\d\d){1,2}[)\]]?(?: [-–—])?",  # A video's chapters
        r"(?:(?:\d\ufe0f?\u20e3)+|🔟)",  # A chat's numbers
    )
)


def with_plain_markers(written: Sequence[str]) -> list[str]:
    """Blank lines are kept."""
    lines = [_WORDS_BULLET.sub(r"\1- ", line) for line in written]
    if any(map(_WIKI_HEADING.fullmatch, lines)):
        lines = [_WIKI_ITEM.sub("- ", line) for line in lines]
    filled = [line for line in lines if line]
    if len(filled) > 2 and _TOTAL.fullmatch(filled[-1]):
        lines = [line for line in lines if line != filled[-1]]
    for counter in _COUNTERS:
        if 2 * sum(bool(counter.match(line)) for line in filled) >= max(len(filled), 3):
            lines = [counter.sub(r"\1- ", line) for line in lines]
    return filled[1::2] if _has_a_count_on_every_other_line(filled) else lines


def _has_a_count_on_every_other_line(lines: Sequence[str]) -> bool:
    """So a page's table can come out, when it is copied."""
    is_a_count = [line.strip(" .") == str(n // 2 + 1) for n, line in enumerate(lines)]
    return len(lines) > 3 and is_a_count[0] and all(a != b for a, b in pairwise(is_a_count))
