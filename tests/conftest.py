from importlib.metadata import EntryPoint

import pytest
from hypothesis import settings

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
