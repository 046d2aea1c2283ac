"""Small pieces of English that messages are built from."""

import json
import shlex
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches

LONGEST_QUOTE = 60
MOST_LISTED = 8

# These reorder or break the text around them. Joiners, which emoji and some scripts need, do not.
_LAYOUT_CONTROLS = frozenset("\u2028\u2029\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def has_control(text: str) -> bool:
    return not text.isprintable() and any(map(_is_control, set(text)))


def _is_control(character: str) -> bool:
    return unicodedata.category(character) in ("Cc", "Cs") or character in _LAYOUT_CONTROLS


def printable(text: str) -> str:
    """The text with its control characters spelled out, so that a terminal cannot obey them."""
    if not has_control(text):
        return text
    return "".join(f"\\u{ord(c):04x}" if _is_control(c) else c for c in text)


def quote(value: object) -> str:
    """Someone's value as they would write it in JSON, cut short and safe to print."""
    try:
        text = json.dumps(value, ensure_ascii=False)
    except (TypeError, ValueError, RecursionError):
        text = f"that {type(value).__name__}"
    if len(text) > LONGEST_QUOTE:
        text = text[: LONGEST_QUOTE - 1] + "…"
    return printable(text)


def whole_number(typed: str) -> int | str:
    """The number that was typed, or else the text as it is, for a refusal to quote."""
    digits = typed.strip().removeprefix("-")
    return int(typed) if digits.isdecimal() and len(digits) < 10 else typed


def listing(words: Iterable[object], last: str = "and") -> str:
    """`a, b and c`."""
    *first, final = [str(word) for word in words] or [""]
    return f"{', '.join(first)} {last} {final}" if first else final


def count(number: int, one: str, many: str = "") -> str:
    """`1 life`, `2 lives`."""
    return f"{number} {one if number == 1 else many or one + 's'}"


def span(numbers: range) -> str:
    if len(numbers) == 1:
        return str(numbers[0])
    return f"{numbers[0]} to {numbers[-1]}" if numbers[0] else f"up to {numbers[-1]}"


def ordinal(number: int) -> str:
    last_digit = 0 if number % 100 in (11, 12, 13) else number % 10
    return f"{number}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(last_digit, 'th') }"


def suggestion(unknown: object, known: Iterable[str]) -> str:
    """A sentence with the nearest known word, or with all of them if they are few and far."""
    by_folded = {word.casefold(): word for word in known}
    if isinstance(unknown, str):
        typed = unknown[:LONGEST_QUOTE].casefold()
        within = [word for word in by_folded if len(typed) > 2 and typed in word]
        within += [word for word in by_folded if len(typed) > 1 and typed == _initials(word)]
        for near in get_close_matches(typed, within or by_folded, 1, 0 if within else 0.55):
            return f"Did you mean {quote(by_folded[near])}?"
    if len(by_folded) > 2 * MOST_LISTED:
        return f"There are {len(by_folded)}, such as {listing([*by_folded.values()][:3])}."
    return f"Choose from {listing(by_folded.values(), 'or')}."


def _initials(name: str) -> str:
    return "".join(word[0] for word in name.split())


def shell_word(path: object) -> str:
    """A path as it is typed in a command. Double quotes are the kind that Windows knows too."""
    quoted = shlex.quote(str(path))
    return quoted if quoted == str(path) or set('"$`!') & set(quoted) else f'"{path}"'
