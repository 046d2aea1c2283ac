"""`warptable slippi`."""

import time
from contextlib import suppress
from pathlib import Path

import msgspec
import rich_click as click

from warptable.engine.errors import WarptableError
from warptable.kit.console import A_PATH, say

MILLISECONDS_BETWEEN_LOOKS = 500


@click.group()
def slippi() -> None:
    """Read Melee's results from Slippi replays."""


@slippi.command()
@click.argument("file", type=A_PATH)
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def read(file: Path, as_json: bool) -> None:
    """Show how a replay is read."""
    from warptable.games.smash.slippi.folder import LARGEST_REPLAY
    from warptable.games.smash.slippi.reading import must_have_the_extra, read_replay
    from warptable.kit.files import naming, read_bytes

    must_have_the_extra()
    with naming(file):
        reading = read_replay(read_bytes(file, LARGEST_REPLAY))
    if as_json:
        return say(msgspec.json.encode(reading).decode())
    for place, port in enumerate(reading.order or (), start=1):
        say(f"{place}. Port {port}, {reading.characters[port]}")
    if reading.is_a_time_out or reading.is_sudden_death:
        what = "Sudden Death" if reading.is_sudden_death else "time-out"
        say(f"It is a {what}, so someone must confirm it.")
    return say(f"Passed over. {reading.reason}") if reading.reason else None


@slippi.command()
@click.argument("folder", type=A_PATH)
@click.option("--table", "link", metavar="LINK", help="From the command in the host's menu.")
@click.option(
    "--data", type=A_PATH, metavar="DIR", envvar="WARPTABLE_DATA", help="Where unsent results wait."
)
def watch(folder: Path, link: str | None, data: Path | None) -> None:
    """Send each new replay in FOLDER and its subfolders to a table."""
    from platformdirs import user_data_path

    from warptable.games.smash.slippi.folder import Folder
    from warptable.games.smash.slippi.outbox import AwayError, Outbox
    from warptable.games.smash.slippi.reading import must_have_the_extra

    must_have_the_extra()
    import watchfiles

    folder = folder.expanduser().resolve()
    if not folder.is_dir():
        raise WarptableError(
            f"There is no folder {folder}. Give the one that Slippi saves replays in."
        )
    outbox = Outbox(link or "", data or user_data_path("warptable", appauthor=False))
    replays, changed, is_away = Folder(folder), [folder], False
    with suppress(AwayError):
        say(outbox.greet())
    say(f"Watching {folder} for new replays. Press Ctrl-C to stop.")
    pace = MILLISECONDS_BETWEEN_LOOKS
    with suppress(KeyboardInterrupt):
        for changes in watchfiles.watch(
            folder, watch_filter=None, debounce=pace, rust_timeout=pace, yield_on_timeout=True
        ):
            for path, reading in replays.look(
                [*changed, *(Path(name) for _, name in changes)], time.monotonic()
            ):
                say(f"Read {path.name}.")
                outbox.add(reading)
            changed = []  # The first look took in all that happened before watching began.
            try:
                for said in outbox.send():
                    say(f"  {said}")
                is_away = False
            except AwayError:
                if not is_away:
                    say(f"  {outbox.address} is not answering. Results will wait until it does.")
                is_away = True
