"""Remakes the README's screenshots. Run it with `make pictures`."""

from pathlib import Path

import pytest

from tests.browser.evening import connected
from tests.browser.scenes import a_fight, host_of, played

PICTURES = Path(__file__).parents[2] / "docs" / "pictures"
RECORDS = {
    "kong": lambda: played("kong", 78),
    "world": lambda: played("world", 60, lives=9),
    "smash": lambda: played("smash", 21),
    "rpg": a_fight,
}


@pytest.mark.parametrize("game", RECORDS)
def test_take_the_picture(evening, game):
    tv = evening.screen(f"{host_of(evening, RECORDS[game]()).url}/tv", device_scale_factor=0.5)
    assert connected(tv).screenshot(path=PICTURES / f"{game}.png", animations="disabled")
