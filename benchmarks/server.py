"""From sending an answer until the last of a table's five screens has it. Linux only."""

import asyncio
import re
import sys
import tempfile
import time
from contextlib import AsyncExitStack, suppress
from pathlib import Path

from benchmarks import peers
from benchmarks.server_tables import Browser, Campaign, Kong, World
from tests.serving import Server

TABLES, SECONDS, LOADS, TOO_SLOW_MS = 100, 20, (150, 200, 250, 300, 400), 100
CAMPAIGNS = 20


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
            await host.send("/lab/kong", {"games": 2000, "bonus": bonus})


async def load(server, kind, tables, seconds, is_busy):
    async with AsyncExitStack() as stack:
        opened = [await kind().open(server.port, number, stack) for number in range(tables)]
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
    return latencies[len(latencies) // 2], latencies[int(len(latencies) * 0.99) - 1], memory


def mebibytes(pid):
    """With its worker processes."""
    children = [
        each
        for task in Path(f"/proc/{pid}/task").iterdir()
        for each in (task / "children").read_text().split()
    ]
    own = int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024
    return own + sum(map(mebibytes, children))


def measure(tables, seconds, kind=World, is_busy=False):
    with tempfile.TemporaryDirectory(dir=peers.ROOT) as data, Server(data) as server:
        p50, p99, memory = asyncio.run(load(server, kind, tables, seconds, is_busy))
    busy = ", with bots and the lab at work" if is_busy else ""
    print(
        f"{tables} tables of {kind.game}{busy}: "
        f"p50 {p50:.1f} ms, p99 {p99:.1f} ms, {memory:.0f} MiB",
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
    measure(TABLES, SECONDS, Kong)
    measure(CAMPAIGNS, SECONDS, Campaign)
    for tables in LOADS:
        if measure(tables, SECONDS // 2) > TOO_SLOW_MS:
            break


if __name__ == "__main__":
    measure(int(sys.argv[1]), SECONDS // 2) if sys.argv[1:] else main()
