"""Imports and exports through the running server."""

import json
from concurrent.futures import ThreadPoolExecutor, wait

from tests.tables.test_store import tamper
from tests.transfers.zipping import RECORD, SETTING, parts, unzipped, zipped
from tests.web.visiting import Person, open_table
from warptable.tables.database_file import FILE_NAME
from warptable.tables.transaction import STEPS_CHECKED_ON_OPENING

CROWD = [{"do": "summon", "creature": "goomba", "count": 50}, {"do": "save-encounter", "name": "A"}]
BOARD = {"options": {"board": {"girders": 1, "colour": "red"}}}


def send(person, saved, ticket=""):
    files, data = {"record": ("ours", saved)}, {"dice": "table"}
    return person.request("POST", f"/import?ticket={ticket}", files=files, data=data)


def test_a_bundle_goes_in_at_the_home_page_and_out_at_the_menu(server):
    host = Person(server)
    host.page = send(host, zipped(parts())).json()["go"]
    assert f'href="{host.page}/bundle"' in host.sees()
    reply = host.request("GET", f"{host.page}/bundle")
    assert f"world-{host.code}.warptable" in reply.headers["content-disposition"]
    assert json.loads(unzipped(reply.content)["table.json"]) == SETTING
    assert json.loads(unzipped(reply.content)["record.json"])["answers"] == RECORD["answers"]


def test_only_the_host_is_offered_or_given_a_campaigns_bundle(server):
    gm = Person(server).host("Kip", game="rpg")
    watcher = Person(server, gm.page)
    assert "/bundle" not in watcher.sees()
    assert watcher.request("GET", f"{gm.page}/bundle").status_code == 403
    assert gm.request("GET", f"{gm.page}/bundle").status_code == 200


def test_a_refusal_with_many_problems_comes_whole_from_the_worker(server):
    refused = send(Person(server), json.dumps({"game": "kong", "players": ["A", "B"]} | BOARD))
    assert refused.status_code == 422
    assert refused.json()["detail"].startswith('"ours" was not imported. The board cannot be used.')
    assert "It has 2 problems:\n- " in refused.json()["detail"]


def test_only_the_importer_is_told_how_far_it_has_got(server):
    answers = CROWD + [{"do": "stage-encounter", "name": "A"}] * 20
    record = json.dumps({"game": "rpg", "players": [], "answers": answers})
    host, other, shares = Person(server), Person(server), []
    with ThreadPoolExecutor() as pool:
        importing = pool.submit(send, host, record, "mine")
        while not wait([importing], timeout=0.05).done:
            assert other.request("GET", "/import/progress?ticket=mine").status_code == 404
            reply = host.request("GET", "/import/progress?ticket=mine")
            if reply.is_success and reply.json()["doing"] == "Replaying the game":
                shares.append(reply.json()["share"])
    assert importing.result().status_code == 200
    assert shares == sorted(shares)
    assert 0 < shares[-1] < 1


def test_a_record_that_is_too_long_says_so_wherever_it_is_exported(server, client):
    table, headers = open_table(client, game="rpg")
    items = [{"name": f"Relic {n}", "text": "🍄" * 1000} for n in range(500)]
    adding = {"seq": 0, "answer": {"do": "add-pack", "pack": {"name": "Relics", "items": items}}}
    assert "warptable-warning" not in client.get(f"{table}/record", headers=headers).headers
    for _ in range(5):
        client.post(f"{table}/answers", json=adding, headers=headers).raise_for_status()
    reply = client.get(f"{table}/record", headers=headers)
    assert "too long to import again. Export a bundle" in reply.headers["warptable-warning"]
    assert len(reply.json()["answers"]) == 5

    gm = Person(server, table.replace("/api/tables", "/t"))
    gm.do("redeem", token=headers["Authorization"].split()[1])
    browsing = {"headers": {"Accept": "text/html"}}
    assert f'href="{gm.page}/bundle"' in gm.request("GET", f"{gm.page}/record", **browsing).text
    assert gm.request("GET", f"{gm.page}/record?anyway=1", **browsing).json() == reply.json()


def test_the_api_gives_the_same_replies_for_a_long_record_as_for_a_short_one(client):
    race = {"game": "world", "players": ["Ann", "Bob"], "options": {"lives": 99}, "dice": "real"}
    for turns in (1, 90):
        answers = [5, 2, *[1, "died"] * turns]
        table, headers = open_table(client, **race, answers=answers)
        assert client.get(f"{table}/record").json()["answers"] == answers
        rolling = {"seq": client.get(table).json()["seq"], "answer": 1}
        assert client.post(f"{table}/answers", json=rolling, headers=headers).status_code == 200
        refused = client.post("/api/tables", json=race | {"answers": [*answers, 7]})
        assert refused.status_code == 422
        assert f"answer {len(answers) + 1} is wrong" in refused.json()["detail"]


def test_an_export_repairs_damage_that_only_it_has_read(server):
    answers = [{"do": "new-day"}] * (STEPS_CHECKED_ON_OPENING + 10)
    host = Person(server)
    record = {"game": "rpg", "players": ["Ann"], "answers": answers}
    host.page = send(host, json.dumps(record).encode()).json()["go"]
    spoiled = "json_set(CAST(body AS TEXT), '$.events', 7)"
    where = f"number = 2 AND code = '{host.code}'"
    tamper(server.data / FILE_NAME, f"UPDATE steps SET body = {spoiled} WHERE {where}")
    assert json.loads(host.sees("/record"))["answers"] == answers
