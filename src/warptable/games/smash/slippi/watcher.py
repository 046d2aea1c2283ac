"""Watches the folder that Slippi saves replays in."""

import os
import time
from dataclasses import dataclass
from pathlib import Path

from warptable.engine.errors import WarptableError
from warptable.games.smash.slippi.folder import Folder
from warptable.games.smash.slippi.reading import Reading
from warptable.kit.watching.watcher import ConsoleStatus, Reporting, Watcher

USUAL_FOLDER = r"~\Documents\Slippi" if os.name == "nt" else "~/Slippi"
SHORTEST_REST, LONGEST_REST = 0.5, 5
RESTS_FOR_EACH_LOOK = 9
"""A large or far folder is slow to list, and is listed less often, to leave Melee the computer."""


@dataclass(frozen=True)
class SlippiWatcher(Watcher):
    game_id = "smash"
    reading_type = Reading

    root: Path

    @classmethod
    def of(cls, typed: str) -> "SlippiWatcher":
        """Windows' "Copy as path" adds quotes."""
        name = os.path.expanduser(typed.strip().strip('"'))  # noqa: PTH111 (pathlib's can raise)
        if not os.path.isdir(name):  # noqa: PTH112 (so can this one)
            missing = f"There is no folder {name}. " if name else ""
            raise WarptableError(f"{missing}Give the folder that Slippi saves replays in.")
        return cls(Path(name).resolve())

    def watch(self, reporting: Reporting) -> None:
        folder = Folder(self.root)
        reporting.say(f"Watching {self.root} for new replays. Press Ctrl-C to stop.")
        while True:
            began = time.monotonic()
            for path, reading in folder.look(began):
                reporting.say(f"Read {path.name}.")
                reporting.add(reading)
            words = (
                "Watching for Slippi's replays."
                if folder.is_there
                else "The replay folder cannot be read."
            )
            reporting.set_status(ConsoleStatus(folder.is_there, words))
            rest = RESTS_FOR_EACH_LOOK * (time.monotonic() - began)
            reporting.rest(min(max(rest, SHORTEST_REST), LONGEST_REST))
