"""`warptable snes`."""

from pathlib import Path

import rich_click as click

from warptable.engine.errors import WarptableError
from warptable.kit.watching.command import data_option, link_option, watch_until_stopped


@click.group()
def snes() -> None:
    """Read Super Mario World's results from an emulator or a console."""


@snes.command()
@link_option
@click.option("--retroarch", metavar="HOST:PORT", help="Where RetroArch takes network commands.")
@click.option("--usb2snes", metavar="URL", help="Where SNI or QUsb2Snes listens.")
@data_option
def watch(link: str | None, retroarch: str | None, usb2snes: str | None, data: Path | None) -> None:
    """Tell a table how each level ends. It reads the game's memory, and never writes to it.

    Given no address, it looks for both programs on this computer, at their usual ports.
    """
    from warptable.games.world.snes.addresses import retroarch_at, usb2snes_at
    from warptable.games.world.snes.watcher import SnesWatcher

    if retroarch is not None and usb2snes is not None:
        raise WarptableError("Give --retroarch or --usb2snes, and not both.")
    if retroarch is not None:
        watcher = SnesWatcher((retroarch_at(retroarch),))
    elif usb2snes is not None:
        watcher = SnesWatcher((usb2snes_at(usb2snes),))
    else:
        watcher = SnesWatcher()
    watch_until_stopped(watcher, link, data)
