"""A command that has a subcommand for each game."""

from collections.abc import Callable
from typing import Any

import rich_click as click

from warptable.kit.plugin import Plugin
from warptable.kit.registry import all_plugins, find_plugin


def for_each_game(command_for: Callable[[Plugin], click.Command]) -> type[click.RichGroup]:
    class Games(click.RichGroup):
        def list_commands(self, ctx: Any) -> list[str]:
            return [game.id for game in all_plugins()]

        def get_command(self, ctx: Any, cmd_name: str) -> click.Command:
            return command_for(find_plugin(cmd_name))

    return Games
