"""A handout's Markdown as HTML."""

from functools import lru_cache

from markdown_it import MarkdownIt
from markupsafe import Markup

# A picture's address would have players' browsers fetch from wherever its writer chose.
_MARKDOWN = MarkdownIt("js-default", {"html": False, "breaks": True}).disable("image")


@lru_cache(maxsize=256)
def handout_html(text: str) -> Markup:
    tokens = _MARKDOWN.parse(text)
    for token in tokens:
        token.attrs.pop("style", None)  # A page allows no inline styles.
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(int(token.tag[1]) + 2, 6)}"
        for child in token.children or ():
            if child.type == "link_open":
                child.attrs |= {"target": "_blank", "rel": "noreferrer"}
    return Markup(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))
