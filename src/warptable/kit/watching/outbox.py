"""Readings on their way to a table. They wait on disk, so a server that is away loses none."""

import os
from collections.abc import Iterator
from pathlib import Path
from threading import Lock

import msgspec
from msgspec import Struct

from warptable.engine.errors import WarptableError
from warptable.kit.watching.link import Reply, TableLink


class Outbox:
    """One thread may add while another sends."""

    def __init__(self, link: TableLink, folder: Path, reading_type: type[Struct]) -> None:
        self._link, self._lock = link, Lock()
        self._path = folder / f"unsent-{link.name}.json"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            saved = self._path.read_bytes() if self._path.exists() else b"[]"
            self._waiting: list[Struct] = msgspec.json.decode(saved, type=list[reading_type])  # type: ignore[valid-type]
        except (OSError, msgspec.DecodeError, UnicodeError) as error:
            raise self._cannot_keep(error) from error

    def add(self, reading: Struct) -> None:
        with self._lock:
            self._waiting.append(reading)
            self._save()

    def send(self) -> Iterator[Reply]:
        """In order. Each leaves only once the table has named its outcome."""
        while self._waiting:
            reply = self._link.send(self._waiting[0])
            with self._lock:
                del self._waiting[0]
                self._save()
            yield reply

    def _save(self) -> None:
        try:
            if not self._waiting:
                self._path.unlink(missing_ok=True)
                return
            with (draft := self._path.with_suffix(".part")).open("wb") as file:
                file.write(msgspec.json.encode(self._waiting))
                file.flush()
                os.fsync(file.fileno())
            draft.replace(self._path)
        except OSError as error:
            raise self._cannot_keep(error) from error

    def _cannot_keep(self, error: Exception) -> WarptableError:
        return WarptableError(f"Unsent results cannot be kept in {self._path}: {error}")
