"""People and programs talking to the server, without a browser."""

import json

import httpx
from websockets.sync.client import connect

from warptable.web.rate_limits import WRONG_CODES_A_MINUTE

RACE = {"game": "world", "players": ["Ann", "Bob"]}


def open_table(client, **record):
    """Its API path, and the host's headers."""
    opened = client.post("/api/tables", json={**RACE, **record})
    assert opened.status_code == 201, opened.text
    code, token = opened.json()["code"], opened.json()["token"]
    return f"/api/tables/{code}", {"Authorization": f"Bearer {token}"}


def is_cut_off(client, wrong_code):
    """Guesses, claiming a new address each time, often enough even if a new minute begins."""
    claims = ({"X-Forwarded-For": f"192.0.2.{n}"} for n in range(2 * WRONG_CODES_A_MINUTE + 1))
    return any(client.get(wrong_code, headers=claim).status_code == 429 for claim in claims)


class Person:
    """Keeps a cookie and sends an Origin, as a browser does."""

    def __init__(self, server, page=None):
        self.origin = server.url
        self.cookie = self.request("GET", "/").cookies["warptable"]
        self.page = page

    def request(self, method, path, **more):
        headers = {"Origin": self.origin, "Cookie": f"warptable={getattr(self, 'cookie', '')}"}
        headers |= more.pop("headers", {})
        url, more = self.origin + path, {"timeout": 60} | more  # A worker may have to start.
        return httpx.request(method, url, headers=headers, trust_env=False, verify=False, **more)

    def host(self, *players, game="world", where="here", **fields):
        names = {f"player-{seat}": name for seat, name in enumerate(players)}
        form = {"dice": "real", "where": where, **names, **fields}
        self.page = self.request("POST", f"/new/{game}", data=form).json()["go"]
        return self

    @property
    def code(self):
        return self.page.removeprefix("/t/")

    @property
    def summary(self):
        return self.request("GET", f"/api/tables/{self.code}").json()

    def sees(self, suffix=""):
        return self.request("GET", self.page + suffix).text

    def do(self, action, **form):
        return self.request("POST", f"{self.page}/do/{action}", data=form)

    def answer(self, *answers):
        for answer in answers:
            reply = self.do("answer", seq=self.summary["seq"], answer=json.dumps(answer))
            assert reply.status_code == 200, reply.text

    def watch(self, origin=None, **more):
        url = f"{self.origin.replace('http', 'ws')}{self.page}/live"
        cookie = {"Cookie": f"warptable={self.cookie}"}
        return connect(
            url, origin=origin or self.origin, additional_headers=cookie, proxy=None, **more
        )


def next_update(socket):
    """The next message that is not a heartbeat. It gives up after five of those."""
    messages = (json.loads(socket.recv(timeout=30)) for _ in range(5))
    return next(filter(None, messages))
