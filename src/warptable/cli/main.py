"""The command itself. Subcommands import the server and the store only when they run."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any

import rich_click as click

from warptable.cli.backup import backup
from warptable.cli.clubs import clubs
from warptable.cli.odds import odds
from warptable.cli.play import play
from warptable.cli.replay import replay
from warptable.cli.resume import resume
from warptable.cli.serve import serve
from warptable.cli.shelf import shelf
from warptable.cli.sim import sim
from warptable.cli.streams import prepare_streams
from warptable.cli.tables import tables
from warptable.engine.errors import WarptableError
from warptable.kit.console import complain


@cache
def _brought_by_games() -> dict[str, EntryPoint]:
    """Registered apart from the games, so that --help loads no rules."""
    return {entry.name: entry for entry in entry_points(group="warptable.commands")}


class Warptable(click.RichGroup):
    """Its own commands, and those that the games bring."""

    def main(self, *args: Any, **kwargs: Any) -> Any:
        prepare_streams()
        return super().main(*args, **kwargs)

    def list_commands(self, ctx: Any) -> list[str]:
        return [*self.commands, *_brought_by_games()]

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name in self.commands or cmd_name not in (brought := _brought_by_games()):
            return self.commands.get(cmd_name)
        return brought[cmd_name].load()

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """With no subcommand it serves, so `warptable --lan` is `warptable serve --lan`."""
        if len(args) > 2 and args[0] == "--data" and args[2] in self.commands:
            args = [*args[2:], *args[:2]]
        elif not args or (args[0].startswith("-") and args[0] not in ("-h", "--help", "--version")):
            args = ["serve", *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except WarptableError as error:
            complain(str(error))
            ctx.exit(1)


@click.group(
    cls=Warptable,
    commands=[serve, play, resume, tables, clubs, shelf, backup, replay, odds, sim],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="warptable")
def main() -> None:
    """A game-night table for Mario tabletop games.

    Run it with no command to start the table, or with --lan so that phones can join.
    """
