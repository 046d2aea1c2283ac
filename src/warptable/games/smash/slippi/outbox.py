"""Readings on their way to a table. They wait on disk, so a server that is away loses none."""

import re
from collections.abc import Iterator
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import msgspec

from warptable.engine.errors import WarptableError
from warptable.games.smash.slippi.reading import Reading

SECONDS_TO_WAIT = 10
WORTH_TRYING_AGAIN = (429, 500, 502, 503, 504)


class AwayError(Exception):
    pass


class Outbox:
    def __init__(self, link: str, folder: Path) -> None:
        found = re.fullmatch(
            r"(https?://[\w.:\[\]-]+)/t/([A-Z0-9]{1,12})(?:/key)?#([\w-]+)",
            link.strip("\"' "),
            re.ASCII,
        )
        if not found:
            raise WarptableError(
                "That is not a table's link. Copy the command from the host's menu."
            )
        self.address, code, self._token = found.groups()
        self._url = f"{self.address}/api/tables/{code}/readings"
        self._path = folder / f"unsent-{code}.json"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            saved = self._path.read_bytes() if self._path.exists() else b"[]"
            self._waiting = msgspec.json.decode(saved, type=list[Reading])
        except (OSError, msgspec.DecodeError) as error:
            raise WarptableError(
                f"Unsent results cannot be kept in {self._path}: {error}"
            ) from error

    def add(self, reading: Reading) -> None:
        self._waiting.append(reading)
        self._save()

    def send(self) -> Iterator[str]:
        """In order, with what the table said of each. It ignores one that it has had before."""
        while self._waiting:
            said = self._post(self._waiting[0])
            del self._waiting[0]
            self._save()
            yield said

    def _post(self, reading: Reading) -> str:
        headers = {"Authorization": f"Bearer {self._token}", "Content-Type": "application/json"}
        request = Request(self._url, msgspec.json.encode(reading), headers)
        try:
            with build_opener(ProxyHandler({})).open(request, timeout=SECONDS_TO_WAIT) as response:
                return _detail(response.read())
        except HTTPError as error:
            if error.code in WORTH_TRYING_AGAIN:
                raise AwayError from error
            raise WarptableError(f"The table refused it. {_detail(error.read())}") from error
        except (OSError, HTTPException) as error:
            raise AwayError from error

    def _save(self) -> None:
        if not self._waiting:
            return self._path.unlink(missing_ok=True)
        draft = self._path.with_suffix(".part")
        draft.write_bytes(msgspec.json.encode(self._waiting))
        draft.replace(self._path)
        return None


class _Reply(msgspec.Struct):
    detail: str


def _detail(body: bytes) -> str:
    try:
        return msgspec.json.decode(body, type=_Reply).detail
    except msgspec.DecodeError:
        raise WarptableError("What answered at that address is not Warptable.") from None
