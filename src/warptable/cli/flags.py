"""A game's options as command-line flags."""

from collections.abc import Mapping
from typing import Any

import rich_click as click

from warptable.engine.game import AnyGame
from warptable.engine.options import Option, describe


def game_flags(game: type[AnyGame]) -> list[click.Parameter]:
    return [_flag(option) for option in describe(game.options_type).values()]


def options_given(game: type[AnyGame], flags: Mapping[str, Any]) -> dict[str, object]:
    """The engine checks them, so a flag is refused in the same words as a form or a record."""
    options = describe(game.options_type)
    return {
        name: options[name].parse(value) if isinstance(value, str) else value
        for name, value in flags.items()
        if value is not None
    }


def _flag(option: Option) -> click.Parameter:
    flag = option.name.replace("_", "-")
    usual = "" if option.default in (None, "", ()) else f" Default: {option.default}."
    if option.form == "switch":
        return click.RichOption([f"--{flag}/--no-{flag}"], default=None, help=option.description)
    metavar = "|".join(option.choices) or ("N" if option.form == "number" else "TEXT")
    return click.RichOption([f"--{flag}"], metavar=metavar, help=option.description + usual)
