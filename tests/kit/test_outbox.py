"""A result leaves the outbox only when a table has named its outcome."""

import json
from contextlib import closing
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest
from msgspec import Struct

from warptable.engine.errors import WarptableError
from warptable.kit.watching.link import AwayError, TableLink
from warptable.kit.watching.outbox import Outbox

MOVED = "/new/api/tables/ABCDE/readings"


class Score(Struct):
    points: int


class Proxy(BaseHTTPRequestHandler):
    """It gives the server's `first` reply, except at `MOVED`, where it acts as a table."""

    def do_GET(self):
        self._reply(200, {}, {"outcome": "ready", "detail": "Listening."})

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.asked.append((self.path, self.headers["Authorization"], json.loads(body)))
        entered = 200, {}, {"outcome": "entered", "detail": "Entered."}
        self._reply(*(entered if self.path == MOVED else self.server.first))

    def _reply(self, status, headers, body):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value.format(port=self.server.server_port))
        self.end_headers()
        self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def proxy():
    with HTTPServer(("127.0.0.1", 0), Proxy) as server:
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def link(proxy):
    with closing(TableLink(f"http://127.0.0.1:{proxy.server_port}/t/ABCDE#token")) as link:
        yield link


@pytest.fixture
def outbox(proxy, link, tmp_path):
    proxy.asked = []
    outbox = Outbox(link, tmp_path, Score)
    outbox.add(Score(3))
    return outbox


@pytest.mark.parametrize("status", [301, 302, 303, 307, 308])
def test_a_redirected_result_is_posted_again(proxy, outbox, tmp_path, status):
    proxy.first = status, {"Location": MOVED}, b""
    assert [reply.outcome for reply in outbox.send()] == ["entered"]
    assert proxy.asked[-1] == (MOVED, "Bearer token", {"points": 3})
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "first",
    [
        pytest.param((302, {"Location": "/log-in"}, b""), id="to a log-in page"),
        pytest.param((302, {"Location": f"http://localhost:{{port}}{MOVED}"}, b""), id="elsewhere"),
        pytest.param((302, {"Location": "/api/tables/ABCDE/readings"}, b""), id="in a circle"),
        pytest.param((302, {"Location": "http://[bad"}, b""), id="to no address"),
        pytest.param((200, {}, {"outcome": "ready", "detail": "Listening."}), id="as to a GET"),
        pytest.param((200, {}, {"detail": "OK"}), id="no outcome"),
        pytest.param((200, {}, b"<h1>Accept our terms</h1>"), id="a portal"),
        pytest.param((204, {}, b""), id="nothing"),
        pytest.param((404, {}, b"<h1>nginx</h1>"), id="a proxy's refusal"),
        pytest.param((429, {}, {"detail": "Slow down."}), id="a rate limit"),
        pytest.param((502, {}, b""), id="no server behind it"),
    ],
)
def test_after_any_other_reply_it_waits_on_disk(proxy, link, outbox, tmp_path, first):
    proxy.first = first
    with pytest.raises(AwayError):
        list(outbox.send())
    assert {path for path, _, _ in proxy.asked} == {"/api/tables/ABCDE/readings"}
    proxy.first = 307, {"Location": MOVED}, b""
    assert [reply.outcome for reply in Outbox(link, tmp_path, Score).send()] == ["entered"]


def test_a_tables_refusal_is_passed_on_and_the_result_is_kept(proxy, outbox, tmp_path):
    proxy.first = 403, {}, {"detail": "Wrong token."}
    with pytest.raises(WarptableError, match=r"The table refused it\. Wrong token"):
        list(outbox.send())
    assert [json.loads(path.read_text()) for path in tmp_path.iterdir()] == [[{"points": 3}]]
