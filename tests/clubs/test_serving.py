"""A club through its pages and the API, on a server with a passphrase and a sub-path."""

import json
import re

import httpx
import pytest
from websockets.sync.client import connect

from tests.clubs.meeting import race, smash
from tests.serving import Server
from tests.web.crawling import crawl
from tests.web.visiting import next_update
from warptable.clubs.storage import tables_of
from warptable.tables.store import Store

ORIGIN, ROOT, WORDS = "http://party.test", "/games", "open sesame"
A_PAGE = {"Accept": "text/html"}
BOB_WINS = (5, 2, 1, "died")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    flags = "--public-url", ORIGIN + ROOT, "--passphrase", WORDS
    with Server(tmp_path_factory.mktemp("data"), *flags) as running:
        yield running


class Browser(httpx.Client):
    def __init__(self, server, is_unlocked=False):
        more = {"trust_env": False, "verify": False, "timeout": 60}
        super().__init__(base_url=server.url, headers={"Origin": ORIGIN}, **more)
        self.get(f"{ROOT}/")
        if is_unlocked:
            self.send_form(f"{ROOT}/passphrase", passphrase=WORDS)

    def send_form(self, path, **form):
        reply = self.post(path, data={name.replace("_", "-"): v for name, v in form.items()})
        assert reply.status_code == 200, reply.text
        return reply.json().get("go")

    def lands_on(self, path):
        return self.get(path, follow_redirects=True).url.path

    def play(self, table, *answers):
        for answer in answers:
            seq = self.get(table.replace("/t/", "/api/tables/")).json()["seq"]
            self.send_form(f"{table}/do/answer", seq=seq, answer=json.dumps(answer))

    def watch(self, path):
        cookie = {"Cookie": f"warptable={self.cookies['warptable']}"}
        address = f"ws://127.0.0.1:{self.base_url.port}{path}"
        return connect(address, origin=ORIGIN, additional_headers=cookie, proxy=None)


class Club:
    """One that a program has founded, and whose host link a browser has followed."""

    def __init__(self, server, *records):
        self.server, self.host = server, Browser(server, is_unlocked=True)
        self.headers = {"Warptable-Passphrase": WORDS}
        made = self.host.post(f"{ROOT}/api/clubs", json={"name": "Fridays"}, headers=self.headers)
        assert made.status_code == 201
        self.code, token = made.json()["code"], made.json()["token"]
        self.headers["Authorization"] = f"Bearer {token}"
        self.tables = [f"{ROOT}/t/{self.open(record).json()['code']}" for record in records]
        self.page = self.host.send_form(f"{ROOT}/c/{self.code}/do/redeem", token=token)

    def open(self, record, **headers):
        body = {"club": self.code, "dice": "real", **record}
        return self.host.post(f"{ROOT}/api/tables", json=body, headers=self.headers | headers)

    def phone(self, name, **more):
        phone = Browser(self.server)
        phone.send_form(f"{self.page}/do/ask", name=name, **more)
        if not more:
            self.host.send_form(f"{self.page}/do/answer", name=name, let_in="")
        return phone

    def start(self, game, *here, **more):
        return self.host.send_form(f"{self.page}/play/{game}", here=here, rules="last", **more)

    @property
    def games(self):
        found = Browser(self.server).get(f"{ROOT}/api/clubs/{self.code}").json()
        return {member["name"]: member["games"] for member in found["members"]}


def lead_after(socket, was):
    leads = (next_update(socket)["lead"] for _ in range(9))
    return f"{ROOT}/" + next(lead for lead in leads if f"{ROOT}/{lead}" != was)


def test_a_program_fills_a_club_and_reads_its_ladders(server):
    long = smash(["ann", "Cy"], *[["Cy", "ann"], ["ann", "Cy"]] * 40, ["Cy", "ann"])
    club = Club(server, race("Ann", "Bob"), long, {"game": "kong", "players": ["Ann", "Di"]})
    with Store(server.data) as store, store.reading() as db:
        assert [row.derived_at == row.updated for row in tables_of(db, club.code)] == [True] * 3
    games = club.games
    assert (list(games), games["Di"]) == (["Bob", "Ann", "Cy", "Di"], {})
    assert games["Ann"]["world"] == {"played": 1, "won": 1, "rating": 1053, "uncertainty": 316}
    assert (games["Ann"]["smash"]["won"], games["Cy"]["smash"]["won"]) == (0, 1)


@pytest.mark.parametrize(
    ("change", "headers", "status"),
    [
        ({}, {"Authorization": ""}, 401),
        ({}, {"Warptable-Passphrase": ""}, 401),
        ({}, {"Authorization": "Bearer wrong"}, 403),
        ({"club": "XXXXXX"}, {}, 404),
        ({"club": ["a"]}, {}, 422),
        ({"answers": [9]}, {}, 422),
    ],
)
def test_a_refused_table_changes_nothing_in_the_club(server, change, headers, status):
    club = Club(server)
    assert (club.open(race("Ann", "Bob") | change, **headers).status_code, club.games) == (
        status,
        {},
    )


def test_with_the_code_one_can_look_and_ask_but_change_nothing(server):
    club = Club(server, race("Ann", "Bob"))
    stranger, member = Browser(server), club.phone("Ann")
    assert stranger.lands_on(f"{ROOT}/join?code={club.code.lower()}") == club.page
    for path in ("/clubs", "/api/clubs"):
        assert stranger.post(ROOT + path, json={"name": "Ours"}).status_code == 401
    actions = """answer play-too add change merge claim remove forget-phones set-aside begin-cup
        end-cup close-season reopen-season add-tables take-out rename delete redeem"""
    for person in (stranger, member):
        for path in (*(f"do/{action}" for action in actions.split()), "play/world"):
            assert person.post(f"{club.page}/{path}", data={"token": "x"}).status_code == 403, path
        for path in ("settings", "export", "play/world"):
            assert person.get(f"{club.page}/{path}").status_code == 403
    outsider = Browser(server, is_unlocked=True)
    for path in ("/new/world", "/new/world/form", "/lab/world/how-long"):
        form = {"dice": "real", "club": club.code}
        assert outsider.post(ROOT + path, data=form).status_code == 403
    token = club.headers["Authorization"].split()[1]
    for path in ("", "/ladders", "/history", "/trophies", "/members", "/members/1", "/tv"):
        seen = stranger.get(club.page + path)
        assert (seen.status_code, token in seen.text) == (200, False)


def test_no_link_of_a_clubs_pages_is_broken_or_escapes_the_sub_path(server):
    club = Club(server, race("Ann", "<b>Bob"))
    club.host.send_form(f"{club.page}/do/close-season")
    club.host.send_form(f"{club.page}/do/begin-cup", games=2)
    club.open(smash(["Ann", "<b>Bob"], ["Ann", "<b>Bob"]))

    class OnlyTheClub:
        def get(self, path):
            is_ours = path.startswith(club.page) and not path.endswith("/export")
            reply = club.host.get(path if is_ours else f"{ROOT}/static/shell/icon.svg")
            assert "<b>Bob" not in reply.text or path.endswith(".csv")
            return reply

    pages, paths = crawl(OnlyTheClub(), [club.page, f"{club.page}/overlay", f"{club.page}/key"])
    assert len(pages) > 16
    assert {path for path in paths if not path.startswith(f"{ROOT}/")} == set()
    assert f"<title>{ORIGIN}{club.page}</title>" in club.host.get(f"{club.page}/poster").text


def test_known_phones_and_guests_are_seated_and_screens_follow_the_club(server):
    club = Club(server, race("Bob", "Ann"))
    ann, guest, host = club.phone("Ann"), club.phone("Kim", guest="yes"), club.host
    ticked = re.findall(r'value="(\w+)" checked', host.get(f"{club.page}/play/world").text)
    assert ticked == ["Ann", "Bob", "Kim", "last"]
    with ann.watch(f"{club.page}/live") as socket:
        assert next_update(socket)["in_play"] == ""
        first = club.start("world", "Ann", "Kim")
        assert first.endswith(next_update(socket)["in_play"])
    assert [ann.lands_on(club.page), host.lands_on(f"{club.page}/tv")] == [first, f"{first}/tv"]
    ann.play(first, 5)
    guest.play(first, 2)
    ann.play(first, 1, "died")
    assert (club.games["Ann"]["world"]["played"], "Kim" in club.games) == (2, False)

    with ann.watch(f"{first}/live") as socket:
        second = host.send_form(f"{first}/do/rematch")
        assert lead_after(socket, first) == second
    assert ann.post(f"{club.tables[0]}/do/undo", data={"seq": 4}).status_code == 403
    host.send_form(f"{club.page}/do/set-aside")
    assert host.lands_on(f"{first}/overlay") == f"{club.page}/overlay"
    assert "Bring everyone here" in host.get(second).text
    host.send_form(f"{second}/do/gather")
    assert guest.lands_on(club.page) == second
    assert host.send_form(f"{second}/do/delete") == ann.lands_on(second) == club.page


def test_a_phone_that_is_let_in_during_a_game_takes_its_members_seat(server):
    club = Club(server, race("Bob", "Ann"))
    table = club.start("world", "Ann", "Bob")
    ann = club.phone("Ann")
    ann.play(table, 5)
    club.host.send_form(f"{club.page}/do/forget-phones", member=1)
    assert "You are watching" in ann.get(club.start("world", "Ann", "Bob")).text
    assert 'name="name" value="Cy"' in club.phone("Cy").get(club.page, follow_redirects=True).text


def test_a_clubs_table_shows_the_clubs_code_and_its_host_lets_newcomers_in_there(server):
    club = Club(server, race("Bob", "Ann"))
    lobby, cy = club.start("world", "Ann", where="lobby"), Browser(server)
    assert f"<title>{ORIGIN}{club.page}</title>" in cy.get(f"{lobby}/tv").text
    with club.host.watch(f"{lobby}/live") as socket:
        assert "wants to join the club" not in str(next_update(socket))
        cy.send_form(f"{club.page}/do/ask", name="Cy")
        assert "<b>Cy</b> wants to join the club" in str(next_update(socket))
    assert "wants to join" not in Browser(server).get(lobby).text
    club.host.send_form(f"{club.page}/do/answer", name="Cy", let_in="")
    assert "You’re in, Cy!" in cy.get(club.page, follow_redirects=True).text

    club.host.send_form(f"{club.page}/do/change", member=1, name="Anna", colour="red")
    assert "You’re in, Ann!" in club.phone("Anna").get(lobby).text
    assert "Anna" not in club.host.get(lobby).text
    assert 'name="name" value="Kim"' in club.phone("Kim", guest="yes").get(lobby).text


def test_a_rematch_seats_a_phone_that_the_club_has_come_to_know_since(server):
    club = Club(server, race("Bob", "Ann"))
    ann = club.phone("Ann")
    rematch = club.host.send_form(f"{club.tables[0]}/do/rematch")
    ann.play(rematch, 5)
    assert ann.get(f"{rematch}/record").json()["answers"] == [5]


def test_even_it_out_shows_the_chances_and_starts_with_the_head_starts(server):
    ann_leads = smash(["Ann", "Bob"], *[["Ann", "Bob"], ["Ann", "Bob"], ["Bob", "Ann"]] * 14)
    club = Club(server, ann_leads, smash(["Ann", "Bob"], ["Ann", "Bob"], length=8))
    odds = club.host.get(club.start("smash", "Ann", "Bob", where="odds")).text
    before, after = map(int, re.findall(r"</svg> (\d+)%", odds)[:2])
    assert (before > 85, 35 < after < 65) == (True, True)
    table = club.start("smash", "Ann", "Bob", where="evened")
    spaces = [
        p["space"] for p in club.host.get(table.replace("/t/", "/api/tables/")).json()["players"]
    ]
    assert spaces == [*map(int, re.findall(r"<td><b>(\d+)</b>", odds))] != [0, 0]


def test_a_race_on_an_own_map_is_kept_and_evened_out_for_six(server):
    own_map = {"name": "Fungus Quest", "levels": ["Pebble Path", *"ABCDEFGHIJK"]}
    ann_wins = [6, 1, *[4, "cleared", 1, "died"] * 2, 4, "cleared"]
    record = {"game": "world", "players": ["Ann", "Bob"], "options": {"map": own_map}}
    club = Club(server, *[record | {"answers": ann_wins}] * 5)
    assert "Pebble Path</b> <small>10 deaths" in club.host.get(f"{club.page}/members/2").text
    guests = {"guests": "Cy, Di, Eve, Fay"}
    odds = club.host.get(club.start("world", "Ann", "Bob", where="odds", **guests)).text
    table = club.start("world", "Ann", "Bob", where="evened", **guests)
    options = club.host.get(f"{table}/record").json()["options"]
    ann, bob, *_ = lives = [*map(int, re.findall(r"<td><b>(\d+)</b>", odds))]
    assert (options["map"]["name"], options["seat_lives"], ann < bob) == (
        "Fungus Quest",
        lives,
        True,
    )


def test_an_adventure_with_no_gm_is_two_taps_away_and_is_offered_again_until_it_ends(server):
    club, rules = Club(server, race("Ann", "Bob")), "The Night Shift, with no GM"
    assert f'value="{rules}"' in club.host.get(f"{club.page}/play/rpg").text
    table = club.host.send_form(f"{club.page}/play/rpg", here=["Ann", "Bob"], rules=rules)
    options = club.host.get(f"{table}/record").json()["options"]
    assert (options["gm"], options["story"]) == ("table", "the-night-shift")
    club.host.send_form(f"{club.page}/do/set-aside")
    offers = (club.host.get(f"{club.page}/play/{game}").text for game in ("rpg", "world"))
    assert [f"{table}/do/gather" in page for page in offers] == [True, False]


def test_those_with_the_same_rating_share_a_place_on_the_ladder(server):
    club = Club(server, smash(["Ann", "Bob", "Cy"], ["Ann", ["Bob", "Cy"]]))
    ladder = club.host.get(f"{club.page}/ladders").text
    assert re.findall(r"<i>(\w+)</i>", ladder) == ["1st", "2nd", "2nd"]


def test_a_clubs_presets_are_its_own_and_start_its_games(server):
    club = Club(server, race("Ann", "Bob"))
    assert 'value="Bob"' in club.host.get(club.start("world", "Ann", "Bob", where="options")).text
    like = club.host.get(f"{ROOT}/new/world?like={club.tables[0][-5:]}")
    assert f'name="club" value="{club.code}"' in like.text
    preset = {"dice": "real", "lives": 2, "preset": "Hard", "save": "", "club": club.code}
    club.host.send_form(f"{ROOT}/new/world/form", **preset)
    assert "Hard" not in club.host.get(f"{ROOT}/new/world").text
    table = club.host.send_form(f"{club.page}/play/world", here=["Ann", "Bob"], rules="preset:Hard")
    assert club.host.get(f"{table}/record").json()["options"]["lives"] == 2
    alone = club.host.post(f"{club.page}/play/world", data={"here": "Ann"}, headers=A_PAGE)
    assert (alone.status_code, "players, not 1" in alone.text) == (422, True)


def test_a_club_is_exported_and_imported_on_the_pages(server):
    club = Club(server, race("Ann", "Bob"))
    saved, before = club.host.get(f"{club.page}/export").content, club.games
    page = club.host.post(f"{ROOT}/import", files={"record": ("a.zip", saved)}).json()["go"]
    club.code = page.rpartition("/")[2]
    assert (page != club.page, club.games) == (True, before)
    assert club.host.get(f"{page}/settings").status_code == 200


def test_outside_a_club_an_overlay_stays_clear_and_follows_whatever_is_deleted(server):
    host = Browser(server, is_unlocked=True)
    first = host.send_form(f"{ROOT}/new/world", dice="real", lives=1)
    host.play(first, *BOB_WINS)
    second = host.send_form(f"{first}/do/rematch")
    with host.watch(f"{second}/live?view=tv") as socket:
        host.send_form(f"{second}/do/delete")
        assert lead_after(socket, second) == first
    host.send_form(f"{second}/restore")
    host.send_form(f"{first}/do/delete")
    assert host.lands_on(f"{first}/overlay") == f"{second}/overlay"
    host.send_form(f"{second}/do/delete")
    for table, status in ((first, 200), (f"{ROOT}/t/XXXXX", 404), (f"{ROOT}/c/XXXXXX", 404)):
        empty = host.get(f"{table}/overlay")
        assert (empty.status_code, 'class="table overlay"' in empty.text) == (status, True)
    with host.watch(f"{first}/live?view=overlay") as socket:
        assert next_update(socket) == {"gone": True, "lead": ""}
        host.send_form(f"{first}/restore")
        assert "wins" in next_update(socket)["html"]
