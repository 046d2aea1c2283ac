"""`warptable play`, which has a subcommand for each game."""

from pathlib import Path
from typing import Any

import rich_click as click

from warptable.cli.common import data_option, open_store
from warptable.cli.flags import game_flags, options_given
from warptable.engine.game import AnyGame
from warptable.engine.records import Record
from warptable.engine.registry import all_games, find_game


class Games(click.RichGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return [game.id for game in all_games()]

    def get_command(self, ctx: Any, cmd_name: str) -> click.Command:
        return _command_for(find_game(cmd_name))


@click.group(cls=Games, subcommand_metavar="GAME PLAYERS...")
def play() -> None:
    """Play in this terminal, as in: warptable play world Ann Bob"""


def _command_for(game: type[AnyGame]) -> click.Command:
    @click.command(game.id, help=game.pitch, params=game_flags(game))
    @click.argument("players", nargs=-1)
    @click.option("--dice", default="table", metavar="table|real", help="Whose dice to use.")
    @click.option("--preset", metavar="NAME", help="Start from options saved on the set-up page.")
    @data_option
    def command(
        players: tuple[str, ...], dice: str, preset: str | None, data: Path | None, **flags: Any
    ) -> None:
        from warptable.cli.terminal import Terminal
        from warptable.tables import hosting, presets

        with open_store(data) as store:
            with store.writing() as db:
                saved = presets.load(db, game, preset) if preset else {}
                options = saved | options_given(game, flags)
                record = Record(game=game.id, players=list(players), options=options)
                table = hosting.open_table(db, record, hosting.read_dice(dice))
            Terminal(store, table, data).play()

    return command
