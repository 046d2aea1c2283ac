"""`warptable resume`."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import rich_click as click

from warptable.cli.common import data_option, store_for_play

if TYPE_CHECKING:
    from warptable.tables.model import Table
    from warptable.tables.transaction import Transaction


@click.command()
@click.argument("code", required=False)
@data_option
def resume(code: str | None, data: Path | None) -> None:
    """Go on with a saved table in this terminal: the last one played, unless CODE is given."""
    from warptable.cli.terminal import Terminal
    from warptable.tables.play import must_have_started
    from warptable.tables.tokens import read_code

    with store_for_play(data, create=False) as store:
        with store.reading() as db:
            table = db.table(read_code(code)) if code else _last_unfinished(db)
        must_have_started(table)
        Terminal(store, table, data).play()


def _last_unfinished(db: "Transaction") -> "Table":
    from warptable.tables.errors import NoSuchTableError, StoreError

    for code in db.codes():
        with suppress(StoreError):
            table = db.table(code)
            if not table.in_lobby and not table.finished:
                return table
    raise NoSuchTableError("There is no game to resume. Start one with: warptable play")
