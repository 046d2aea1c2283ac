from importlib.metadata import EntryPoint

import httpx
import pytest
from hypothesis import settings

from tests.serving import Server
from warptable.engine import registry
from warptable.tables.store import Store

settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "data") as opened:
        yield opened


@pytest.fixture
def toy_game(monkeypatch):
    entry = EntryPoint("pebbles", "tests.pebbles:Pebbles", "warptable.games")
    monkeypatch.setitem(registry._registered(), "pebbles", entry)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data")) as running:
        yield running


@pytest.fixture
def client(server):
    with httpx.Client(base_url=server.url, trust_env=False) as program:
        yield program
