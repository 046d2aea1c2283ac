"""Which of a folder's replays are new, and when each is ready to be read."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from warptable.games.smash.slippi.reading import OPENING, UNREADABLE, Reading, read_replay

LARGEST_REPLAY = 256 * 1024 * 1024
SECONDS_TO_GIVE_UP = 60
"""A paused match writes nothing. One that is given up on is still read if it grows again."""
SECONDS_TO_GIVE_UP_ON_A_STRANGER = 3


class Folder:
    """It is told the time, and what may have changed."""

    def __init__(self, root: Path) -> None:
        self._marks = dict(_replays([root]))
        self._old = set(self._marks.values())
        """So that renaming or moving one does not make it new."""
        self._unread: dict[Path, float] = {}

    def look(self, changed: Iterable[Path], now: float) -> Iterator[tuple[Path, Reading]]:
        grown = [
            (p, mark)
            for p, mark in _replays(changed)
            if mark != self._marks.get(p) and mark not in self._old
        ]
        self._marks.update(grown)
        self._unread |= {path: now for path, _ in sorted(grown)}
        for path, since in list(self._unread.items()):
            try:
                with path.open("rb") as file:
                    opening = file.read(len(OPENING) + 4)
                    is_slippis = OPENING.startswith(opening[: len(OPENING)])
                    patience = (
                        SECONDS_TO_GIVE_UP if is_slippis else SECONDS_TO_GIVE_UP_ON_A_STRANGER
                    )
                    is_overdue = now - since >= patience
                    if not is_overdue and not any(opening[len(OPENING) :]):
                        continue  # Its match is still being played.
                    reading = read_replay(opening + file.read(LARGEST_REPLAY))
            except FileNotFoundError:
                del self._unread[path]
            except OSError:
                continue  # On Windows, whatever is writing it may have it locked.
            else:
                if reading.reason != UNREADABLE or is_overdue:
                    del self._unread[path]
                    yield path, reading


def _replays(places: Iterable[Path]) -> Iterator[tuple[Path, tuple[int, int]]]:
    for place in places:
        for path in place.rglob("*") if place.is_dir() else [place]:
            with suppress(OSError):
                if path.suffix.lower() == ".slp" and path.is_file():
                    yield path, (path.stat().st_size, path.stat().st_mtime_ns)
