"""Tables that 384df4a saved in the middle of an evening open, play on and export rightly."""

import json
import shutil
from pathlib import Path

import pytest

import warptable
from tests.clubs.meeting import Meeting
from tests.coming_and_going import CALL_TIME, join, leave
from tests.serving import Server
from tests.test_released import BROWSER, keeps
from tests.web.visiting import Person
from warptable.clubs import seating
from warptable.clubs.playing import lead
from warptable.tables.store import FILE_NAME, Store

EVENING = Path(__file__).parent / "released" / "evening"
TABLES = json.loads((EVENING / "tables.json").read_text("utf-8"))
BOBS_BROWSER = "released-" + "1" * 23


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    data = tmp_path_factory.mktemp("evening")
    shutil.copy(EVENING / FILE_NAME, data)
    with Server(data):
        pass  # The upgrade is made, and must not be made twice.
    with Server(data) as running:
        yield running


def at(server, name, browser=BROWSER):
    person = Person(server, f"/t/{TABLES[name]['code']}")
    person.cookie = browser
    return person


def as_it_stood(server, name):
    host = at(server, name)
    assert keeps(host.summary, TABLES[name]["summary"])
    return host


def replayed(host):
    return warptable.replay(json.loads(host.sees("/record"))).summary()


def agrees_with_its_record(host):
    return {**replayed(host), "seq": 0} == {**host.summary, "seq": 0}


def test_a_campaign_with_a_late_joiner_exports_rightly_and_keeps_its_log(server):
    gm, bob = at(server, "late campaign"), at(server, "late campaign", BOBS_BROWSER)
    record = json.loads(gm.sees("/record"))
    assert (record["format"], record["players"], record["answers"][0]) == (1, ["Ann"], join("Bob"))
    assert keeps(replayed(gm), TABLES["late campaign"]["summary"])
    log = bob.sees().partition('data-region="log"')[2]
    lines = ["The host took back", "Tess rolls for Heart", "Tess joins the party", "Bob joins"]
    assert sorted(lines, key=log.index) == lines
    assert "baker" not in bob.sees()

    gm.do("redo", seq=gm.summary["seq"])
    bob.answer(leave("Bob"))
    assert (gm.summary["day"], gm.summary["players"][1]["present"]) == (2, False)
    assert replayed(gm)["players"] == gm.summary["players"]


def test_a_race_knows_where_its_round_began(server):
    host = as_it_stood(server, "race")
    host.answer(CALL_TIME, 3, "cleared", 1, "died")
    assert host.summary["winners"] == ["Cy"]
    assert agrees_with_its_record(host)


def test_a_finished_race_keeps_its_winner_and_has_a_rematch(server):
    host = as_it_stood(server, "won race")
    assert "Bob was the last one with a life left" in host.sees()
    assert host.do("rematch").json()["go"] != host.page


def test_a_climb_can_be_redone_joined_and_ended(server):
    host = as_it_stood(server, "climb")
    assert host.do("redo", seq=host.summary["seq"]).status_code == 200
    host.answer(join("Di"), CALL_TIME)
    asked = []
    while prompt := host.summary["prompt"]:
        asked += [prompt["player"]] * (prompt["topic"] == "red")
        host.answer(prompt["options"][0])
    assert asked == ["Cy", "Di", "Ann", "Bob"]
    assert agrees_with_its_record(host)


def test_ports_and_a_waiting_replay_are_kept(server):
    host = as_it_stood(server, "melee")
    assert "Bob 1st, Ann 2nd" in host.sees().partition("From a replay:")[2][:60]
    assert "ports differ" not in host.sees()
    host.do("offer", offer="0" * 32, accept="")
    assert [player["space"] for player in host.summary["players"]] == [0, 1]


def test_a_fighter_that_was_drawn_stays_with_its_player(server):
    host = as_it_stood(server, "draws")
    host.answer("Kirby")
    card = host.sees().partition("The match card")[2].partition("</article>")[0]
    assert sorted(["Bob", "Fox", "Cy", "Kirby"], key=card.rindex) == ["Bob", "Fox", "Cy", "Kirby"]


def test_a_lobby_can_be_started(server):
    host = at(server, "lobby")
    host.do("start")
    assert host.summary["prompt"]["player"] == "Dad"


def test_the_released_tables_can_be_added_to_a_club(tmp_path):
    shutil.copy(EVENING / FILE_NAME, tmp_path)
    with Store(tmp_path) as store:
        club = Meeting(store)
        with store.reading() as db:
            tables = [db.table(code) for code in db.codes()]
        for table in tables:
            club.do(seating.add, table, enrol=True)
        ended = {table.code: table.updated for table in tables if table.finished}
        assert {game.code: game.at for game in club.history.finished} == ended != {}
        assert (len(club.history.games), club.history.unreadable) == (len(tables), [])


def test_the_addresses_of_released_rematches_lead_to_the_latest_even_past_a_fork(tmp_path):
    folder = EVENING.with_name("rematches")
    shutil.copy(folder / FILE_NAME, tmp_path)
    first, second, fork, alone = json.loads((folder / "tables.json").read_text("utf-8")).values()
    with Store(tmp_path) as store, store.reading() as db:
        leads = [lead(db, code) for code in (first, second, fork, alone)]
    assert leads == [f"t/{code}" for code in (fork, fork, fork, alone)]
