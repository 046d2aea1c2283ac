"""Kills the server at random moments of play, and checks that nothing acknowledged is lost.

Each server is forked from this process, which has imported everything once. Not for Windows.
"""

import argparse
import os
import shutil
import signal
import sqlite3
import sys
import tempfile
import time
import traceback
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from random import Random

from anyio import to_thread

import warptable
from benchmarks.soak_tables import Bots, LossError, People
from warptable.cli.common import store_for_play
from warptable.tables.errors import StoreError
from warptable.tables.store import FILE_NAME, Store
from warptable.tables.transfers import exporting
from warptable.web import bot_turns, server
from warptable.web.addresses import Network
from warptable.web.app import create_app
from warptable.web.instances import Instance
from warptable.web.listening import listen

GAMES = ("world", "smash", "kong", "rpg")
SECONDS_OF_PLAY, SECONDS_WITH_WORKERS, SECONDS_TO_START = 0.4, 3, 0.1
WITH_WORKERS_EVERY, WHILE_STARTING_EVERY = 25, 10


def serve(listener, data, *, with_workers):
    """In the child. A worker takes longer to start than most servers here live."""
    try:
        os.setsid()
        if not with_workers:
            bot_turns.in_a_worker = lambda job, _limiter: to_thread.run_sync(job)
        with store_for_play(data) as store:
            port = listener.getsockname()[1]
            server.run(listener, store, Network(port), None, Instance(port, None, (), None))
    except Exception:  # noqa: BLE001 (the child must never return into its parent's loop)
        traceback.print_exc()
    finally:
        os._exit(1)


def play(host, port):
    host.connect(port)
    with closing(host.connection), suppress(ConnectionError, HTTPException):
        while not host.is_done:
            host.act()


def wait_until_ready(port):
    with closing(HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
        connection.request("GET", "/static/shell/css/base.css")
        connection.getresponse().read()


def live_and_die(number, data, hosts, random):
    with_workers = number % WITH_WORKERS_EVERY == 0
    with listen(0, lan=False) as listener:
        port = listener.getsockname()[1]
        if not (child := os.fork()):
            serve(listener, data, with_workers=with_workers)
    with ThreadPoolExecutor(len(hosts)) as pool:
        try:
            playing = [pool.submit(play, host, port) for host in hosts]
            if number % WHILE_STARTING_EVERY == 1:
                time.sleep(random.uniform(0, SECONDS_TO_START))
            else:
                wait_until_ready(port)
                longest = SECONDS_WITH_WORKERS if with_workers else SECONDS_OF_PLAY
                time.sleep(random.uniform(0, longest))
        finally:
            os.kill(child, signal.SIGKILL)
            _, status = os.waitpid(child, 0)
    if not os.WIFSIGNALED(status):
        raise LossError("The server stopped before it was killed.")
    for each in playing:
        each.result()


def check_and_replace(data, hosts, tally, random):
    """Hold each table against what its host was told. Finished games make way for new ones."""
    # A writer repairs nothing unseen: any damage raises.
    with Store(data) as store, store.writing() as db:
        for place, host in enumerate(hosts):
            host.check(db)
            tally.update(host.tally)
            host.tally.clear()
            if host.is_done:
                own = Random(random.random())
                hosts[place] = People(GAMES[place], own) if place < len(GAMES) else Bots(db, own)


def check_every_table(data):
    """Each opens with no repair, has every step, and exports a record that replays to it."""
    with Store(data) as store, store.writing() as db:
        codes = db.codes()
        for code in codes:
            table = db.table(code)
            db.steps(code, 0, table.last_step)
            if (
                warptable.replay(exporting.record_of(db, code)).summary()
                != table.position.summary()
            ):
                raise LossError(f"{code} is not what its record replays to.")
    with closing(sqlite3.connect(data / FILE_NAME)) as connection:
        if (verdict := connection.execute("PRAGMA integrity_check").fetchall()) != [("ok",)]:
            raise LossError(f"The database is damaged: {verdict}")
        if repaired := connection.execute("SELECT DISTINCT code FROM damaged_rows").fetchall():
            raise LossError(f"These tables needed repair: {repaired}")
    return len(codes)


def soak(data, kills, random, tally):
    hosts = [People(game, Random(random.random())) for game in GAMES]
    with Store(data) as store, store.writing() as db:
        create_app(store, Network(0))  # Loads all that it imports late.
        hosts.append(Bots(db, random))
    for number in range(1, kills + 1):
        live_and_die(number, data, hosts, random)
        tally["kills"] += 1
        check_and_replace(data, hosts, tally, random)
        if number % 100 == 0:
            print(f"{number} kills so far", file=sys.stderr)
    tally["tables that opened and replayed"] = check_every_table(data)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    arguments, began, tally = parser.parse_args(), time.monotonic(), Counter()
    data = Path(tempfile.mkdtemp(prefix="warptable-soak-"))
    try:
        soak(data, arguments.kills, Random(arguments.seed), tally)
    except (LossError, StoreError) as error:
        sys.exit(f"FAILED after {tally['kills']} kills: {error}\nThe tables are in {data}.")
    shutil.rmtree(data)
    for what, count in sorted(tally.items()):
        print(f"{count:>9,}  {what}")
    print(f"{time.monotonic() - began:>9,.0f}  seconds")
    print("No acknowledged answer was lost, and no table needed repair.")


if __name__ == "__main__":
    main()
