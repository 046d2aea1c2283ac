"""What the subcommands share."""

from pathlib import Path
from typing import TYPE_CHECKING

import rich_click as click
from platformdirs import user_data_path

from warptable.engine.wording import printable

if TYPE_CHECKING:
    from warptable.tables.store import Store

DEFAULT_PORT = 8064
ADDRESS_FILE = "last-address.txt"
"""Where the server last listened, so that other commands can print links to it."""

data_option = click.option(
    "--data",
    type=click.Path(path_type=Path, readable=False),
    metavar="DIR",
    envvar="WARPTABLE_DATA",
    help="The folder that tables are saved in. Your user data folder, unless given.",
)


def open_store(folder: Path | None) -> "Store":
    from warptable.tables.store import Store

    return Store(folder.expanduser() if folder else user_data_path("warptable", appauthor=False))


def say(text: str = "") -> None:
    click.echo(printable(text))


def complain(text: str) -> None:
    click.echo(printable(text), err=True)
