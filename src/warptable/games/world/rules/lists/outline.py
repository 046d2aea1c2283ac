"""A list with a level to a line, or with commas between, under headings that name its worlds."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from warptable.games.world.rules.lists.entries import BULLET, ORDINAL, Entry, plain, without_markup

_RULE = re.compile(r"[-=_*~#─━—\s]{3,}|```\w*")
_LONGEST_HEADING = 200
_HEADINGS = tuple(
    re.compile(each, re.IGNORECASE)
    for each in (
        r"#{1,6} +(?!\d+\b)(.+?)[ #]*",
        r"(?:={1,6}|[-~─—]{2,}) *(.+?) *[-=~─—]+",
        r"\*\*([^*]+)\*\*:?|__(.+)__:?|\[[bu]\](.+)\[/[bu]\]:?|\[([^\[\]]+)\]",
        r"(.+):",
    )
)
_COUNT = r"(?: ?\d+| [ivx]{1,4}| one| two| three| four| five| six| seven| eight| nine)\b"
_WORLD = rf"(?:(?:world|zone|chapter|area){_COUNT}|w\d+\b|(?:star|special|bonus) (?:world|zone)$)"
A_WORLD = re.compile(rf"{_WORLD}(?![-–.]\w|[-–,: ]+(?:level|stage|act)\b)", re.IGNORECASE)
_A_LAND = re.compile(r"\b(?:world|land|zone|kingdom|realm|region)$", re.IGNORECASE)
_TITLE = re.compile(
    r"(?:name|title|hack): *(.+?):?|(?:(?:level )?names?|levels?|stages?):?"
    r"|(?:(?:here|these)(?: are|'s| is) )?(?:all )?(?:the|my|our) (?:levels|list):?"
    r"|(.*?)[-–—: ]*\b(?:level list:?|list of levels:?|levels:)",
    re.IGNORECASE,
)
_ARROW = r"-{1,2}>|=>|→|»| > "
_SEPARATORS = (_ARROW, r"\t", ";", r"\|", ",|、|，", " / ")


class _Line(NamedTuple):
    text: str
    depth: int
    """How far it is indented. A bullet or a number counts for one more."""
    is_marked: bool
    """It is written like a heading."""
    is_after_a_gap: bool


def read_outline(written: Sequence[str]) -> tuple[str, list[Entry]]:
    """The list's title, if it has one, and its levels."""
    lines, title = list(_lines(written)), ""
    first = lines[0].text + ":" * lines[0].is_marked if len(lines) > 1 else ""
    if len(first) < _LONGEST_HEADING and (titled := _TITLE.fullmatch(first)):
        title, lines = "".join(titled.groups("")), lines[1:]
    headings = _headings(lines)
    if len(lines) > 1 and _begins_with_a_title(lines, headings):
        title, lines, headings = title or lines[0].text, lines[1:], headings[1:]
    entries, region = list[Entry](), ""
    bodies = [line.text for line, heading in zip(lines, headings, strict=True) if not heading]
    is_flush = not any(line.depth for line in lines)
    is_wrapped = is_flush and all(text.count(",") > 1 for text in bodies[:-1])
    are_runs = is_wrapped or len(bodies) in (1, sum(headings))
    for line, is_a_heading in zip(lines, headings, strict=True):
        named, colon, rest = line.text.partition(": ")
        if is_a_heading:
            region = line.text[count.end() :] if (count := ORDINAL.match(line.text)) else line.text
        elif colon and len(run := _split(rest)) > 1 and (len(run) > 2 or A_WORLD.match(named)):
            region = named
            entries += (Entry(name, region) for name in run)
        else:
            is_a_run = are_runs or re.search(_ARROW, line.text)
            entries += (Entry(n, region) for n in (_split(line.text) if is_a_run else [line.text]))
    return title, [each._replace(name=name) for each in entries if (name := plain(each.name))]


def _lines(written: Sequence[str]) -> Iterator[_Line]:
    for above, line, below in zip(["", *written], written, [*written[1:], ""], strict=False):
        text = line.strip()
        if _RULE.fullmatch(text) or not without_markup(text):
            continue
        is_an_item = bool(BULLET.match(text) or ORDINAL.match(text))
        depth = len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip()) + is_an_item
        headings = _HEADINGS if len(text) < _LONGEST_HEADING else ()
        marked = next(filter(None, (each.fullmatch(text) for each in headings)), None)
        is_underlined = len(below.strip()) == len(text) and _RULE.fullmatch(below.strip())
        if marked:
            text = "".join(marked.groups(""))
        text = text if "\t" in text and not is_an_item else plain(text)
        yield _Line(text.removesuffix(":"), depth, bool(marked or is_underlined), not above)


def _headings(lines: Sequence[_Line]) -> list[bool]:
    """A heading has levels under it, so in a list of "World 1", "World 2" each is a level."""
    by_gaps = _has_a_land_after_each_gap(lines)
    looks = [
        line.is_marked or opens or (by_gaps and line.is_after_a_gap)
        for line, opens in zip(lines, _open_worlds(lines), strict=True)
    ]
    is_nested = len({line.depth for line in lines}) > 1 and not _is_ragged(lines)
    return [
        (is_nested and below.depth > line.depth)
        or (look and not look_below and "," not in line.text)
        or (line.is_marked and not all(looks))
        or below.text == f"{line.text} 1"
        for line, below, look, look_below in zip(lines, lines[1:], looks, looks[1:], strict=False)
    ] + [line.is_marked and not all(looks) and _names_a_land(line) for line in lines[-1:]]


def _names_a_land(line: _Line) -> bool:
    return bool(A_WORLD.match(line.text) or _A_LAND.search(line.text))


def _has_a_land_after_each_gap(lines: Sequence[_Line]) -> bool:
    firsts = [line for line in lines if line.is_after_a_gap]
    return 1 < len(firsts) <= len(lines) / 2 and all(map(_names_a_land, firsts))


def _open_worlds(lines: Sequence[_Line]) -> list[bool]:
    """A line like "World 2" is a heading where it first comes up, if the list opens with one."""
    worlds = [found[0].lower() if (found := A_WORLD.match(line.text)) else "" for line in lines]
    opening = next(filter(None, worlds[:2]), "")
    is_by_worlds = opening.startswith("w") or bool(opening and set(worlds) - {opening, ""})
    return [is_by_worlds and bool(w) and worlds.index(w) == n for n, w in enumerate(worlds)]


def _is_ragged(lines: Sequence[_Line]) -> bool:
    """Stray spaces, or numbers that line up on the right, are no outline."""
    least = min(line.depth for line in lines)
    outermost = [n for n, line in enumerate(lines) if line.depth == least]
    has_levels = [n + 1 < len(lines) and lines[n + 1].depth > least for n in outermost]
    return (
        outermost[0] > 0
        or 2 * sum(has_levels) < len(outermost)
        or 2 * len(outermost) > len(lines) + 1
    )


def _begins_with_a_title(lines: Sequence[_Line], headings: Sequence[bool]) -> bool:
    """It stands right above the first heading, or is the only heading there is."""
    if A_WORLD.match(lines[0].text):
        return False
    return headings[1] or (headings[0] and not any(headings[1:]))


def _split(text: str) -> list[str]:
    numbered = re.split(r"(?:^|\s)\d{1,3}[.)] ", text)
    if len(numbered) > 2:
        return numbered[1:]
    for separator in _SEPARATORS:
        parts = re.sub(f'("[^"]*")|{separator}', lambda found: found[1] or "\n", text).split("\n")
        if len(parts) > 1:
            return [*parts[:-1], re.sub(r"^\s*and |(?<=\w)\.$", "", parts[-1])]
    return [text]
