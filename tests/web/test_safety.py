import httpx
import pytest
from litestar.exceptions import TooManyRequestsException
from websockets.exceptions import InvalidStatus

from tests.serving import Server
from tests.web.visiting import RACE, Person, next_update, open_table
from warptable.tables.store import Store
from warptable.web.rate_limits import NEW_TABLES_A_MINUTE, WRONG_CODES_A_MINUTE, RateLimit

STRANGER = "http://stranger.test"


@pytest.mark.parametrize("path", ["/", "/api/openapi.json", "/static/shell/icon.svg", "/nothing"])
def test_a_strangers_host_name_is_refused_everywhere(client, path):
    assert client.get(path, headers={"Host": "stranger.test"}).status_code == 400


@pytest.mark.parametrize("origin", [STRANGER, "null", "http://127.0.0.1:1", ""])
def test_a_form_from_another_origin_is_refused_even_with_the_cookie(server, origin):
    host = Person(server).host()
    forged = host.request("POST", f"{host.page}/do/delete", headers={"Origin": origin})
    assert (forged.status_code, host.summary["seq"]) == (403, 0)


def test_the_api_refuses_other_origins_and_ignores_cookies(server, client):
    assert client.post("/api/tables", json=RACE, headers={"Origin": STRANGER}).status_code == 403
    host = Person(server).host()
    by_cookie = host.request("POST", f"/api/tables/{host.code}/answers", json={"seq": 0})
    assert by_cookie.status_code == 401


def test_a_socket_from_another_origin_is_refused(server):
    with pytest.raises(InvalidStatus), Person(server).host().watch(origin=STRANGER):
        pass


def test_pages_have_a_strict_policy_and_a_cookie_that_scripts_cannot_read(client):
    headers = client.get("/").headers
    assert "default-src 'none'" in headers["content-security-policy"]
    assert "unsafe" not in headers["content-security-policy"]
    assert {"HttpOnly", "SameSite=lax"} <= set(headers["set-cookie"].split("; "))


def test_no_token_and_no_seed_is_in_a_page_a_socket_an_export_or_the_output(tmp_path):
    with Server(tmp_path) as server:
        host = Person(server).host("Ann", where="phones")
        player, watcher = Person(server, host.page), Person(server, host.page)
        player.do("join", name="Bob")
        sent = [person.sees() for person in (host, player, watcher)]
        host.do("start")
        for person in (host, player, watcher):
            sent += [person.sees(view) for view in ("", "/tv", "/overlay", "/record", "/key")]
            sent += [str(person.summary), person.request("GET", "/").text]
            with person.watch() as socket:
                sent.append(str(next_update(socket)))
    with Store(tmp_path) as store, store.reading() as db:
        table = db.table(host.code)
    for secret in (table.seed, table.host_token, table.seats[1].token):
        assert len(secret) == 32
        assert secret not in "".join([*sent, server.output])


def test_a_hand_over_link_is_shown_to_the_host_alone(server):
    host = Person(server).host("Ann", "Bob")
    host.do("hand-over", name="Ann", to="invited")
    assert "/key#" in host.sees()
    assert "/key#" not in host.sees("/tv") + Person(server, host.page).sees()


def test_a_downloads_name_has_nothing_that_anyone_typed(server):
    host = Person(server).host('"; x=é', "Bob")
    host.do("rename", title='"; filename="x.exe')
    disposition = host.request("GET", f"{host.page}/record").headers["content-disposition"]
    assert disposition == f'attachment; filename="world-{host.code}.json"'


def test_guessing_codes_is_cut_off_but_a_token_still_gets_in(tmp_path):
    with Server(tmp_path) as server, httpx.Client(base_url=server.url, trust_env=False) as client:
        table, host = open_table(client)
        guesses = [client.get("/api/tables/AAAAA") for _ in range(WRONG_CODES_A_MINUTE + 1)]
        assert [guess.status_code for guess in guesses[-2:]] == [404, 429]
        assert client.get(table).status_code == 429
        assert client.get(table, headers=host).status_code == 200


def test_opening_tables_is_cut_off(tmp_path):
    with Server(tmp_path) as server, httpx.Client(base_url=server.url, trust_env=False) as client:
        tries = [client.post("/api/tables", json={}) for _ in range(NEW_TABLES_A_MINUTE + 1)]
        assert [reply.status_code for reply in tries[-2:]] == [422, 429]
        by_form = Person(server).request("POST", "/new/world", data={"dice": "table"})
        assert by_form.status_code == 429


@pytest.mark.parametrize("name", ["%00", "x" * 300, "..%2fapp.py"])
def test_an_impossible_file_name_is_not_found(client, name):
    assert client.get(f"/static/shell/{name}").status_code == 404


@pytest.mark.parametrize("path", ["/import", "/new/world"])
def test_a_form_that_is_not_text_is_refused(server, path):
    assert Person(server).request("POST", path, files={"dice": (None, b"\xff")}).status_code == 400


def test_an_allowance_is_for_one_address_and_one_minute():
    now = [0]
    allowance = RateLimit(1, "tries", clock=lambda: now[0])
    allowance.spend("one")
    allowance.spend("another")
    with pytest.raises(TooManyRequestsException):
        allowance.spend("one")
    now[0] = 60
    allowance.spend("one")
