import os
from importlib.metadata import EntryPoint
from pathlib import Path

import pytest

from tests.serving import Server
from warptable.kit import registry

ENTRY = EntryPoint("album", "tests.pictures.album:plugin", "warptable.games")


@pytest.fixture(autouse=True)
def album(monkeypatch):
    monkeypatch.setitem(registry._registered(), ENTRY.name, ENTRY)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """A real server that has the toy game installed."""
    site = tmp_path_factory.mktemp("site")
    (about := site / "album-1.dist-info").mkdir()
    (about / "METADATA").write_text("Name: album\nVersion: 1\n")
    (about / "entry_points.txt").write_text(f"[{ENTRY.group}]\n{ENTRY.name} = {ENTRY.value}\n")
    paths = [site, Path(__file__).parents[2], *os.environ.get("PYTHONPATH", "").split(os.pathsep)]
    running = Server(tmp_path_factory.mktemp("data"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", os.pathsep.join(map(str, filter(None, paths))))
        with running:
            yield running
