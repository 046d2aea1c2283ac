"""`warptable shelf`."""

from pathlib import Path

import rich_click as click

from warptable.cli.common import data_option, open_store
from warptable.engine.wording import count
from warptable.kit.console import A_PATH, say, write_new


@click.command()
@click.argument("folder", type=A_PATH)
@data_option
def shelf(folder: Path, data: Path | None) -> None:
    """Copy every browser's saved characters, packs and maps into FOLDER."""
    from warptable.tables.user_files import all_user_files

    with open_store(data, create=False) as store, store.reading() as db:
        files = all_user_files(db)
    for number, (game_id, kind, saved) in enumerate(files, start=1):
        write_new(folder / f"{game_id}-{kind}-{number}.toml", saved)
    say(f"Wrote {count(len(files), 'file')} to {folder}.")
