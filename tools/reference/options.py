"""Each game's options, and the lab's settings for it."""

import json
import re
from collections.abc import Iterator

from msgspec import Struct

from tools.reference.writing import document, sentence, table
from warptable.engine.options import Option, describe
from warptable.kit.plugin import Plugin
from warptable.kit.registry import all_plugins

INTRODUCTION = """
    # Each game's options

    An option is a rule that you can change before a game starts. The set-up page shows each one
    under its label. A record or a Python program uses its name, as in `star_world="closed"`.

    On the [command line](command-line.md) the name becomes a flag, as in `--star-world closed`.
    An option that is true or false has two flags, such as `--exact-finish` and `--no-exact-finish`.
    Type a list with commas, as in `--seat-lives 3,7`. For names, give the flag once for each.
"""
FOR_THE_LAB = "[The lab](lab.md) also takes these, to describe the players. They change no rule."


def page() -> str:
    return document(INTRODUCTION, (block for game in all_plugins() for block in _section(game)))


def _section(game: Plugin) -> Iterator[str]:
    yield f"## {game.title}"
    rulebook = f"../src/warptable/games/{game.id}/rulebook.md"
    yield f"Its id is `{game.id}`. [The rulebook]({rulebook}) has the rules that these change."
    yield _table(game.rules.options_type)
    yield FOR_THE_LAB
    yield _table(game.model.skills_type)


def _table(options_type: type[Struct]) -> str:
    rows = (
        (each.title, f"`{each.name}`", _values(each), _default(each), each.description)
        for each in describe(options_type).values()
    )
    return table(("Label", "Name", "Values", "Default", "Meaning"), rows)


def _values(option: Option) -> str:
    if option.form == "file":
        return ", ".join([*(f"`{choice}`" for choice in option.choices), "or a file of your own"])
    return sentence(re.sub(r'"([^"]+)"', r"`\1`", option.allowed))


def _default(option: Option) -> str:
    typed = json.dumps(option.default) if option.form == "switch" else option.spell(option.default)
    return sentence(option.unset) or (f"`{typed}`" if typed else "None")
