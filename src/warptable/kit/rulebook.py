"""A game's rulebook: Markdown in its folder, with an anchor on every numbered rule."""

from functools import cache
from inspect import cleandoc

from markupsafe import Markup

from warptable.engine.options import describe
from warptable.kit import markdown
from warptable.kit.plugin import Plugin

OPTIONS_GO_HERE = "<!-- The table of options is made from options.py. -->"


@cache
def rulebook_html(plugin: Plugin) -> Markup:
    file = plugin.file("rulebook.md")
    source = file.read_text(encoding="utf-8") if file else _default_rulebook(plugin)
    tokens = markdown.parse(source.replace(OPTIONS_GO_HERE, _options_table(plugin)))
    for token in tokens:
        if token.type == "list_item_open" and token.info:
            token.attrSet("id", f"rule-{token.info}")
    html = str(markdown.to_html(tokens))
    return Markup(html.replace("<strong>Ruling:", '<strong class="ruling">Ruling:'))


def _default_rulebook(plugin: Plugin) -> str:
    """The docstring of the game's rules, and its options."""
    rules = cleandoc(plugin.rules.__doc__ or plugin.pitch)
    options = f"## Options\n\n{OPTIONS_GO_HERE}" if describe(plugin.rules.options_type) else ""
    return f"# {plugin.title}\n\n{rules}\n\n{options}"


def _options_table(plugin: Plugin) -> str:
    rows = [
        f"| {option.title} (`{option.name}`) | {option.description} | {option.allowed} "
        f"| {option.unset or option.in_words(option.default) or 'none'} |"
        for option in describe(plugin.rules.options_type).values()
    ]
    return "\n".join(["| Option | Meaning | Values | Default |", "|---|---|---|---|", *rows])
