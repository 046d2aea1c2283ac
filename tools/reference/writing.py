"""The pieces of Markdown that every reference page uses."""

from collections.abc import Iterable, Sequence
from inspect import cleandoc

GENERATED = "*`make reference` writes this page from the code, so make any change there.*"


def document(introduction: str, blocks: Iterable[str]) -> str:
    return "\n\n".join(filter(None, [cleandoc(introduction), *blocks, GENERATED])) + "\n"


def table(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Nothing, if there are no rows."""
    body = [_row(cells) for cells in rows]
    return "\n".join([_row(columns), "|---" * len(columns) + "|", *body]) if body else ""


def sentence(words: str) -> str:
    return words[:1].upper() + words[1:]


def _row(cells: Sequence[str]) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"
