"""What the commands that watch a console have in common. `--help` imports it, so it is light."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import rich_click as click
from platformdirs import user_data_path

from warptable.kit.console import A_PATH, say

if TYPE_CHECKING:
    from warptable.kit.watching.watcher import Watcher

link_option = click.option(
    "--table", "link", metavar="LINK", help="From the command in the host's menu."
)
data_option = click.option(
    "--data", type=A_PATH, metavar="DIR", envvar="WARPTABLE_DATA", help="Where unsent results wait."
)


def watch_until_stopped(watcher: "Watcher", link: str | None, data: Path | None) -> None:
    from warptable.kit.watching.reporter import run

    with suppress(KeyboardInterrupt):
        run(watcher, link or "", data or user_data_path("warptable", appauthor=False), say)
