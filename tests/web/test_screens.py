"""Every game's screens can be drawn at every sort of prompt."""

import asyncio
import re
from random import Random
from threading import Event

import pytest

from tests.playing import random_game
from tests.tables.sitting import Sitting
from warptable.engine.capabilities.secrets import ANYBODY, HOST
from warptable.engine.records import Record
from warptable.kit.registry import set_up
from warptable.tables import hosting, seats
from warptable.tables.tokens import Actor
from warptable.testing import variants
from warptable.web import snapshot as snapshots
from warptable.web.addresses import Network
from warptable.web.screen import Place, Screen, TablesClub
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


def test_a_phone_that_stops_looking_back_can_take_its_seat_back_from_a_bot(store):
    sitting = Sitting(store, "kong", phones=["Ann"], answers=["jump-100"])
    sitting.do("Ann", seats.let_a_bot_mind, "Ann")
    shown = None
    with store.reading() as db:
        table = db.table(sitting.code)
        for at in (0, None):
            snapshot = Snapshot(db, table, ANYBODY, at)
            shown = Screen(db, table, snapshot, Network(0), "own", Actor(seat=0), shown)
            assert ("I’m back" in shown.regions["join"]) == snapshot.live


def test_a_table_that_is_added_to_a_club_shows_the_clubs_code(store):
    code, club = Sitting(store).code, TablesClub("CLUBCODE", "Fridays", False, "", "", ())
    with store.reading() as db:
        table = db.table(code)
        given = db, table, Snapshot(db, table, ANYBODY), Network(0), "tv", Actor()
        assert code in Screen(*given).regions["invite"]
        assert club.code in Screen(*given, place=Place(club=club)).regions["invite"]


def test_a_screen_that_hangs_up_does_not_spoil_the_end_for_the_others(store, monkeypatch):
    answers = [each.answer for each in random_game(set_up("smash", NAMES[:2], {}), Random(1))]
    code = Sitting(store, "smash", answers=answers).code
    has_begun, may_go_on, lengths = Event(), Event(), []

    def finale(_, history):
        lengths.append(len(history))
        has_begun.set()
        may_go_on.wait(10)

    async def two_screens():
        first = asyncio.create_task(snapshot.prepare())
        await asyncio.to_thread(has_begun.wait, 10)
        first.cancel()
        asyncio.get_running_loop().call_later(0.1, may_go_on.set)
        await snapshot.prepare()

    monkeypatch.setattr(snapshots, "finale", finale)
    with store.reading() as db:
        snapshot = Snapshot(db, db.table(code), ANYBODY)
    asyncio.run(two_screens())
    assert lengths == [len(answers) + 1]
