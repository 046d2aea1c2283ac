"""The pace, skipping, the whole log and the overlay's looks, as the server gives them."""

import json
import re
from html import unescape
from random import Random

import pytest

from tests.playing import random_game
from tests.web.visiting import Person, next_update, open_table
from warptable.engine.capabilities.secrets import HOST
from warptable.engine.records import Record
from warptable.kit.registry import set_up
from warptable.tables import hosting
from warptable.web import recent_log
from warptable.web.bot_turns import _seconds_to_watch
from warptable.web.snapshot import Snapshot

NAMES = ["Ann", "Bob", "Cy", "Di"]


def after(host, *answers):
    with host.watch() as socket:
        next_update(socket)
        host.answer(*answers)
        return next_update(socket)


def kong_table(db, length):
    answers = [each.answer for each in random_game(set_up("kong", NAMES, {}), Random(1))]
    record = Record(game="kong", players=NAMES, options={}, answers=answers[:length])
    return hosting.open_table(db, record, "real")


def test_the_host_sets_the_pace_and_at_instant_nothing_is_acted_out(server):
    host = Person(server).host("Ann", "Bob")
    relaxed = after(host, 5)
    assert Person(server, host.page).do("pace", pace="instant").status_code in (401, 403)
    assert "relaxed, quick or instant" in host.do("pace", pace="warp").json()["detail"]
    host.do("pace", pace="instant")
    instant = after(host, 2)
    assert (relaxed["pace"], bool(relaxed["cues"])) == (1, True)
    assert (instant["pace"], instant["cues"]) == (0, [])


def test_a_rematch_keeps_the_pace(server):
    host = Person(server).host("Ann", "Bob", lives=1)
    host.do("pace", pace="quick")
    host.answer(5, 2, 1, "died")
    host.page = host.do("rematch").json()["go"]
    assert 'value="quick" aria-pressed="true"' in host.sees()


def test_bots_wait_in_step_with_the_pace(store):
    with store.writing() as db:
        table = kong_table(db, 60)
        relaxed, quick, instant = (
            _seconds_to_watch(db, table.but(pace=pace)) for pace in ("relaxed", "quick", "instant")
        )
    assert relaxed > 2 * quick > instant == 0


def test_a_skip_reaches_every_screen_once(server):
    host = Person(server).host("Ann", "Bob")
    with Person(server, host.page).watch() as tv:
        next_update(tv)
        host.do("skip")
        assert next_update(tv)["is_skipped"]
        host.answer(5)
        assert not next_update(tv)["is_skipped"]


def test_a_name_on_a_card_stays_text_and_looking_back_shows_no_card(server):
    host = Person(server).host("<b>Ann", "Bob")
    host.answer(5, 2)
    (card,) = (cue["html"] for cue in after(host, 1)["cues"] if cue["cue"] == "moment")
    assert "&lt;b&gt;Ann" in card
    host.answer("cleared")
    with host.watch() as socket:
        next_update(socket)
        for at in (2, 3):
            socket.send(json.dumps({"at": at}))
            cues = next_update(socket)["cues"]
    assert {cue["cue"] for cue in cues} == {"throw", "travel"}


def test_a_recap_reaches_back_past_the_end_of_the_usual_log(store, monkeypatch):
    with store.writing() as db:
        table = kong_table(db, 120)
        whole = Snapshot(db, table, HOST)
        monkeypatch.setattr(recent_log, "STEPS_IN_THE_LOG", 5)
        grown = Snapshot(db, table, HOST)
    recaps = [[each.since_the_last_turn(seat) for seat in range(4)] for each in (whole, grown)]
    assert recaps[0] == recaps[1]
    assert max(map(len, recaps[1])) > 5


def test_the_whole_log_is_read_a_page_at_a_time(server, client):
    answers = [6, 1, *[1, {"result": "died", "one_ups": 1}] * 300]
    path, _ = open_table(client, answers=answers)
    watcher = Person(server, path.replace("/api/tables", "/t"))
    assert "Read the whole log" in watcher.sees()
    pages = [watcher.sees("/log")]
    while earlier := re.search(r'href="([^"]+)">Earlier', pages[-1]):
        pages.append(watcher.request("GET", unescape(earlier[1])).text)
    assert len(pages) == 2
    assert sum(page.count("rolls 1.") for page in pages) == 300
    assert "Ann rolls 6 to see who starts" in pages[-1]


@pytest.mark.parametrize(
    ("query", "classes"),
    [
        ("", "strip at-bottom"),
        ("?place=top&hide=no", "strip at-top"),
        ("?place=bottom-right&hide=yes", "corner at-bottom at-right hides"),
    ],
)
def test_an_overlay_keeps_its_look_into_a_rematch(server, query, classes):
    host = Person(server).host("Ann", "Bob", lives=1)
    host.answer(5, 2, 1, "died")
    host.do("rematch")
    page = host.request("GET", f"{host.page}/overlay{query}", follow_redirects=True)
    assert (len(page.history), f'class="table overlay {classes}"' in page.text) == (1, True)


def test_an_overlay_in_no_such_place_names_those_that_there_are(server):
    host = Person(server).host("Ann", "Bob")
    refusal = host.request("GET", f"{host.page}/overlay?place=middle")
    assert (refusal.status_code, "top-left" in refusal.text) == (400, True)
