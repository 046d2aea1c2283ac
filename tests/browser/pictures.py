"""Remakes the README's screenshots. Run it with `make pictures`."""

from pathlib import Path
from random import Random

import httpx

from tests.browser.evening import connected
from tests.playing import random_game
from warptable.engine.records import write_record
from warptable.engine.registry import set_up

PICTURES = Path(__file__).parents[2] / "docs" / "pictures"


def test_take_the_picture(evening):
    game = set_up("world", ["Ann", "Bob", "Cy"], {"lives": 9})
    answers = [played.answer for played in random_game(game, Random(4))][:47]
    api = f"{evening.server.url}/api/tables"
    opened = httpx.post(api, json=write_record(game, answers), trust_env=False).json()
    page = evening.screen(f"/t/{opened['code']}/key#{opened['token']}", device_scale_factor=0.75)
    assert connected(page).screenshot(path=PICTURES / "world.png", animations="disabled")
