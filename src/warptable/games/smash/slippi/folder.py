"""Which of a folder's replays are new, and when each is ready to be read.

It lists the folder at each look, because one on a network share sends no file events.
"""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from warptable.games.smash.slippi.reading import UNREADABLE, Reading, read_replay
from warptable.games.smash.slippi.replay_file import FIRST_EVENT, OPENING, written_length

LARGEST_REPLAY = 256 * 1024 * 1024
SECONDS_TO_GIVE_UP = 60
"""A paused match writes nothing. One that is given up on is still read if it grows again."""
SECONDS_OF_QUIET = 3
"""A file that is still open, or is no replay, is read once it has not grown for this long."""

Mark = tuple[int, int]
"""A file's size, and when it was changed."""


class Folder:
    """It is told the time."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._marks = dict(_replays(str(root)))
        self._old = set(self._marks.values())
        """So that renaming or moving one does not make it new."""
        self._unread: dict[str, float] = {}
        """When each last grew."""
        self._last_read: dict[str, str] = {}

    @property
    def is_there(self) -> bool:
        return os.path.isdir(self._root) and os.access(self._root, os.R_OK)  # noqa: PTH112

    def look(self, now: float) -> Iterator[tuple[Path, Reading]]:
        marks = dict(_replays(str(self._root)))
        for name in self._unread:  # Windows' listing shows a file as it was when it was opened.
            with suppress(OSError):
                marks[name] = _mark(Path(name).stat())
        grown = {
            name: mark
            for name, mark in marks.items()
            if mark != self._marks.get(name) and mark not in self._old
        }
        self._marks |= grown
        self._unread |= dict.fromkeys(sorted(grown), now)
        for name, since in list(self._unread.items()):
            try:
                reading = _read_if_ready(Path(name), now - since)
            except FileNotFoundError:
                del self._unread[name], self._marks[name]  # If its share comes back, it is new.
                continue
            except OSError:
                continue  # On Windows, whatever is writing it may have it locked.
            if reading:
                del self._unread[name]
                if self._last_read.get(name) != reading.id:  # Closing it adds nothing to its match.
                    self._last_read[name] = reading.id
                    yield Path(name), reading


def _read_if_ready(path: Path, seconds_quiet: float) -> Reading | None:
    with path.open("rb") as file:
        opening = file.read(FIRST_EVENT)
        is_slippis = OPENING.startswith(opening[: len(OPENING)])
        if seconds_quiet < SECONDS_OF_QUIET and not (is_slippis and written_length(opening)):
            return None
        reading = read_replay(opening + file.read(LARGEST_REPLAY))
    may_grow = is_slippis and seconds_quiet < SECONDS_TO_GIVE_UP
    return None if reading.reason == UNREADABLE and may_grow else reading


def _replays(folder: str) -> Iterator[tuple[str, Mark]]:
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            with suppress(OSError):
                if entry.is_dir(follow_symlinks=False):
                    yield from _replays(entry.path)
                elif _is_named_as_a_replay(entry.name) and entry.is_file():
                    yield entry.path, _mark(entry.stat())


def _mark(about: os.stat_result) -> Mark:
    return about.st_size, about.st_mtime_ns


def _is_named_as_a_replay(name: str) -> bool:
    """On a share, macOS puts a file of its own beside each one, whose name begins with "._"."""
    return name.lower().endswith(".slp") and not name.startswith("._")
