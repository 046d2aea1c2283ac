"""The server's imports and exports. Worker processes do the slow parts, so no table waits."""

import shutil
from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import ExitStack, asynccontextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, TypeAlias, TypeVar

from anyio import CapacityLimiter, to_thread

from warptable.clubs.model import Club
from warptable.clubs.transfers import Replayed, move_club_in, replay_club
from warptable.kit.files import read_bytes
from warptable.tables.errors import DamagedTableError, StoreError, not_saved
from warptable.tables.model import Table
from warptable.tables.store import Store
from warptable.tables.transfers.archive import LARGEST_BUNDLE
from warptable.tables.transfers.exporting import Exported, Form, export_from, is_small
from warptable.tables.transfers.moving import Enter, move_in
from warptable.tables.transfers.replaying import Report, Source, replay
from warptable.tables.transfers.workspace import SCRATCH, workspace
from warptable.web.workers import in_a_worker

T = TypeVar("T")
Reader: TypeAlias = Callable[[bytes], Source]

MOST_AT_ONCE = 2
UPLOAD, TALLY = "upload", "tally"


@dataclass
class Progress:
    """How far one import has got. Until it has a folder, it is waiting for its turn."""

    folder: Path | None = None
    moved: float | None = None
    is_over: bool = False

    def now(self) -> tuple[str, float]:
        """What is being done, and what share of that is done."""
        if self.moved is not None:
            return "Saving the table", self.moved
        if self.folder is None:
            return "Waiting for other imports", 0
        try:
            return "Replaying the game", (self.folder / TALLY).stat().st_size / 100
        except OSError:
            return "Reading the file", 0

    def note_moved(self, share: float) -> None:
        if self.is_over:  # A thread cannot be cancelled, so this is where it learns.
            raise StoreError("Warptable was stopped, so nothing was imported.")
        self.moved = share


class Transfers:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._turns, self._importers, self._readers = (
            CapacityLimiter(MOST_AT_ONCE) for _ in range(3)
        )
        self.progress: dict[Hashable, Progress] = {}

    async def export(self, code: str, form: Form) -> Exported:
        """An export only reads, so a table that it finds damaged is repaired here."""
        await to_thread.run_sync(self._store.keep_in_place)
        try:
            return await self._export(code, form)
        except DamagedTableError as damage:
            await to_thread.run_sync(self._store.repair, damage)
        return await self._export(code, form)

    async def _export(self, code: str, form: Form) -> Exported:
        job = partial(export_from, self._store.path, code, form)
        is_quick = await to_thread.run_sync(is_small, self._store.path, code)
        return await (to_thread.run_sync(job) if is_quick else self.read(job))

    async def read(self, job: Callable[[], T]) -> T:
        """Run a job that reads something large. It never waits behind an import."""
        return await in_a_worker(job, self._readers)

    async def import_file(
        self,
        file: IO[bytes],
        read: Reader,
        browser: str = "",
        ticket: Hashable = None,
        enter: Enter | None = None,
    ) -> Table:
        """Make a table of a file, with this browser as its host. `read` is run in a worker."""
        async with self._importing(file, ticket) as (folder, moved):
            table = await in_a_worker(partial(_replay_upload, folder, read), self._importers)
            return await to_thread.run_sync(
                move_in, self._store, folder / SCRATCH, table, moved, browser, enter
            )

    async def import_club(self, file: IO[bytes], browser: str, ticket: Hashable) -> Club:
        async with self._importing(file, ticket) as (folder, moved):
            club = await in_a_worker(partial(_replay_club, folder), self._importers)
            return await to_thread.run_sync(move_club_in, self._store, folder, club, moved, browser)

    @asynccontextmanager
    async def _importing(
        self, file: IO[bytes], ticket: Hashable
    ) -> AsyncIterator[tuple[Path, Report]]:
        """Wait for a turn. Gives a folder with the file in it, and what to tell of the move."""
        progress = self.progress[ticket] = Progress()
        try:
            async with self._turns, scratch_folder(self._store) as folder:
                progress.folder = folder
                await to_thread.run_sync(keep_file, file, folder / UPLOAD)
                yield folder, progress.note_moved
        finally:
            progress.is_over = True
            self.progress.pop(ticket, None)


@asynccontextmanager
async def scratch_folder(store: Store) -> AsyncIterator[Path]:
    """Making one may sweep, and leaving it deletes large files, so both are off the loop."""
    held = ExitStack()
    try:
        yield await to_thread.run_sync(lambda: held.enter_context(workspace(store)))
    finally:
        await to_thread.run_sync(held.close)


def keep_file(file: IO[bytes], path: Path) -> None:
    try:
        with path.open("wb") as kept:
            shutil.copyfileobj(file, kept)
    except OSError as error:
        raise not_saved(error) from error


def _replay_upload(folder: Path, read: Reader) -> Table:
    source = read(read_bytes(folder / UPLOAD, LARGEST_BUNDLE))
    return replay(source, folder / SCRATCH, _tally_in(folder))


def _replay_club(folder: Path) -> Replayed:
    return replay_club(read_bytes(folder / UPLOAD, LARGEST_BUNDLE), folder, _tally_in(folder))


def _tally_in(folder: Path) -> Report:
    """A worker reports by adding a byte to a file for each per cent that is done.

    If the server was killed, that fails once the folder has been swept, which ends the work.
    """
    tallied = -1

    def tally(share: float) -> None:
        nonlocal tallied
        if (percent := int(100 * share)) > tallied:
            with (folder / TALLY).open("ab") as file:
                file.write(b"." * (percent - file.tell()))
            tallied = percent

    return tally
