"""A game's rulebook: Markdown in its folder, with an anchor on every numbered rule."""

from functools import cache

from markdown_it import MarkdownIt
from markupsafe import Markup

from warptable.engine.game import AnyGame
from warptable.engine.options import describe
from warptable.kit.presenter import folder_of

OPTIONS_GO_HERE = "<!-- The table of options is made from options.py. -->"


@cache
def rulebook_html(game: type[AnyGame]) -> Markup:
    source = (folder_of(game) / "rulebook.md").read_text(encoding="utf-8")
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = markdown.parse(source.replace(OPTIONS_GO_HERE, _options_table(game)))
    for token in tokens:
        if token.type == "list_item_open" and token.info:
            token.attrSet("id", f"rule-{token.info}")
        if token.type == "table_open":
            token.attrSet("tabindex", "0")  # On a phone it scrolls, so a keyboard must reach it.
    html = markdown.renderer.render(tokens, markdown.options, {})
    return Markup(html.replace("<strong>Ruling:", '<strong class="ruling">Ruling:'))


def _options_table(game: type[AnyGame]) -> str:
    rows = [
        f"| {option.title} (`{option.name}`) | {option.description} | {option.allowed} "
        f"| {option.unset or option.in_words(option.default) or 'none'} |"
        for option in describe(game.options_type).values()
    ]
    return "\n".join(["| Option | Meaning | Values | Default |", "|---|---|---|---|", *rows])
