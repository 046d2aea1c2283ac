"""Every game's screens can be drawn at every sort of prompt."""

import re
from random import Random

import pytest

from tests.playing import random_game
from warptable.engine.capabilities.secrets import HOST
from warptable.engine.records import Record
from warptable.kit.registry import set_up
from warptable.tables import hosting
from warptable.tables.tokens import Actor
from warptable.testing import variants
from warptable.web.addresses import Network
from warptable.web.screen import Screen
from warptable.web.snapshot import Snapshot

NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]


@pytest.mark.parametrize(
    ("game_id", "players", "options"),
    [(game, *variant) for game in ("world", "smash", "kong") for variant in variants(game)],
    ids=str,
)
def test_the_hosts_screen_names_who_is_asked_and_then_who_won(store, game_id, players, options):
    history = list(random_game(set_up(game_id, NAMES[:players], options), Random(1)))
    answers = [played.answer for played in history]
    moments = {played.prompt.topic: number for number, played in enumerate(history)}
    for number in [*moments.values(), len(history)]:
        record = Record(
            game=game_id, players=NAMES[:players], options=options, answers=answers[:number]
        )
        with store.writing() as db:
            table = hosting.open_table(db, record, "real")
            snapshot = Snapshot(db, table, HOST)
            screen = Screen(db, table, snapshot, Network(0), "own", Actor(is_host=True))
        prompt = table.position.prompt
        named = (prompt.player or "Everyone") if prompt else table.position.winners[0]
        assert named in screen.regions["status"]
        assert "<button" in screen.regions["controls"]
        assert screen.regions["log"] in screen.html()
    assert table.position.winners[0] in screen.regions["finale"]


@pytest.mark.parametrize("game_id", ["world", "smash", "kong", "rpg"])
def test_every_region_that_is_sent_has_a_place_on_its_page(store, game_id):
    viewers = [("own", Actor(is_host=True)), ("own", Actor(seat=0)), ("own", Actor())]
    record = Record(game=game_id, players=NAMES[:2], options={}, answers=[])
    with store.writing() as db:
        table = hosting.open_table(db, record, "real")
        for view, actor in [*viewers, ("tv", Actor()), ("overlay", Actor())]:
            screen = Screen(db, table, Snapshot(db, table, actor.viewer), Network(0), view, actor)
            assert set(screen.regions) <= set(re.findall(r'data-region="(.*?)"', screen.html()))
