"""Workers are killed and saves fail. Bots go on, and nothing prints a traceback."""

import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil
import pytest

from tests.serving import Server
from tests.tables.test_store import tamper
from tests.web.visiting import Person
from warptable.tables import hosting
from warptable.tables.line_up import Player
from warptable.web.worker_process import NICENESS

FULL = "CREATE TRIGGER full BEFORE INSERT ON steps BEGIN SELECT RAISE(FAIL, 'disk is full'); END"
LONG_JOB = {"games": "20000", "change": "", "to": ""}
ENDLESS_JOB = """
import anyio, functools, time
from warptable.web.workers import Lab
anyio.run(Lab().run, functools.partial(time.sleep, 120))
"""


def eventually(find):
    for _ in range(3000):
        if found := find():
            return found
        time.sleep(0.02)
    raise AssertionError("It never happened.")


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def a_worker(server, *, is_busy):
    workers = psutil.Process(server.pid).children
    least = NICENESS if is_busy else -20  # A worker lowers its priority as it takes its first job.
    return eventually(lambda: [each for each in workers() if each.nice() >= least])[0]


def table_of_bots(store):
    with store.writing() as db:
        return hosting.open_game(db, "kong", [Player("", "greedy")] * 2, {}, "table")


def test_bots_go_on_after_a_killed_worker_and_after_a_failed_save(store):
    table = table_of_bots(store)
    with Server(store.path.parent) as server:
        host = Person(server, f"/t/{table.code}")
        tamper(store.path, FULL)
        host.do("redeem", token=table.host_token)
        host.do("skip")
        assert "disk is full" in server.read_until("trying again")
        tamper(store.path, "DROP TRIGGER full")
        a_worker(server, is_busy=False).kill()
        seq = host.summary["seq"]
        eventually(lambda: host.summary["seq"] > seq + 2)


def test_a_terminal_waits_for_a_person_when_a_bots_answer_cannot_be_saved(run, store):
    table = table_of_bots(store)
    tamper(store.path, FULL)
    assert run("resume", table.code, typing=["", "quit"]).output.count("could not be saved") == 2


@pytest.mark.parametrize("stop", ["the worker", "ctrl-c", "the server"])
def test_a_lab_job_that_is_stopped_leaves_no_traceback_and_no_worker(tmp_path, stop):
    with Server(tmp_path) as server, ThreadPoolExecutor() as pool:
        reply = pool.submit(Person(server).request, "POST", "/lab/kong", data=LONG_JOB, timeout=60)
        worker = a_worker(server, is_busy=True)
        if stop == "the worker":
            worker.kill()
        elif stop == "ctrl-c":
            worker.send_signal(signal.SIGINT)
        if stop in ("ctrl-c", "the server"):
            assert server.interrupt() == 0
        assert reply.result().status_code == 503
        eventually(lambda: has_ended(worker))


def test_a_busy_worker_does_not_outlive_a_server_that_is_killed():
    with subprocess.Popen([sys.executable, "-c", ENDLESS_JOB]) as server:
        worker = a_worker(server, is_busy=True)
        server.kill()
    eventually(lambda: has_ended(worker))
