"""`warptable tables export` and `warptable tables import`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import rich_click as click

from warptable.cli.common import data_option, host_link, last_address, open_store
from warptable.kit.console import A_PATH, complain, say, write_new


@click.command()
@click.argument("code")
@click.argument("file", required=False, type=A_PATH)
@data_option
@click.pass_obj
def export(group_data: Path | None, code: str, file: Path | None, data: Path | None) -> None:
    """Write a table to a new FILE: a bundle if it ends in .warptable, or else a record.

    With no FILE, print the record.
    """
    from warptable.tables.tokens import read_code
    from warptable.tables.transfers import archive, exporting

    code, is_a_bundle = read_code(code), file and file.name.lower().endswith(archive.ENDING)
    with open_store(data or group_data, create=False) as store, store.reading() as db:
        saved, warning = exporting.export(db, code, "bundle" if is_a_bundle else "record")
        if repair := db.table(code).repair:
            complain(repair)
    if file is None:
        click.echo(saved, nl=False)
    else:
        write_new(file, saved)
        say(f"Wrote {file}.")
    if warning:
        complain(f"{warning}\nTo do so, run: warptable tables export {code} {code}{archive.ENDING}")


@click.command("import")
@click.argument("file", type=A_PATH)
@click.option(
    "--dice",
    type=click.Choice(["table", "real"]),
    help="Whose dice to use from here on. Unless given, a bundle's own, or else the table's.",
)
@click.option("--url", metavar="URL", help="The server's address, for the link.")
@data_option
@click.pass_context
def import_(
    context: click.Context, file: Path, dice: str | None, url: str | None, data: Path | None
) -> None:
    """Make a new table from a bundle or a record, and print its host link."""
    from warptable.kit.files import naming, read_bytes
    from warptable.tables.hosting import read_dice
    from warptable.tables.transfers.archive import LARGEST_BUNDLE
    from warptable.tables.transfers.moving import move_in
    from warptable.tables.transfers.replaying import read_record_or_bundle, replay
    from warptable.tables.transfers.workspace import SCRATCH, workspace

    with naming(file):
        source = read_record_or_bundle(read_bytes(file, LARGEST_BUNDLE), "table")
    source = source._replace(dice=read_dice(dice or source.dice))
    with open_store(data or context.obj) as store, workspace(store) as folder:
        with naming(file), progress("Replaying the game") as report:
            table = replay(source, folder / SCRATCH, report)
        with progress("Saving the table") as report:
            table = move_in(store, folder / SCRATCH, table, report)
    url = url or (context.parent.params["url"] if context.parent else None)
    say(f"Imported {file} as table {table.code}. {table.plugin.title}: {table.heading}")
    say("This host link gives control of it, so keep it to yourself:")
    say(host_link(url or last_address(store.path.parent), table))


@contextmanager
def progress(doing: str) -> Iterator[Callable[[float], None]]:
    """A bar on stderr, if that is a terminal, and what moves it."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(doing, total=1)
        yield lambda share: bar.update(task, completed=share)
