"""Our own Markdown, the rulebooks and the manual, as HTML. Anchors are the same as GitHub's."""

from collections.abc import Iterator, Sequence
from itertools import cycle, pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup
from mdit_py_plugins.anchors import anchors_plugin

MOST_COLUMNS_ON_A_PHONE = 2

_MARKDOWN = (
    MarkdownIt("commonmark", {"html": False}).enable("table").use(anchors_plugin, max_level=4)
)


def parse(source: str) -> list[Token]:
    tokens = _MARKDOWN.parse(source)
    for place, token in enumerate(tokens):
        if token.type in ("table_open", "fence"):
            token.attrSet("tabindex", "0")  # It may scroll, so a keyboard must reach it.
        if token.type == "table_open":
            _label_cells(tokens[place:])
    return tokens


def to_html(tokens: Sequence[Token]) -> Markup:
    return Markup(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))


def inline_tokens(tokens: Sequence[Token], kind: str) -> Iterator[Token]:
    """Those of one kind, such as "image", from inside every paragraph, heading and cell."""
    return (child for token in tokens for child in token.children or () if child.type == kind)


def plain_text(inline: Token) -> str:
    return "".join(child.content for child in inline.children or ())


def _label_cells(tokens: Sequence[Token]) -> None:
    """A phone shows each row of a wide table as a block, so each cell needs its column's name."""
    end = next(place for place, token in enumerate(tokens) if token.type == "table_close")
    table = tokens[:end]
    columns = [plain_text(after) for token, after in pairwise(table) if token.type == "th_open"]
    if len(columns) > MOST_COLUMNS_ON_A_PHONE:
        table[0].attrSet("class", "stacks")
        for cell, column in zip((each for each in table if each.type == "td_open"), cycle(columns)):
            cell.attrSet("data-column", column)
