"""Readings on their way to a table. They wait on disk, so a server that is away loses none."""

import re
from collections.abc import Iterator
from hashlib import sha256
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
            r"(https?://[\w.:\[\]-]+(?:/[^/?#\s]+)*)/t/([A-Z0-9]{1,12})(?:/key)?#([\w-]+)",
            link.strip("\"' "),
            re.ASCII,
        )
        if not found:
            raise WarptableError(
                "That is not a table's link. Copy the command from the host's menu."
            )
        self.address, self._code, self._token = found.groups()
        # A rematch has a new code and the same token.
        self._path = folder / f"unsent-{sha256(self._token.encode()).hexdigest()[:12]}.json"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            saved = self._path.read_bytes() if self._path.exists() else b"[]"
            self._waiting = msgspec.json.decode(saved, type=list[Reading])
        except (OSError, msgspec.DecodeError) as error:
            raise WarptableError(
                f"Unsent results cannot be kept in {self._path}: {error}"
            ) from error

    def greet(self) -> str:
        """Find out now if the link is wrong, and not after the first match."""
        return self._call(None)

    def add(self, reading: Reading) -> None:
        self._waiting.append(reading)
        self._save()

    def send(self) -> Iterator[str]:
        """In order, with what the table said of each. It ignores one that it has had before."""
        while self._waiting:
            said = self._call(msgspec.json.encode(self._waiting[0]))
            del self._waiting[0]
            self._save()
            yield said

    def _call(self, body: bytes | None) -> str:
        headers = {"Authorization": f"Bearer {self._token}", "Content-Type": "application/json"}
        request = Request(f"{self.address}/api/tables/{self._code}/readings", body, headers)
        try:
            with build_opener(ProxyHandler({})).open(request, timeout=SECONDS_TO_WAIT) as response:
                reply = _read(response.read())
        except HTTPError as error:
            if error.code in WORTH_TRYING_AGAIN:
                raise AwayError from error
            raise WarptableError(f"The table refused it. {_read(error.read()).detail}") from error
        except (OSError, HTTPException) as error:
            raise AwayError from error
        self._code = reply.code or self._code
        return reply.detail

    def _save(self) -> None:
        if not self._waiting:
            return self._path.unlink(missing_ok=True)
        draft = self._path.with_suffix(".part")
        draft.write_bytes(msgspec.json.encode(self._waiting))
        draft.replace(self._path)
        return None


class _Reply(msgspec.Struct):
    detail: str
    code: str = ""


def _read(body: bytes) -> _Reply:
    try:
        return msgspec.json.decode(body, type=_Reply)
    except msgspec.DecodeError:
        raise WarptableError("What answered at that address is not Warptable.") from None
