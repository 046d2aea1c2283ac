"""`warptable play`, which has a subcommand for each game."""

from pathlib import Path
from typing import Any

import rich_click as click

from warptable.cli.common import data_option, store_for_play
from warptable.cli.flags import flags_for, options_given
from warptable.cli.games import for_each_game
from warptable.engine.options import describe
from warptable.kit.plugin import Plugin


def _command_for(game: Plugin) -> click.Command:
    flags = flags_for(describe(game.rules.options_type))
    if game.opponents:
        about = "Seat a bot after the people. Give it again for another."
        flags.append(
            click.RichOption(["--bot"], multiple=True, metavar="|".join(game.opponents), help=about)
        )

    @click.command(game.id, help=game.pitch, params=flags)
    @click.argument("players", nargs=-1)
    @click.option("--dice", default="table", metavar="table|real", help="Whose dice to use.")
    @click.option("--preset", metavar="NAME", help="Start from options saved on the set-up page.")
    @data_option
    def command(
        players: tuple[str, ...],
        dice: str,
        preset: str | None,
        data: Path | None,
        bot: tuple[str, ...] = (),
        **given: Any,
    ) -> None:
        from warptable.cli.terminal import Terminal
        from warptable.tables import hosting, presets
        from warptable.tables.line_up import Player

        with store_for_play(data) as store:
            with store.writing() as db:
                saved = presets.load(db, game, preset) if preset else {}
                options = saved | options_given(describe(game.rules.options_type), given)
                seated = [*map(Player, players), *(Player("", each.lower()) for each in bot)]
                table = hosting.open_game(db, game.id, seated, options, hosting.read_dice(dice))
            Terminal(store, table, data).play()

    return command


@click.group(cls=for_each_game(_command_for), subcommand_metavar="GAME PLAYERS...")
def play() -> None:
    """Play in this terminal, as in: warptable play world Ann Bob"""
