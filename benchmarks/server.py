"""From sending an answer until the last of a table's five screens has it. Linux only."""

import asyncio
import json
import re
import secrets
import sys
import tempfile
import time
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from urllib.parse import urlencode

from websockets.asyncio.client import connect

from benchmarks import peers
from tests.serving import Server

TABLES, SECONDS, LOADS, TOO_SLOW_MS = 100, 20, (150, 200, 250, 300, 400), 100
NAMES = ["Ann", "Bob", "Cy", "Di"]


class Browser:
    """A cookie and a kept connection. httpx would take more CPU than the server does."""

    def __init__(self, port, source):
        self.port, self.source, self.cookie = port, source, f"warptable={secrets.token_urlsafe(24)}"
        self.origin, self._streams, self._used = f"http://127.0.0.1:{port}", None, 0

    async def send(self, path, form=None):
        if time.monotonic() - self._used > 4.5:  # The server closes an idle one after five seconds.
            self.close()
            self._streams = await asyncio.open_connection(
                "127.0.0.1", self.port, local_addr=(self.source, 0)
            )
        reader, writer = self._streams
        body = urlencode(form or {})
        writer.write(
            f"{'GET' if form is None else 'POST'} {path} HTTP/1.1\r\n"
            f"Host: 127.0.0.1:{self.port}\r\n"
            f"Origin: {self.origin}\r\nCookie: {self.cookie}\r\nContent-Length: {len(body)}\r\n"
            f"Content-Type: application/x-www-form-urlencoded\r\n\r\n{body}".encode()
        )
        head = await reader.readuntil(b"\r\n\r\n")
        reply = await reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))
        self._used = time.monotonic()
        assert head.split()[1] == b"200", reply
        return json.loads(reply)

    def watch(self, page, view="own"):
        url = f"ws://127.0.0.1:{self.port}{page}/live?view={view}"
        return connect(
            url, origin=self.origin, additional_headers={"Cookie": self.cookie}, proxy=None
        )

    def close(self):
        if self._streams:
            self._streams[1].close()


class Table:
    """Four phones and a TV, playing world with the table's dice."""

    async def open(self, port, number, stack):
        # Each table has a loopback address of its own, as opening tables is limited by address.
        self.host, *phones = (
            Browser(port, f"127.1.{number // 250}.{number % 250 + 1}") for _ in range(5)
        )
        form = {f"player-{seat}": name for seat, name in enumerate(NAMES)}
        self.page = (
            await self.host.send(
                "/new/world", form | {"dice": "table", "where": "phones", "lives": 99}
            )
        )["go"]
        for phone, name in zip(phones, NAMES, strict=True):
            await phone.send(f"{self.page}/do/claim", {"name": name})
            phone.close()
        await self.host.send(f"{self.page}/do/start", {})
        stack.callback(self.host.close)
        screens = [*(phone.watch(self.page) for phone in phones), self.host.watch(self.page, "tv")]
        self.sockets = [await stack.enter_async_context(screen) for screen in screens]
        self.status, *_ = await asyncio.gather(*(self.reach(each, 0) for each in self.sockets))
        self.seq = 0
        return self

    async def reach(self, socket, seq):
        while f'"seq":{seq},' not in (message := await socket.recv())[:20]:
            pass
        return message

    async def play(self, begins, seconds):
        latencies = []
        for seq in range(seconds):
            await asyncio.sleep(begins + seq - time.perf_counter())
            latencies.append(await self.answer())
        self.saved = (await self.host.send(f"/api/tables/{self.page[3:]}"))["seq"]
        return latencies

    async def answer(self):
        """The milliseconds until its last screen had it."""
        answer = {"answer": '"died"'} if "</span>: play " in self.status else {"roll": ""}
        sent, seq = time.perf_counter(), self.seq
        arrivals = asyncio.gather(*(self.reach(each, seq + 1) for each in self.sockets))
        posted = asyncio.create_task(
            self.host.send(f"{self.page}/do/answer", {"seq": seq, **answer})
        )
        self.status, *_ = await asyncio.wait_for(arrivals, 30)
        latency, self.seq = 1000 * (time.perf_counter() - sent), seq + 1
        await posted
        return latency


async def keep_busy(port):
    """Two tables of search bots that are never waited for, and one lab job after another."""
    host = Browser(port, "127.2.0.1")
    async with AsyncExitStack() as stack:
        for _ in range(2):
            form = {"dice": "table", "player-0": "Ann"} | {
                f"bot-{seat}": "search" for seat in range(4)
            }
            page = (await host.send("/new/kong", form))["go"]
            await stack.enter_async_context(host.watch(page))
            await host.send(f"{page}/do/skip", {})
        for bonus in range(1000):
            await host.send("/lab/kong", {"games": 2000, "change": "bonus", "to": bonus})


async def load(server, tables, seconds, is_busy):
    async with AsyncExitStack() as stack:
        opened = [await Table().open(server.port, number, stack) for number in range(tables)]
        busy = asyncio.create_task(keep_busy(server.port) if is_busy else asyncio.sleep(0))
        begins = time.perf_counter() + 3
        played = await asyncio.gather(
            *(t.play(begins + n / tables, seconds) for n, t in enumerate(opened))
        )
        memory = mebibytes(server.pid)
        busy.cancel()
        with suppress(asyncio.CancelledError):
            await busy
    latencies = sorted(each for table in played for each in table)
    lost = sum(seconds - table.saved for table in opened)
    return latencies[len(latencies) // 2], latencies[int(len(latencies) * 0.99) - 1], lost, memory


def mebibytes(pid):
    """With its worker processes."""
    children = [
        each
        for task in Path(f"/proc/{pid}/task").iterdir()
        for each in (task / "children").read_text().split()
    ]
    own = int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024
    return own + sum(map(mebibytes, children))


def measure(tables, seconds, is_busy=False):
    with tempfile.TemporaryDirectory(dir=peers.ROOT) as data, Server(data) as server:
        p50, p99, lost, memory = asyncio.run(load(server, tables, seconds, is_busy))
    busy = ", with bots and the lab at work" if is_busy else ""
    print(
        f"{tables} tables{busy}: p50 {p50:.1f} ms, p99 {p99:.1f} ms, {lost} lost, {memory:.0f} MiB",
        flush=True,
    )
    return p99


def main():
    p99 = measure(TABLES, SECONDS)
    if theirs := peers.boardgame_io(TABLES, SECONDS):
        print(
            f"boardgame.io: p50 {theirs['p50']} ms, p99 {theirs['p99']} ms, "
            f"{theirs['endRssMiB']:.0f} MiB"
        )
        print(f"Our p99 is {p99 / theirs['p99']:.2f}x theirs")
    measure(TABLES, SECONDS, is_busy=True)
    for tables in LOADS:
        if measure(tables, SECONDS // 2) > TOO_SLOW_MS:
            break


if __name__ == "__main__":
    measure(int(sys.argv[1]), SECONDS // 2) if sys.argv[1:] else main()
