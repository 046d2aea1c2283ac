"""Tables at moments worth looking at."""

from random import Random

import httpx

import warptable
from tests.browser.evening import TV, connected
from tests.playing import random_game
from warptable.engine.records import write_record
from warptable.kit.registry import set_up

PLAYERS = ["Ann", "Bob", "Cy", "Di"]
A_FIGHT = [
    {"do": "stage-encounter", "name": "3. The Captain's picnic"},
    {"do": "direct", "veiled": False},
    {"do": "fight"},
]


def played(game_id, answers=None, seed=4, **options):
    game = set_up(game_id, PLAYERS, options)
    return write_record(game, [each.answer for each in random_game(game, Random(seed))][:answers])


def a_fight():
    match = warptable.start("rpg", PLAYERS, adventure=True)
    for command in A_FIGHT:
        match.answer(command)
    random = Random(3)
    while match.prompt.topic != "turn":
        match.answer(random.choice(match.prompt.options))
    for answer in (
        {"do": "pass-turn", "to": "Kip"},
        ["move", 4, 5],
        ["item", "fire-flower", ""],
        {"do": "pass-turn", "to": "Hush"},
    ):
        match.answer(answer)
    return match.record()


def host_of(evening, record, size=TV, **more):
    url = f"{evening.server.url}/api/tables"
    opened = httpx.post(url, json=record, timeout=60, trust_env=False).json()
    return connected(evening.screen(f"/t/{opened['code']}/key#{opened['token']}", size, **more))
