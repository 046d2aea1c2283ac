from urllib.parse import quote

import pytest
from litestar.exceptions import TooManyRequestsException

from tests.serving import Server
from tests.web.visiting import RACE, Person, next_update
from warptable.web.passphrase import Passphrase
from warptable.web.rate_limits import ALL_WRONG_PASSPHRASES_A_MINUTE, WRONG_PASSPHRASES_A_MINUTE
from warptable.web.routes.passphrase import COOKIE, HEADER, is_for_guests

WORDS = "café 100%25 キノコ 🍄"
A_PAGE = {"Accept": "text/html"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data"), "--passphrase", WORDS) as running:
        yield running


def give(person, words=WORDS, **more):
    reply = person.request("POST", "/passphrase", data={"passphrase": words, **more})
    if COOKIE in reply.cookies:
        person.cookie += f"; {COOKIE}={reply.cookies[COOKIE]}"
    return reply


def unlocked(server):
    person = Person(server)
    assert give(person).status_code == 200
    return person


@pytest.mark.parametrize(
    "route",
    [
        *("GET /new/world", "POST /new/world", "POST /new/world/form", "POST /new/rpg"),
        *("GET /lab/world", "POST /lab/world", "POST /lab/world/how-long", "GET /lab/world/"),
        *(
            "POST /import",
            "GET /import/progress",
            "POST /api/tables",
            "POST /api/tables/",
            "POST /api//tables",
        ),
        *("POST /computer/phones", "POST /computer/host/AAAAA", "POST /computer/quit"),
    ],
)
def test_opening_tables_and_the_lab_need_the_passphrase(server, route):
    assert Person(server).request(*route.split()).status_code == 401


@pytest.mark.parametrize("route", ["/import/{job}", "/api/clubs", "/tables", "/api/tables/import"])
def test_a_route_that_nobody_has_listed_needs_it(route):
    assert not is_for_guests(route)


@pytest.mark.parametrize("sent", [WORDS.encode(), quote(WORDS)])
def test_a_program_sends_it_in_a_header(client, sent):
    assert client.post("/api/tables", json=RACE, headers={HEADER: sent}).status_code == 201


def test_the_api_takes_neither_other_words_nor_a_cookie(server, client):
    assert client.post("/api/tables", json=RACE, headers={HEADER: b"caf\xe9"}).status_code == 401
    refused = unlocked(server).request("POST", "/api/tables", json=RACE)
    assert refused.status_code == 401
    assert HEADER in refused.json()["detail"]


def test_a_browser_is_asked_once_and_led_back(server):
    person = Person(server)
    asked = person.request("GET", "/new/world?like=", headers=A_PAGE)
    assert 'name="then" value="/new/world?like="' in asked.text
    assert give(person, "cafe").status_code == 403
    assert give(person, then="/new/world?like=").json() == {"go": "/new/world?like="}
    assert person.request("GET", "/lab/world").status_code == 200


def test_with_no_script_and_under_a_sub_path_it_still_leads_back(tmp_path):
    flags = "--passphrase", WORDS, "--public-url", "https://games.test/play"
    with Server(tmp_path, *flags) as server:
        person = Person(server)
        from_home = {**A_PAGE, "Referer": "https://games.test/play/?older=12"}
        asked = person.request("POST", "/play/new/kong", headers=from_home)
        assert 'name="then" value="/?older=12"' in asked.text
        form = {"passphrase": WORDS, "then": "/?older=12"}
        given = person.request("POST", "/play/passphrase", data=form, headers=A_PAGE)
        assert given.headers["location"] == "/play/?older=12"


@pytest.mark.parametrize("then", ["//games.test", "/\\games.test", "/\t/games.test", "http://a"])
def test_it_never_leads_to_another_site(server, then):
    assert give(Person(server), then=then).json() == {"go": "/"}


def test_guests_play_and_a_host_has_a_rematch_without_it(server):
    host = unlocked(server).host(where="phones")
    host.cookie = host.cookie.partition(";")[0]
    guests = [Person(server, host.page) for _ in range(2)]
    for guest, name in zip(guests, ("Ann", "Bob"), strict=True):
        assert guest.do("join", name=name).status_code == 200
    host.do("start")
    guest = guests[0]
    guest.answer(6)
    with guest.watch() as socket:
        assert next_update(socket)["seq"] == 1
    for path in (
        *("/", "/rules/world", "/w/rpg", "/static/shell/icon.svg", "/api/openapi.json"),
        *(f"{host.page}/tv", f"{host.page}/chances", f"/api/tables/{host.code}/record"),
    ):
        assert guest.request("GET", path).status_code == 200, path
    assert guest.request("POST", "/connection").status_code == 200
    host.answer(1)
    host.do("call-time")
    while prompt := host.summary["prompt"]:
        host.answer(prompt["options"][0])
    assert host.do("rematch").json()["go"] != host.page


def test_the_hosts_computer_lists_no_table_until_it_is_given(server):
    code = unlocked(server).host().code
    assert code not in Person(server).request("GET", "/").text
    assert code in unlocked(server).request("GET", "/").text


def test_a_ticket_outlasts_a_restart_and_fits_no_other_words_browser_or_folder(tmp_path):
    ticket = Passphrase(WORDS, tmp_path).ticket("ann")
    assert Passphrase(WORDS, tmp_path).admits("ann", ticket)
    assert not Passphrase(WORDS, tmp_path).admits("bob", ticket)
    assert not Passphrase(WORDS, tmp_path).admits("ann", "é")
    assert not Passphrase("other words", tmp_path).admits("ann", ticket)
    assert not Passphrase(WORDS, tmp_path / "other").admits("ann", ticket)


def test_an_accent_may_be_typed_either_way(tmp_path):
    assert Passphrase("caf\u00e9", tmp_path).is_among(["cafe\u0301 "], "ann")


def test_guessing_is_cut_off_for_one_address_and_then_for_all(tmp_path):
    passphrase = Passphrase(WORDS, tmp_path)
    for _ in range(WRONG_PASSPHRASES_A_MINUTE):
        assert not passphrase.is_among(["guess"], "one")
    with pytest.raises(TooManyRequestsException):
        passphrase.is_among([WORDS], "one")
    assert passphrase.is_among([WORDS], "another")
    for address in range(ALL_WRONG_PASSPHRASES_A_MINUTE - WRONG_PASSPHRASES_A_MINUTE):
        passphrase.is_among(["guess"], str(address))
    with pytest.raises(TooManyRequestsException):
        passphrase.is_among([WORDS], "another")


def test_a_blank_passphrase_is_refused(run):
    assert "passphrase is blank" in run("--port", 0, "--passphrase", " ").stderr
