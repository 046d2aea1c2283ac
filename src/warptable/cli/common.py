"""What the subcommands share."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

import rich_click as click
from platformdirs import user_data_path

from warptable.engine.errors import WarptableError
from warptable.kit.console import A_PATH

if TYPE_CHECKING:
    from warptable.tables.store import Store

DEFAULT_PORT = 8064
ADDRESS_FILE = "last-address.txt"
"""Where the server last listened, so that other commands can print links to it."""

data_option = click.option(
    "--data",
    type=A_PATH,
    metavar="DIR",
    envvar="WARPTABLE_DATA",
    help="The folder that tables are saved in. Your user data folder, unless given.",
)


def open_store(given: Path | None, *, create: bool = True) -> "Store":
    """A command that only reads leaves a mistyped folder uncreated."""
    from warptable.tables.store import Store

    if given is None:
        return Store(user_data_path("warptable", appauthor=False))
    folder = Path(os.path.expanduser(given))  # noqa: PTH111 (pathlib's raises for an unknown user)
    if not create and not folder.is_dir():
        raise WarptableError(f"There is no folder {folder}, so there are no tables in it.")
    return Store(folder)
