"""`warptable clubs`."""

from pathlib import Path
from typing import TYPE_CHECKING

import rich_click as click

from warptable.cli.common import data_option, last_address, open_store, url_option
from warptable.cli.transfers import progress
from warptable.engine.wording import count
from warptable.kit.console import A_PATH, say, write_new

if TYPE_CHECKING:
    from warptable.clubs.model import Club


@click.group(invoke_without_command=True)
@data_option
@url_option
@click.pass_context
def clubs(context: click.Context, data: Path | None, url: str | None) -> None:
    """List clubs with their host links, or export or import one."""
    context.obj = data
    if context.invoked_subcommand:
        return
    from warptable.clubs import storage

    with open_store(data, create=False) as store, store.reading() as db:
        found = list(storage.clubs(db))
        for club in found:
            members, games = len(club.members), storage.count_tables(db, club.code)
            say(f"{club.code}  {club.name}: {count(members, 'member')}, {count(games, 'game')}")
            say(f"        {_host_link(url or last_address(store.path.parent), club)}")
    say("A host link gives control of its club, so keep it to yourself." if found else "No clubs.")


@clubs.command()
@click.argument("code")
@click.argument("file", type=A_PATH)
@data_option
@click.pass_obj
def export(group_data: Path | None, code: str, file: Path, data: Path | None) -> None:
    """Write a club to a new FILE: its results if that ends in .csv, or else the whole club."""
    from warptable.clubs.histories import Histories
    from warptable.clubs.spreadsheet import results_csv
    from warptable.clubs.transfers import export_club
    from warptable.tables.tokens import read_code

    with open_store(data or group_data, create=False) as store:
        history, is_csv = Histories(store).of(read_code(code)), file.suffix.lower() == ".csv"
        saved = results_csv(history) if is_csv else export_club(store.path, history.club.code)
    write_new(file, saved)
    say(f"Wrote {file}.")


@clubs.command("import")
@click.argument("file", type=A_PATH)
@url_option
@data_option
@click.pass_context
def import_(context: click.Context, file: Path, url: str | None, data: Path | None) -> None:
    """Make a new club from an exported one, and print its host link."""
    from warptable.clubs.transfers import move_club_in, replay_club
    from warptable.kit.files import naming, read_bytes
    from warptable.tables.transfers.archive import LARGEST_BUNDLE
    from warptable.tables.transfers.workspace import workspace

    with naming(file):
        saved = read_bytes(file, LARGEST_BUNDLE)
    with open_store(data or context.obj) as store, workspace(store) as folder:
        with naming(file), progress("Replaying the games") as report:
            replayed = replay_club(saved, folder, report)
        with progress("Saving the club") as report:
            club = move_club_in(store, folder, replayed, report)
    url = url or (context.parent.params["url"] if context.parent else None)
    say(f"Imported {file} as club {club.code}: {club.name}.")
    say("This host link gives control of it, so keep it to yourself:")
    say(_host_link(url or last_address(store.path.parent), club))


def _host_link(address: str, club: "Club") -> str:
    return f"{address.rstrip('/')}/c/{club.code}/key#{club.token}"
