from importlib import import_module
from pathlib import Path

import pytest

from tests.games.rpg.packs.arena import COVERED, LIBRARY


@pytest.mark.parametrize("kind", ["abilities", "items", "flaws"])
def test_every_entry_of_both_packs_has_a_case(kind):
    for path in Path(__file__).parent.glob("test_*.py"):
        import_module(f"tests.games.rpg.packs.{path.stem}")
    assert list(LIBRARY.packs) == ["core", "extras"]
    assert LIBRARY.all(kind).keys() - COVERED == set()
