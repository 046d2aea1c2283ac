"""A table's link, and the two requests that a watcher makes with it."""

import re
import ssl
from functools import cached_property
from hashlib import sha256
from typing import get_args

import httpx
import msgspec

from warptable.engine.errors import WarptableError
from warptable.engine.wording import quote
from warptable.kit.watching.watcher import LONGEST_STATUS, ConsoleStatus, Outcome

SECONDS_TO_WAIT, MOST_REDIRECTS = 10, 5
_LINK = re.compile(
    r"(https?://[\w.:\[\]-]+(?:/[^/?#\s]+)*)/t/([A-Z0-9]{1,12})(?:/key)?#([\w-]+)", re.ASCII
)
_NOT_A_LINK = "That is not a table's link. Copy the command from the host's menu."


class AwayError(WarptableError):
    """The table was not reached. It may be, later."""


class StrangerError(AwayError):
    """Something else answered in the table's place, such as a proxy or a log-in page."""


class Reply(msgspec.Struct):
    detail: str
    outcome: str = ""
    code: str = ""
    game: str = ""
    step: int | None = None


class TableLink:
    def __init__(self, link: str) -> None:
        if not (found := _LINK.fullmatch(link.strip("\"' "))):
            raise WarptableError(_NOT_A_LINK)
        self.address, self._code, self._token = found.groups()
        try:
            httpx.URL(self.address)
        except httpx.InvalidURL:
            raise WarptableError(_NOT_A_LINK) from None

    @property
    def name(self) -> str:
        """One that a rematch shares, and that gives nothing away."""
        return sha256(self._token.encode()).hexdigest()[:12]

    def check(self, status: ConsoleStatus | None = None) -> Reply:
        """Ask whether the table is listening, and tell it how the console is."""
        query = {}
        if status:
            console = "connected" if status.is_connected else "missing"
            query = {"console": console, "about": status.words[:LONGEST_STATUS]}
        return self._expect(("ready",), self._call("GET", query=query))

    def send(self, reading: msgspec.Struct) -> Reply:
        """It returns only if the table has named what became of the reading."""
        return self._expect(get_args(Outcome), self._call("POST", msgspec.json.encode(reading)))

    def close(self) -> None:
        self._client.close()

    @cached_property
    def _client(self) -> httpx.Client:
        return httpx.Client(
            headers={"Authorization": f"Bearer {self._token}", "Content-Type": "application/json"},
            timeout=SECONDS_TO_WAIT,
            trust_env=False,
            verify=ssl.create_default_context(),  # It trusts what the system trusts.
        )

    def _call(
        self, method: str, body: bytes | None = None, query: dict[str, str] | None = None
    ) -> httpx.Response:
        """It follows redirects itself, since libraries turn a redirected POST into a GET."""
        url = httpx.URL(f"{self.address}/api/tables/{self._code}/readings")
        for _ in range(MOST_REDIRECTS):
            try:
                response = self._client.request(method, url, content=body, params=query)
            except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
                raise AwayError(f"{self.address} is not answering.") from error
            if not response.next_request:
                return response
            if not _is_the_same_server(url, onward := response.next_request.url):
                break
            url = onward
        elsewhere = quote(str(onward.copy_with(query=None)))
        raise StrangerError(f"{self.address} redirects to {elsewhere}, which is not followed.")

    def _expect(self, outcomes: tuple[str, ...], response: httpx.Response) -> Reply:
        if response.is_server_error or response.status_code == httpx.codes.TOO_MANY_REQUESTS:
            raise AwayError(f"{self.address} is not answering.")
        try:
            reply = msgspec.json.decode(response.content, type=Reply)
        except (msgspec.DecodeError, UnicodeError):
            raise StrangerError(f"What answered at {self.address} is not Warptable.") from None
        if response.is_client_error:
            raise WarptableError(f"The table refused it. {reply.detail}")
        if not response.is_success or reply.outcome not in outcomes:
            raise StrangerError(f"What answered at {self.address} named no outcome.")
        if re.fullmatch(r"[A-Z0-9]{1,12}", reply.code):
            self._code = reply.code  # A rematch has a new code, and the same token.
        return reply


def _is_the_same_server(url: httpx.URL, onward: httpx.URL) -> bool:
    """The token goes along, so never to another host, to another page, or from https to http."""
    is_as_safe = onward.scheme in (url.scheme, "https")
    return is_as_safe and onward.host == url.host and onward.path.rstrip("/").endswith("/readings")
