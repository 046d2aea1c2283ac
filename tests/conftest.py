import gc
import os
import signal
import sys
from importlib.metadata import EntryPoint
from pathlib import Path

import httpx
import pytest
from click.testing import CliRunner
from hypothesis import settings

from tests.serving import Server
from warptable.cli.main import main
from warptable.kit import registry
from warptable.tables.store import Store
from warptable.web.worker_process import NICENESS

settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")

# Under nohup or in the background these are ignored, and the servers that tests stop by them would
# inherit that. A handler is not inherited.
for name in ("SIGINT", "SIGHUP"):
    if hasattr(signal, name) and signal.getsignal(signal.Signals[name]) is signal.SIG_IGN:
        signal.signal(signal.Signals[name], lambda *_: None)


def pytest_configure():
    """Run nearly as nicely as a server's workers do, or one test would starve another's."""
    if hasattr(os, "nice"):
        os.nice(max(NICENESS - 1 - os.nice(0), 0))


def pytest_collection_finish():
    """Spare the collector from looking through every module and test again and again."""
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def _servers_share_compiled_templates(tmp_path_factory):
    script = Path(__file__).with_name("compiled_templates.py")
    Server.program = [sys.executable, "-P", script, tmp_path_factory.mktemp("templates")]


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "data") as opened:
        yield opened


@pytest.fixture
def toy_game(monkeypatch):
    entry = EntryPoint("pebbles", "tests.pebbles:plugin", "warptable.games")
    monkeypatch.setitem(registry._registered(), "pebbles", entry)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data")) as running:
        yield running


@pytest.fixture
def client(server):
    with httpx.Client(base_url=server.url, timeout=60, trust_env=False) as program:
        yield program


@pytest.fixture
def run(tmp_path):
    """Runs `warptable` on a data folder of its own. An exception fails the test."""
    (tmp_path / "data").mkdir()

    def run(*arguments, typing=()):
        return CliRunner().invoke(
            main,
            [str(argument) for argument in arguments],
            input="".join(f"{line}\n" for line in typing),
            env={"WARPTABLE_DATA": str(tmp_path / "data"), "COLUMNS": "200"},
            catch_exceptions=False,
        )

    return run
