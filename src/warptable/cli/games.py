"""A command that has a subcommand for each game."""

from collections.abc import Callable
from typing import Any

import rich_click as click

from warptable.engine.game import AnyGame
from warptable.kit.registry import all_games, find_game


def for_each_game(command_for: Callable[[type[AnyGame]], click.Command]) -> type[click.RichGroup]:
    class Games(click.RichGroup):
        def list_commands(self, ctx: Any) -> list[str]:
            return [game.id for game in all_games()]

        def get_command(self, ctx: Any, cmd_name: str) -> click.Command:
            return command_for(find_game(cmd_name))

    return Games
