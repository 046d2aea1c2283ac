"""Tables with five screens each, which answer with as little work as can be."""

import asyncio
import json
import re
import secrets
import time
from random import Random
from urllib.parse import urlencode

import httpx
from websockets.asyncio.client import connect

from benchmarks.maps import HEROES, dungeon
from tests.playing import random_game
from warptable.kit.registry import set_up

NAMES = ["Ann", "Bob", "Cy", "Di"]
STEP = re.compile(r'"step":(\d+)')


class Browser:
    """A cookie and a kept connection. httpx would take more CPU than the server does."""

    def __init__(self, port, source):
        self.port, self.source, self.cookie = port, source, f"warptable={secrets.token_urlsafe(24)}"
        self.origin, self._streams, self._used = f"http://127.0.0.1:{port}", None, -1000

    async def send(self, path, form=None):
        if time.monotonic() - self._used > 100:  # The server closes one that is long idle.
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
    """Four phones and a TV. The host sends each answer, and the clock stops at the last screen."""

    game, names, form = "", NAMES, {}

    async def open(self, port, number, stack):
        # Each table has a loopback address of its own, as opening tables is limited by address.
        source = f"127.1.{number // 250}.{number % 250 + 1}"
        self.host, *phones = (Browser(port, source) for _ in range(len(self.names) + 1))
        stack.callback(self.host.close)
        form = {f"player-{seat}": name for seat, name in enumerate(self.names)} | self.form
        self.page = (await self.host.send(f"/new/{self.game}", form | {"where": "phones"}))["go"]
        for phone, name in zip(phones, self.names, strict=True):
            await phone.send(f"{self.page}/do/claim", {"name": name})
            phone.close()
        await self.host.send(f"{self.page}/do/start", {})
        await self.prepare(number)
        screens = [each.watch(self.page) for each in [*phones, self.host][:4]]
        screens.append(self.host.watch(self.page, "tv"))
        self.sockets = [await stack.enter_async_context(screen) for screen in screens]
        self.step = -1
        await self._next_step()
        return self

    async def prepare(self, number):
        pass

    async def play(self, begins, seconds):
        latencies = []
        for second in range(seconds):
            await asyncio.sleep(begins + second - time.perf_counter())
            latencies.append(await self.answer())
        return latencies

    async def answer(self):
        """The milliseconds until its last screen had it."""
        form, sent = {"seq": self.seq, **self.next_answer()}, time.perf_counter()
        posted = asyncio.create_task(self.host.send(f"{self.page}/do/answer", form))
        await asyncio.wait_for(self._next_step(), 30)
        latency = 1000 * (time.perf_counter() - sent)
        await posted
        return latency

    async def _next_step(self):
        for socket in self.sockets:
            while not (step := STEP.search(message := await socket.recv(), 0, 60)) or (
                int(step[1]) <= self.step
            ):
                pass
        self.message, self.step = message, int(step[1])
        self.seq = int(re.match(r'{"seq":(\d+)', message)[1])


class World(Table):
    game, form = "world", {"dice": "table", "lives": 99}

    def next_answer(self):
        return {"answer": '"died"'} if "</span>: play " in self.message else {"roll": ""}


class Kong(Table):
    """A random game with real dice. The deal and the roll to start come before the clock does."""

    game, form = "kong", {"dice": "real"}

    async def prepare(self, number):
        game = random_game(set_up("kong", NAMES, {}), Random(number))
        self._played = [each for each, _ in zip(game, range(100), strict=False)]
        for seq, played in enumerate(self._played):
            if played.prompt.topic == "white":
                break
            form = {"seq": seq, "answer": json.dumps(played.answer)}
            await self.host.send(f"{self.page}/do/answer", form)

    def next_answer(self):
        return {"answer": json.dumps(self._played[self.step].answer)}


class Campaign(Table):
    """A GM, three phones and a TV. A hero walks on through a dungeon of 30 by 30, in fog."""

    game, names, form = "rpg", HEROES, {"dice": "table", "adventure": "true"}
    ROW, COLUMNS = 15, (*range(3, 28, 2), *range(25, 0, -2))

    async def prepare(self, number):
        host, self._walks = self.host, 0
        httpx.post(
            f"{host.origin}{self.page}/upload",
            data={"fog": "true"},
            files={"map": ("map", dungeon(30))},
            headers={"Origin": host.origin, "Cookie": host.cookie},
            trust_env=False,
        ).raise_for_status()
        placing = json.dumps({"do": "place-party", "x": 1, "y": self.ROW})
        await host.send(f"{self.page}/do/answer", {"seq": 0, "answer": placing})

    def next_answer(self):
        x, self._walks = self.COLUMNS[self._walks % len(self.COLUMNS)], self._walks + 1
        return {"answer": json.dumps({"do": "walk", "who": HEROES[0], "x": x, "y": self.ROW})}
