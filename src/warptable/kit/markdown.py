"""Our own Markdown, the rulebooks and the manual, as HTML. Anchors are the same as GitHub's."""

from collections.abc import Iterator, Sequence
from itertools import cycle, pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup
from mdit_py_plugins.anchors import anchors_plugin

LONGEST_ROW_ON_A_PHONE = 50
"""In characters."""

_MARKDOWN = (
    MarkdownIt("commonmark", {"html": False}).enable("table").use(anchors_plugin, max_level=4)
)


def parse(source: str) -> list[Token]:
    tokens = _MARKDOWN.parse(source)
    for place, token in enumerate(tokens):
        if token.type in ("table_open", "fence"):
            token.attrSet("tabindex", "0")  # It may scroll, so a keyboard must reach it.
        if token.type == "table_open":
            _fit_to_a_phone(tokens[place:])
    return tokens


def to_html(tokens: Sequence[Token]) -> Markup:
    return Markup(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))


def inline_tokens(tokens: Sequence[Token], kind: str) -> Iterator[Token]:
    """Those of one kind, such as "image", from inside every paragraph, heading and cell."""
    return (child for token in tokens for child in token.children or () if child.type == kind)


def plain_text(inline: Token) -> str:
    return "".join(child.content for child in inline.children or ())


def _fit_to_a_phone(tokens: Sequence[Token]) -> None:
    """A phone shows each row of a wide table as a block, in which cells may need naming."""
    end = next(place for place, token in enumerate(tokens) if token.type == "table_close")
    cells = [pair for pair in pairwise(tokens[:end]) if pair[0].type in ("th_open", "td_open")]
    texts = [plain_text(words) for _, words in cells]
    columns = texts[: sum(cell.type == "th_open" for cell, _ in cells)]
    rows = ("".join(texts[at : at + len(columns)]) for at in range(0, len(texts), len(columns)))
    if max(map(len, rows)) <= LONGEST_ROW_ON_A_PHONE:
        return
    tokens[0].attrSet("class", "stacks")
    if len(columns) > 2:
        for (cell, _), column in zip(cells, cycle(columns)):
            cell.attrSet("data-column", column)
