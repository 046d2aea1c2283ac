import json
import sqlite3
from contextlib import closing

import pytest

from tests.web.visiting import RACE, Person
from warptable.kit.registry import all_plugins
from warptable.tables.store import FILE_NAME


def names(person):
    return [player["name"] for player in person.summary["players"]]


@pytest.mark.parametrize(
    ("typed", "seated"),
    [
        ([], ["Mario", "Luigi"]),
        (["Ann"], ["Ann", "Luigi"]),
        (["luigi"], ["luigi", "Mario"]),
        (["Ann", "", "Cy"], ["Ann", "Cy"]),
    ],
)
def test_blank_seats_take_the_names_that_the_form_showed(server, typed, seated):
    assert names(Person(server).host(*typed)) == seated


def test_the_set_up_forms_options_reach_the_record(server):
    host = Person(server).host(lives="3", exact_finish="true", star_world="closed")
    options = json.loads(host.sees("/record"))["options"]
    assert (options["lives"], options["exact_finish"], options["star_world"]) == (3, True, "closed")


def test_the_home_page_lists_only_its_own_tables_to_another_device(server):
    mine, theirs = Person(server).host("Ann", "Bob"), Person(server).host("Cy", "Di")
    home = mine.request("GET", "/", headers={"X-Forwarded-For": "203.0.113.9"}).text
    assert mine.page in home
    assert theirs.code not in home


def test_a_damaged_table_does_not_take_the_home_page_with_it(server):
    person = Person(server)
    damaged, sound = person.host().code, person.host().code
    with closing(sqlite3.connect(server.data / FILE_NAME)) as db, db:
        db.execute("UPDATE tables SET body = x'00' WHERE code = ?", [damaged])
        db.execute("DELETE FROM spares WHERE code = ?", [damaged])
    home = person.request("GET", "/").text
    assert f"Table {damaged} cannot be opened" in home
    assert f"/t/{sound}" in home


def test_an_import_names_the_file_and_the_wrong_answer(server):
    record = ("ours.json", json.dumps({**RACE, "answers": [5, 2, "heads"]}))
    refused = Person(server).request(
        "POST", "/import", files={"record": record}, data={"dice": "real"}
    )
    assert "ours.json" in refused.json()["detail"]
    assert "answer 3" in refused.json()["detail"]


def test_a_code_is_found_however_it_is_typed(server):
    host = Person(server).host()
    found = Person(server).request("GET", "/join", params={"code": f" {host.code.lower()} "})
    assert found.headers["location"] == host.page


def test_a_wrong_code_gets_a_page_to_try_again_on(server):
    missing = Person(server).request("GET", "/t/AAAAA")
    assert missing.status_code == 404
    assert "no table with the code" in missing.text


def test_without_lan_the_lobby_says_how_to_switch_and_has_no_qr_code(server):
    lobby = Person(server).host(where="phones").sees()
    assert "Let phones join</button>" in lobby
    assert 'class="qr"' not in lobby


@pytest.mark.parametrize("game", all_plugins(), ids=lambda game: game.id)
def test_a_rulebook_has_its_rules_rulings_and_options(client, game):
    rulebook = client.get(f"/rules/{game.id}").text
    assert 'id="rule-17"' in rulebook
    assert 'class="ruling"' in rulebook
    assert all(
        f"<code>{name}</code>" in rulebook for name in game.rules.options_type.__struct_fields__
    )
