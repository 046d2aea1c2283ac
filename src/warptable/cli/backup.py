"""`warptable backup`."""

from pathlib import Path

import rich_click as click

from warptable.cli.common import data_option, open_store
from warptable.kit.console import A_PATH, say


@click.command()
@click.argument("folder", type=A_PATH)
@data_option
def backup(folder: Path, data: Path | None) -> None:
    """Copy all that is saved into FOLDER, even while the server runs."""
    with open_store(data, create=False) as store:
        store.back_up(folder)
    say(f"Copied. To use the copy, run: warptable --data {folder}")
