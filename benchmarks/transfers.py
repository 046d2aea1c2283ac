"""Other tables' answers, and memory, during each kind of import and export. Linux only."""

import asyncio
import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import AsyncExitStack, suppress
from functools import partial
from itertools import count
from pathlib import Path

import httpx
import msgspec
import psutil

from benchmarks import peers
from benchmarks.growth import campaign
from benchmarks.server_tables import World
from tests.serving import WARPTABLE, Server

TABLES, ANSWERS_A_SECOND, FEWEST_SECONDS = 25, 1, 4
MEBIBYTE = 1024 * 1024


def long_campaign(times):
    return msgspec.to_builtins(campaign(2000 * times)[0])


def crowds(times):
    """A small file that is slow to replay."""
    answers = [
        {"do": "summon", "creature": "goomba", "count": 50},
        {"do": "summon", "creature": "goomba", "count": 50},
        {"do": "summon", "creature": "goomba", "count": 50},
        {"do": "save-encounter", "name": "Crowd"},
        *[{"do": "stage-encounter", "name": "Crowd"}] * 60 * times,
    ]
    return {"game": "rpg", "players": ["Ann"], "answers": answers}


def large_pack(times):
    """Every one of its states has the pack in it."""
    items = [{"name": f"Relic {n}", "text": f"Number {n} is old. " * 45} for n in range(500)]
    answers = [{"do": "add-pack", "pack": {"name": "Relics", "items": items}}]
    answers += [{"do": "new-day"}] * (1000 * times - 1)
    return {"game": "rpg", "players": ["Ann"], "answers": answers}


class Ways:
    """Each way in and out, in an order in which each has what it needs. They give a file's size."""

    def __init__(self, server, client, record):
        self.server, self.client, self.record = server, client, json.dumps(record).encode()
        self.names = (Path(server.data, f"{number}.warptable") for number in count())

    def import_by_api(self):
        opened = self.client.post("/api/tables", content=self.record).raise_for_status().json()
        self.code = opened["code"]
        self.client.headers["Authorization"] = f"Bearer {opened['token']}"
        self.client.post(f"/t/{self.code}/do/redeem", data=opened).raise_for_status()
        return len(self.record)

    def export_by_api(self):
        return len(self._get(f"/api/tables/{self.code}/record"))

    def export_record_by_page(self):
        return len(self._get(f"/t/{self.code}/record"))

    def export_bundle_by_page(self):
        self.bundle = self._get(f"/t/{self.code}/bundle")
        return len(self.bundle)

    def import_bundle_by_page(self):
        self.client.post("/import", files={"record": self.bundle}).raise_for_status()
        return len(self.bundle)

    def export_bundle_by_command(self):
        self.file = next(self.names)
        return self._run("export", self.code, self.file)

    def import_bundle_by_command(self):
        return self._run("import", self.file)

    def _get(self, path):
        return self.client.get(path).raise_for_status().content

    def _run(self, *arguments):
        command = [*WARPTABLE, "tables", *arguments, "--data", self.server.data]
        subprocess.run(command, check=True, capture_output=True)
        return self.file.stat().st_size


WAYS = [way for name, way in vars(Ways).items() if not name.startswith("_")]


async def play(table, begins, job):
    """Answer until the job is done. Time runs from when each was due, so a stall hides none."""
    latencies = []
    while not job.done():
        due = begins + len(latencies) / ANSWERS_A_SECOND
        await asyncio.sleep(due - time.perf_counter())
        await table.answer()
        latencies.append(1000 * (time.perf_counter() - due))
    return latencies


async def peak_memory(job):
    """Of the largest process: the server, a worker or the command."""
    peak = 0
    while not job.done():
        peak = max(peak, await asyncio.to_thread(_largest_child))
        await asyncio.sleep(0.1)
    return peak / MEBIBYTE


def _largest_child():
    sizes = []
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            sizes.append(child.memory_info().rss)
    return max(sizes)


def repeated(work):
    """A quick one is done again and again, so that enough answers overlap it."""
    began = time.perf_counter()
    size, seconds = work(), time.perf_counter() - began
    while time.perf_counter() - began < FEWEST_SECONDS:
        work()
    return size, seconds


async def during(server, label, work):
    async with AsyncExitStack() as stack:
        tables = [await World().open(server.port, number, stack) for number in range(TABLES)]
        job, now = asyncio.create_task(asyncio.to_thread(repeated, work)), time.perf_counter()
        gap = 1 / ANSWERS_A_SECOND / TABLES
        memory, *played = await asyncio.gather(
            peak_memory(job), *(play(each, now + n * gap, job) for n, each in enumerate(tables))
        )
    size, seconds = job.result()
    latencies = sorted(each for table in played for each in table)
    print(
        f"  {label}: {size / 1000:,.0f} KB in {seconds:.1f} s, {memory:.0f} MiB. "
        f"{len(latencies)} answers: p99 {latencies[int(len(latencies) * 0.99) - 1]:.0f} ms, "
        f"slowest {latencies[-1]:.0f} ms",
        flush=True,
    )


def measure(make, times):
    record = make(times)
    print(f"{make.__name__}, {len(record['answers']):,} answers, load {os.getloadavg()[0]:.1f}")
    with (
        tempfile.TemporaryDirectory(dir=peers.ROOT) as data,
        Server(data) as server,
        httpx.Client(
            base_url=server.url, headers={"Origin": server.url}, timeout=1800, trust_env=False
        ) as client,
    ):
        asyncio.run(during(server, "nothing", lambda: time.sleep(FEWEST_SECONDS) or 0))
        ways = Ways(server, client, record)
        for way in WAYS:
            asyncio.run(during(server, way.__name__.replace("_", " "), partial(way, ways)))


CASES = {make.__name__: make for make in (long_campaign, crowds, large_pack)}


def main():
    for make in CASES.values():
        for times in (1, 10):
            measure(make, times)


if __name__ == "__main__":
    measure(CASES[sys.argv[1]], int(sys.argv[2])) if sys.argv[1:] else main()
