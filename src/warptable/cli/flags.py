"""A game's options as command-line flags."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import rich_click as click

from warptable.engine.names import matching
from warptable.engine.options import Option
from warptable.kit.files import naming, read_bytes

METAVARS = {
    "number": "N",
    "text": "TEXT",
    "list": "N,N,...",
    "names": "NAME",
    "rows": "A,B;C,D",
    "files": "FILE|NAME",
}


def flags_for(options: Mapping[str, Option]) -> list[click.Parameter]:
    return [_flag(option) for option in options.values()]


def options_given(options: Mapping[str, Option], flags: Mapping[str, Any]) -> dict[str, object]:
    """The engine checks them, so a flag is refused in the same words as a form or a record."""
    return {
        name: _value(options[name], given)
        for name, given in flags.items()
        if given not in (None, ())
    }


def variant_value(option: Option, typed: Sequence[str]) -> object:
    """What follows the `=` of `--vs`. As after a flag, it may name a file."""
    is_a_file = option.form in ("file", "files") and Path(typed[-1]).is_file()
    return _value(option, typed) if is_a_file else option.parse(typed)


def _value(option: Option, given: Any) -> object:
    if option.form == "file" and not matching(given[-1], option.choices):
        with naming(given[-1]):
            return option.read(_contents(option, given[-1]))
    if option.form == "files":
        names = (
            name for each in given for name in ([each] if Path(each).is_file() else each.split(","))
        )
        return [_file_or_name(option, name.strip()) for name in names]
    return given if isinstance(given, bool) else option.parse(given)


def _file_or_name(option: Option, typed: str) -> object:
    with naming(typed):
        return _contents(option, typed) if Path(typed).is_file() else typed


def _contents(option: Option, path: str) -> object:
    from warptable.kit.wrong_files import read_file_for

    return read_file_for(option.name, read_bytes(Path(path)))


def _flag(option: Option) -> click.Parameter:
    flag = option.name.replace("_", "-")
    usual = option.spell(option.default) or option.unset
    about = f"{option.description} Default: {usual}." if usual else option.description
    if option.form == "switch":
        return click.RichOption([f"--{flag}/--no-{flag}"], default=None, help=option.description)
    metavar = (
        "|".join([*option.choices, *["FILE"] * (option.form == "file")]) or METAVARS[option.form]
    )
    return click.RichOption([f"--{flag}"], metavar=metavar, multiple=True, help=about)
