"""What the subcommands share."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import rich_click as click
from platformdirs import user_data_path

from warptable.cli.stopping import signals_as_ctrl_c
from warptable.engine.errors import WarptableError
from warptable.kit.console import A_PATH

if TYPE_CHECKING:
    from warptable.tables.model import Table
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
url_option = click.option("--url", metavar="URL", help="The server's address, for the links.")


@contextmanager
def store_for_play(given: Path | None, *, create: bool = True) -> Iterator["Store"]:
    """A store that is backed up while it is open, and closed properly however play is stopped."""
    from warptable.tables.housekeeping import housekeeping

    with signals_as_ctrl_c(), open_store(given, create=create) as store, housekeeping(store):
        yield store


def data_folder(given: Path | None) -> Path:
    if given is None:
        return user_data_path("warptable", appauthor=False)
    return Path(os.path.expanduser(given))  # noqa: PTH111 (pathlib's raises for an unknown user)


def open_store(given: Path | None, *, create: bool = True) -> "Store":
    """A command that only reads leaves a mistyped folder uncreated."""
    from warptable.kit.registry import all_plugins
    from warptable.tables.store import Store

    all_plugins()  # Or opening would load them inside the write lock, and a server would wait.
    folder = data_folder(given)
    if given is not None and not create and not folder.is_dir():
        raise WarptableError(f"There is no folder {folder}, so there are no tables in it.")
    return Store(folder)


def last_address(folder: Path) -> str:
    try:
        return (folder / ADDRESS_FILE).read_text(errors="replace").strip()
    except OSError:
        return f"http://127.0.0.1:{DEFAULT_PORT}"


def host_link(address: str, table: "Table") -> str:
    return f"{address.rstrip('/')}/t/{table.code}/key#{table.host_token}"
