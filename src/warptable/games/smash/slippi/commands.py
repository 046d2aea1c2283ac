"""`warptable slippi`."""

from pathlib import Path

import msgspec
import rich_click as click

from warptable.kit.console import A_PATH, say
from warptable.kit.watching.command import data_option, link_option, watch_until_stopped


@click.group()
def slippi() -> None:
    """Read Melee's results from Slippi replays."""


@slippi.command()
@click.argument("file", type=A_PATH)
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def read(file: Path, as_json: bool) -> None:
    """Show how a replay is read."""
    from warptable.games.smash.slippi.folder import LARGEST_REPLAY
    from warptable.games.smash.slippi.reading import read_replay
    from warptable.kit.files import naming, read_bytes

    with naming(file):
        reading = read_replay(read_bytes(file, LARGEST_REPLAY))
    if as_json:
        return say(msgspec.json.encode(reading).decode())
    place = 1
    for ports in reading.places:
        for port in ports:
            fighter = reading.characters.get(port, "nobody")
            say(f"{place}. Port {port}, {fighter}{', tied' * (len(ports) > 1)}")
        place += len(ports)
    if reading.is_a_time_out or reading.is_sudden_death or reading.ties:
        what = "Sudden Death" if reading.is_sudden_death else "tie" if reading.ties else "time-out"
        say(f"It is a {what}, so someone must confirm it.")
    return say(f"Passed over. {reading.reason}") if reading.reason else None


@slippi.command()
@click.argument("folder", type=A_PATH)
@link_option
@data_option
def watch(folder: Path, link: str | None, data: Path | None) -> None:
    """Send each new replay in FOLDER and its subfolders to a table."""
    from warptable.games.smash.slippi.watcher import SlippiWatcher

    watch_until_stopped(SlippiWatcher.of(str(folder)), link, data)
