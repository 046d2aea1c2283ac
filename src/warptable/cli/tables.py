"""`warptable tables`."""

from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

import rich_click as click

from warptable.cli.common import data_option, host_link, last_address, open_store, url_option
from warptable.cli.transfers import export, import_
from warptable.kit.console import say

if TYPE_CHECKING:
    from warptable.tables.transaction import Transaction


@click.group(invoke_without_command=True, commands=[export, import_])
@data_option
@url_option
@click.pass_context
def tables(context: click.Context, data: Path | None, url: str | None) -> None:
    """List saved tables with their host links, or export, import, delete or restore one."""
    context.obj = data
    if context.invoked_subcommand:
        return
    with open_store(data, create=False) as store, store.reading() as db:
        address = url or last_address(store.path.parent)
        codes = db.codes()
        for code in codes:
            for line in _describe(db, code, address):
                say(line)
        for line in _describe_deleted(db):
            say(line)
    say(
        "A host link gives control of its table, so keep it to yourself." if codes else "No tables."
    )


@tables.command()
@click.argument("code")
@click.option("--yes", is_flag=True, help="Do not ask first.")
@data_option
@click.pass_obj
def delete(group_data: Path | None, code: str, yes: bool, data: Path | None) -> None:
    """Delete a table. It can be restored for 30 days."""
    from warptable.tables.tokens import read_code

    code = read_code(code)
    with open_store(data or group_data, create=False) as store:
        with store.reading() as db:
            heading = next(_describe(db, code, ""))
        if not yes:
            say(heading)
            click.confirm("Delete it?", abort=True)
        with store.writing() as db:
            db.delete(code)
    say(f"Deleted table {code}. For 30 days, this brings it back: warptable tables restore {code}")


@tables.command()
@click.argument("code")
@data_option
@click.pass_obj
def restore(group_data: Path | None, code: str, data: Path | None) -> None:
    """Bring back a table that was deleted in the last 30 days."""
    from warptable.tables.tokens import read_code

    code = read_code(code)
    with open_store(data or group_data, create=False) as store, store.writing() as db:
        db.restore(code)
    say(f"Table {code} is back. Its links and seats work as before.")


def _describe_deleted(db: "Transaction") -> Iterator[str]:
    from warptable.tables.errors import StoreError

    if not (deleted := db.deleted()):
        return
    yield "Deleted. To bring one back, run: warptable tables restore CODE"
    for code, until in deleted.items():
        try:
            table = db.deleted_table(code)
            about = f"{table.plugin.title}: {table.heading}"
        except StoreError:
            about = "A table that cannot be opened"
        yield f"{code}  {about} (kept until {datetime.fromtimestamp(until):%Y-%m-%d})"
    yield ""


def _describe(db: "Transaction", code: str, address: str) -> Iterator[str]:
    from warptable.commentary.log import status_of
    from warptable.engine.capabilities.secrets import ANYBODY
    from warptable.tables.errors import StoreError
    from warptable.tables.views import TableView

    try:
        table = db.table(code)
    except StoreError as error:
        yield f"{code}  {error}"
    else:
        yield f"{code}  {table.plugin.title}: {table.heading}"
        status = status_of(TableView(table, ANYBODY))
        yield f"       {datetime.fromtimestamp(table.updated):%Y-%m-%d %H:%M}  {status}"
        if table.repair:
            yield f"       {table.repair}"
        yield f"       {host_link(address, table)}"
    yield ""
