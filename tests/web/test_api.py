import json

import httpx
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import warptable
from tests.serving import Server
from tests.web.visiting import RACE, open_table

JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner),
    max_leaves=6,
)


def test_a_table_opens_from_a_record_and_shows_its_summary(client):
    table, _ = open_table(client, answers=[5, 2, 3])
    summary = client.get(table).json()
    assert type(summary.pop("seq")) is int
    assert summary == warptable.replay({**RACE, "answers": [5, 2, 3]}).summary()
    assert client.get(f"{table}/record").json()["answers"] == [5, 2, 3]


def test_with_no_answer_the_table_rolls_and_a_repeat_is_stale(client):
    table, host = open_table(client)
    rolled = client.post(f"{table}/answers", json={"seq": 0}, headers=host)
    assert (rolled.status_code, rolled.json()["prompt"]["player"]) == (200, "Bob")
    assert client.post(f"{table}/answers", json={"seq": 0}, headers=host).status_code == 409
    assert client.get(table).json() == rolled.json()


@pytest.mark.parametrize(
    ("dice", "body", "status"),
    [
        ("table", {"seq": 0, "answer": 6}, 422),
        ("real", {"seq": 0, "answer": 7}, 422),
        ("real", {"seq": 0, "answer": True}, 422),
        ("real", {"seq": 0, "answer": 4.0}, 422),
        ("real", {"seq": 0, "answer": None}, 422),
        ("real", {"seq": 0, "anwser": 4}, 422),
        ("real", {"seq": "0", "answer": 4}, 422),
        ("real", {"answer": 4}, 422),
        ("real", {"seq": 9, "answer": 4}, 409),
    ],
)
def test_a_refused_answer_changes_nothing(client, dice, body, status):
    table, host = open_table(client, dice=dice)
    before = client.get(table).json()
    refused = client.post(f"{table}/answers", json=body, headers=host)
    assert (refused.status_code, refused.json().keys()) == (status, {"detail"})
    assert client.get(table).json() == before


def test_an_answer_needs_this_tables_token(client):
    table, _ = open_table(client)
    _, other_host = open_table(client)
    assert client.post(f"{table}/answers", json={"seq": 0}).status_code == 401
    assert client.post(f"{table}/answers", json={"seq": 0}, headers=other_host).status_code == 403


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ("{", 400, "not valid JSON"),
        ("[]", 422, "A record is an object"),
        (json.dumps({**RACE, "dice": "loaded"}), 422, '"table" or "real"'),
        (json.dumps({**RACE, "answers": [5, 2, 0]}), 422, "answer 3"),
        pytest.param(" " * 8_600_000, 413, "larger than 8 MiB", id="huge"),
    ],
)
def test_a_wrong_record_is_explained(client, body, status, cause):
    refused = client.post("/api/tables", content=body)
    assert refused.status_code == status
    assert cause in refused.json()["detail"]


@settings(max_examples=120, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(field=st.sampled_from(["format", "game", "players", "options", "answers"]), value=JSON)
def test_no_record_is_a_server_error(client, field, value):
    reply = client.post("/api/tables", content=json.dumps({**RACE, field: value}))
    assert reply.status_code in (201, 400, 422)


def test_the_schema_describes_the_api_and_nothing_else(client):
    paths = client.get("/api/openapi.json").json()["paths"]
    table = "/api/tables/{code}"
    parts = ("", "/answers", "/record", "/readings")
    assert paths.keys() == {
        "/api/clubs",
        "/api/clubs/{code}",
        "/api/tables",
        *(table + part for part in parts),
    }
    body = paths[f"{table}/answers"]["post"]["requestBody"]["content"]["application/json"]
    assert body["schema"]["required"] == ["seq"]


def test_an_acknowledged_answer_survives_a_killed_server(tmp_path):
    with Server(tmp_path) as server, httpx.Client(base_url=server.url, trust_env=False) as client:
        table, host = open_table(client)
        acknowledged = client.post(f"{table}/answers", json={"seq": 0}, headers=host).json()
        server.kill()
        server.start()
        assert client.get(table).json() == acknowledged
