"""`warptable sim` as real processes, stopped in every way."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

WARPTABLE = Path(sys.executable).with_name("warptable")
PATIENCE = 60

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="These are POSIX signals.")


def wait_for(find):
    deadline = time.monotonic() + PATIENCE
    while not (found := find()):
        assert time.monotonic() < deadline
        time.sleep(0.005)
    return found


class Sim:
    """An endless run, in a process group of its own as in a terminal."""

    def __init__(self):
        self.process = psutil.Popen(
            [WARPTABLE, "sim", "world", "--games", "100000000", "--jobs", "2", "--json"],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
            # A shell's background job, as this may be, inherits them ignored.
            preexec_fn=lambda: [
                signal.signal(s, signal.SIG_DFL) for s in (signal.SIGINT, signal.SIGHUP)
            ],
        )

    def workers(self):
        return [each for each in self.process.children() if "spawn_main" in str(each.cmdline())]

    def busy_workers(self):
        wait_for(lambda: [each.num_threads() > 1 for each in self.workers()] == [True, True])
        began = {each: each.cpu_times().user for each in self.workers()}
        wait_for(lambda: all(each.cpu_times().user > then + 0.7 for each, then in began.items()))
        return list(began)

    def output(self):
        """Its workers hold the same pipes, so this returns only when all of them have ended."""
        printed, complaints = self.process.communicate(timeout=PATIENCE)
        assert "Traceback" not in complaints
        return printed, complaints


@pytest.fixture
def sim():
    started = Sim()
    yield started
    with suppress(ProcessLookupError):
        os.killpg(started.process.pid, signal.SIGKILL)
    started.process.wait()


@pytest.mark.parametrize("send", ["kill", "killpg"])
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_ends_the_workers_and_gives_the_results_so_far(sim, name, send):
    sim.busy_workers()
    getattr(os, send)(sim.process.pid, signal.Signals[name])
    printed, complaints = sim.output()
    games = json.loads(printed)["variants"][0]["games"]
    assert complaints == f"Stopped after {games:,} games.\n"
    assert sim.process.returncode == 128 + signal.Signals[name]


def test_workers_end_when_their_parent_is_killed(sim):
    sim.busy_workers()
    sim.process.kill()
    assert sim.output()[0] == ""


def test_a_killed_worker_stops_the_run_with_the_results_so_far(sim):
    sim.busy_workers()[0].kill()
    printed, complaints = sim.output()
    assert json.loads(printed)["is_complete"] is False
    assert complaints.startswith("A worker process was ended from outside. Stopped after")
    assert sim.process.returncode == 1


@pytest.mark.parametrize("delay", [0, 0.03, 0.15])
def test_ctrl_c_again_and_again_while_workers_start_is_quiet(sim, delay):
    wait_for(sim.workers)
    time.sleep(delay)
    for _ in range(5):
        os.killpg(sim.process.pid, signal.SIGINT)
        time.sleep(0.02)
    assert sim.output()[1].startswith("Stopped after")
    assert sim.process.returncode == 130
