"""The command line's commands and flags."""

import re
from collections.abc import Iterator, Sequence
from inspect import cleandoc

import click

from tools.reference.writing import document, table
from warptable.cli.main import main
from warptable.engine.wording import listing
from warptable.kit.registry import all_plugins, find_plugin
from warptable.lab.studies import settings

INTRODUCTION = """
    # The command line

    `warptable` by itself is the same as `warptable serve`. Add `--help` to any command to see its
    flags, or run `warptable --version` to see which release you have.

    Words in capitals stand for what you type. A part in square brackets may be left out, and one
    that ends in `...` may be given several times.
"""
TAKES_OPTIONS = "`GAME` is {}. The command also takes [that game's options](options.md) as flags."


def page() -> str:
    commands = (_section([name], command) for name, command in _subcommands(main).items())
    return document(INTRODUCTION, (block for section in commands for block in section))


def _section(names: Sequence[str], command: click.Command) -> Iterator[str]:
    subcommands = _subcommands(command)
    yield f"{'#' * (len(names) + 1)} `{' '.join(names)}`"
    yield re.sub(r"as in: (.+)", r"as in `\1`.", cleandoc(command.help or ""))
    if list(subcommands) == [game.id for game in all_plugins()]:
        yield _usage([*names, "GAME"], next(iter(subcommands.values())))
        yield TAKES_OPTIONS.format(listing((f"`{game}`" for game in subcommands), "or"))
        yield _flags_table(_flags_besides_options(subcommands))
        return
    if not isinstance(command, click.Group) or command.invoke_without_command:
        yield _usage(names, command)
        yield _flags_table(_flags(command))
    for name, subcommand in subcommands.items():
        yield from _section([*names, name], subcommand)


def _subcommands(command: click.Command) -> dict[str, click.Command]:
    if not isinstance(command, click.Group):
        return {}
    context = click.Context(command)
    found = {name: command.get_command(context, name) for name in command.list_commands(context)}
    return {name: each for name, each in found.items() if each}


def _usage(names: Sequence[str], command: click.Command) -> str:
    context = click.Context(command)
    arguments = [piece for each in command.params for piece in each.get_usage_pieces(context)]
    flags = ["[FLAGS]"] if _flags(command) else []
    return f"```sh\n{' '.join(['warptable', *names, *arguments, *flags])}\n```"


def _flags(command: click.Command, without: Sequence[str] = ()) -> dict[str, str]:
    """Each flag as it is typed, with what it does."""
    flags = (each for each in command.params if isinstance(each, click.Option))
    return {_spelled(flag): _meaning(flag) for flag in flags if flag.name not in without}


def _flags_besides_options(by_game: dict[str, click.Command]) -> dict[str, str]:
    own = {game: _flags(each, list(settings(find_plugin(game)))) for game, each in by_game.items()}
    merged = {flag: meaning for flags in own.values() for flag, meaning in flags.items()}
    for flag in merged:
        if len(games := [f"`{game}`" for game in own if flag in own[game]]) < len(own):
            merged[flag] += f" Only for {listing(games)}."
    return merged


def _flags_table(flags: dict[str, str]) -> str:
    return table(("Flag", "Meaning"), ((f"`{flag}`", meaning) for flag, meaning in flags.items()))


def _spelled(flag: click.Option) -> str:
    choices = "|".join(flag.type.choices) if isinstance(flag.type, click.Choice) else ""
    return " ".join(filter(None, [flag.opts[0], flag.metavar or choices]))


def _meaning(flag: click.Option) -> str:
    meaning = flag.help or ""
    has_a_default = not flag.is_flag and isinstance(flag.default, int | str) and flag.default != ""
    if has_a_default and "Default" not in meaning:
        meaning += f" Default: {flag.default}."
    if flag.envvar and str(flag.envvar) not in meaning:
        meaning += f" Or set {flag.envvar}."
    return meaning
