"""Reads the files of a table's upload form in a worker, by way of the disk."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import IO

from anyio import CapacityLimiter, to_thread

from warptable.engine.errors import WarptableError
from warptable.engine.wording import listing, quote
from warptable.kit.files import read_bytes
from warptable.kit.forms import Form, Upload
from warptable.kit.pictures import LARGEST_UPLOAD, Uploaded
from warptable.tables.store import Store
from warptable.web.transfers import keep_file, scratch_folder
from warptable.web.workers import in_a_worker


class Uploads:
    """One at a time, since the largest picture takes over a gigabyte once it is decoded."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._limiter = CapacityLimiter(1)

    async def read(
        self, read: Callable[[Form], Uploaded], form: Form, files: Mapping[str, IO[bytes]]
    ) -> Uploaded:
        """The form's uploads have only their names. Their bytes are in `files`, by field."""
        async with scratch_folder(self._store) as folder:
            paths = {field: folder / str(number) for number, field in enumerate(files)}
            for field, file in files.items():
                await to_thread.run_sync(keep_file, file, paths[field])
            return await in_a_worker(partial(_read, read, form, paths), self._limiter)


def _read(read: Callable[[Form], Uploaded], form: Form, paths: Mapping[str, Path]) -> Uploaded:
    names = listing(quote(upload.name) for upload in form.uploads.values())
    try:
        for field, path in paths.items():
            form.uploads[field] = Upload(form.uploads[field].name, read_bytes(path, LARGEST_UPLOAD))
        return read(form)
    except WarptableError as error:
        if not names:
            raise
        raise error.reworded(f"{names} could not be used. {error.for_a_page}") from None
