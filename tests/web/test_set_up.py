import json
import re
from html import unescape
from pathlib import Path

import pytest

from tests.web.crawling import Page
from tests.web.visiting import Person
from warptable.kit.registry import all_plugins, find_plugin
from warptable.kit.settings import declared_wishes
from warptable.lab.studies import settings
from warptable.tables import presets
from warptable.tables.errors import TableError

BOARD = (Path(__file__).parents[1] / "released" / "board.toml").read_bytes()
AN_HOUR = {"wish-time": "60"}


def redraw(person, game="smash", files=None, **fields):
    form = {"dice": "table", **fields}
    return person.request("POST", f"/new/{game}/form", data=form, files=files)


def filled_in(html):
    """The fields of the set-up form that hold something, as a browser would send them."""
    (tags,) = Page(html if "<form" in html else f'<form method="post">{html}</form>').forms
    fields = {}
    for tag in tags:
        is_sent = "checked" in tag or tag.get("type") not in ("radio", "checkbox")
        if is_sent and tag.get("value") and "name" in tag and "formaction" not in tag:
            fields.setdefault(tag["name"], []).append(tag["value"])
    return fields


def options(host):
    return json.loads(host.sees("/record"))["options"]


def each(host, field):
    return {player["name"]: player[field] for player in host.summary["players"]}


def forecast(person, game, **fields):
    form = {"dice": "table", **fields}
    return person.request("POST", f"/lab/{game}/how-long", data=form).json()


def test_the_form_offers_only_what_the_edition_has(server):
    wii_u = redraw(Person(server)).json()["html"]
    melee = redraw(Person(server), edition="melee", stages="random-omega").json()["html"]
    for offered in ("random-omega", "smash-balls", "customs", "dlc", "player-4", "Bayonetta"):
        assert (f'"{offered}"' in wii_u, f'"{offered}"' in melee) == (True, False)
    assert 'value="random" checked' in melee


def test_a_wrong_option_is_explained_as_soon_as_it_is_typed(server):
    assert "twice" in redraw(Person(server), rows="Mario, mario").json()["html"]


def test_a_lobby_is_refused_a_setting_that_its_edition_lacks(server):
    form = {"dice": "table", "where": "phones", "edition": "64", "customs": "true"}
    assert "no customs" in Person(server).request("POST", "/new/smash", data=form).json()["detail"]


def test_typed_lists_and_ticks_reach_the_record(server):
    fields = {"rows": "mario, Fox,\r\n-, Ness", "skip": ["Fox", "Ness"], "moves": "2 0"}
    options = json.loads(Person(server).host(game="smash", **fields).sees("/record"))["options"]
    assert options["rows"] == [["mario", "Fox"], ["-", "Ness"]]
    assert (options["skip"], options["moves"]) == (["Fox", "Ness"], [2, 0])


def test_anyone_may_use_a_preset_and_only_its_maker_may_change_it(server):
    maker, guest = Person(server), Person(server)
    redraw(maker, save="", preset="Ours", edition="melee", skip=["Roy"])
    assert 'value="Roy" checked' in redraw(guest, load="Ours").json()["html"]
    assert redraw(guest, save="", preset="Ours").status_code == 403
    assert redraw(guest, forget="Ours").status_code == 403
    assert "Ours" not in redraw(maker, forget="Ours").json()["html"]


def test_a_preset_is_replaced_or_forgotten_only_after_a_question(server):
    maker = Person(server)
    redraw(maker, "world", save="", preset="Fridays", lives=2)
    for name in ("Fridays", "FRIDAYS"):
        assert "Replace the preset “Fridays”" in redraw(maker, "world", save="", preset=name).text
    assert "Forget the preset" in redraw(maker, "world", **{"ask-to-forget": "Fridays"}).text
    assert filled_in(redraw(maker, "world", load="Fridays").json()["html"])["lives"] == ["2"]
    assert redraw(Person(server), "world", save="", preset="fridays").status_code == 403
    html = redraw(maker, "world", save="Fridays", preset="FRIDAYS", lives=3).json()["html"]
    assert re.findall(r'name="load" value="(.*?)"', html) == ["FRIDAYS"]


def test_stored_presets_that_differ_only_by_case_both_open(store):
    world = find_plugin("world")
    with store.writing() as db:
        for name, lives in (("Ours", 1), ("ours", 2)):
            body = json.dumps({"lives": lives})
            db.execute("INSERT INTO presets VALUES ('world', ?, '', ?)", [name, body])
        assert [presets.load(db, world, name)["lives"] for name in ("Ours", "ours")] == [1, 2]
        with pytest.raises(TableError, match='could be "Ours" or "ours"'):
            presets.load(db, world, "OURS")


def test_the_board_is_fitted_to_the_time_and_to_how_many_play(server):
    lengths = []
    for names in (["Ann", "Bob"], ["Ann", "Bob", "Cy"], []):
        typed = {f"player-{seat}": name for seat, name in enumerate(names)}
        said = forecast(Person(server), "smash", **typed, **AN_HOUR)
        host = Person(server).host(*names, game="smash", **AN_HOUR)
        assert f"for {len(host.summary['players'])} players" in said["estimate"]
        assert 50 <= int(re.search(r"About (\d+)", said["estimate"])[1]) <= 60
        lengths.append(options(host)["length"])
    assert lengths[0] < lengths[1] < lengths[2]


def test_a_lobby_fits_the_board_to_those_who_came(server):
    host = Person(server).host(game="smash", where="phones", **AN_HOUR)
    for name in ("Ann", "Bob"):
        Person(server, host.page).do("join", name=name)
    assert "for 2 players" in host.sees("/how-long")
    host.do("start")
    assert options(host)["length"] in range(5, 10)
    again = filled_in(host.request("GET", f"/new/smash?like={host.code}").text)
    assert (again["wish-time"], again.get("length")) == (["60"], None)


def test_a_length_that_is_given_or_no_time_limit_is_not_fitted(server):
    assert options(Person(server).host(game="smash", length=40, **AN_HOUR))["length"] == 40
    assert options(Person(server).host(game="smash", **{"wish-time": ""}))["length"] is None


def test_no_options_words_cite_a_rule_by_number():
    for game in all_plugins():
        for option in (*settings(game).values(), *declared_wishes(game).values()):
            words = f"{option.title} {option.description} {option.unset} {option.allowed}"
            assert not re.search(r"rules? \d", words, re.IGNORECASE), option.name


@pytest.mark.parametrize(
    ("game", "option", "field", "usual"),
    [("world", "seat_lives", "lives", 5), ("smash", "head_starts", "space", 0)],
)
def test_a_handicap_stays_with_its_name_past_blank_rows(server, game, option, field, usual):
    beside = {f"{option}-1": "7", f"{option}-3": "2"}
    host = Person(server).host("Ann", "", "Cy", "Di", game=game, **beside)
    assert each(host, field) == {"Ann": usual, "Cy": usual, "Di": 2}
    host.answer(*([6, 1, 1] if game == "world" else []))
    host.do("go-away", name="Ann")
    again = filled_in(host.request("GET", f"/new/{game}?like={host.code}").text)
    assert (again["player-1"], again[f"{option}-1"]) == (["Di"], ["2"])


def test_a_row_moves_up_with_its_skill_and_handicap(server):
    typed = {"player-0": "Ann", "player-1": "Bob", "skill-1": "8", "head_starts-0": "4"}
    moved = filled_in(redraw(Person(server), **typed, **{"move-up": "1"}).json()["html"])
    wanted = {"player-0": ["Bob"], "player-1": ["Ann"], "skill-0": ["8"], "head_starts-1": ["4"]}
    assert wanted.items() <= moved.items()


def test_a_lobby_keeps_a_handicap_for_its_person_and_gives_it_to_nobody_else(server):
    host = Person(server).host("Ann", "Kid", game="smash", where="phones", **{"head_starts-1": "6"})
    host.do("remove", name="Kid")
    for name in ("Bob", "Kid", "Cy"):
        host.do("add", name=name)
    guest = Person(server, host.page)
    assert guest.do("handicaps", name="Cy", head_starts="9").status_code == 403
    assert "Random on space" in host.do("handicaps", name="Cy", head_starts="99").text
    host.do("handicaps", name=["Cy", "Ann"], head_starts=["2", ""], skill=["", "9"])
    assert re.search(r"Ann</b>\s*<small>\s*<mark>Skill: 9", guest.sees("/tv"))
    host.do("start")
    assert each(host, "space") == {"Ann": 0, "Kid": 6, "Bob": 0, "Cy": 2}


def test_a_full_lobby_gives_a_newcomer_the_last_place_without_its_handicap(server):
    names, beside = ("Ann", "Bob", "Cy", "Kid"), {"head_starts-3": "6"}
    host = Person(server).host(*names, game="smash", edition="melee", where="phones", **beside)
    host.do("remove", name="Kid")
    host.do("add", name="Di")
    host.do("start")
    assert each(host, "space") == {"Ann": 0, "Bob": 0, "Cy": 0, "Di": 0}


def test_head_starts_are_advised_by_name_for_the_rows_that_play(server):
    typed = {"player-0": "Ann", "player-2": "Kid", "skill-0": "8", "length": "8"}
    advice = unescape(forecast(Person(server), "smash", **typed)["advice"])
    assert re.search(r"With head starts of 0 and \d, Ann wins [3-6]\d% and Kid", advice)
    used = redraw(Person(server), **typed, set=re.search(r'value="(.*?)"', advice)[1])
    assert int(filled_in(used.json()["html"])["head_starts-2"][0]) > 0


@pytest.mark.parametrize(
    ("game", "words"),
    [("world", "beat Bowser"), ("smash", "Reach Random"), ("kong", "highest score"), ("rpg", "HP")],
)
def test_every_screen_of_a_lobby_has_the_rules_in_a_minute(server, game, words):
    host = Person(server).host(game=game, where="phones")
    for page in (host.sees(), host.sees("/tv"), Person(server, host.page).sees()):
        rules = re.search(r"How to play</h2>(.*?)</ol>", page, re.DOTALL)[1]
        assert words in rules
        assert len(rules.split()) < 120
    assert f'href="{host.page}/tv" target="_blank">Show on a TV' in host.sees()


def test_an_own_board_outlasts_a_look_at_another_and_comes_back_for_a_game_like_it(server):
    host = Person(server)
    loaded = redraw(host, "kong", {"board-file": ("mine.toml", BOARD)}, board="girders")
    form = filled_in(loaded.json()["html"])
    away = redraw(host, "kong", **form | {"board": "scaffold"}).json()["html"]
    assert filled_in(away)["board-own"] == form["board"]
    host.host("Ann", "Bob", game="kong", board=form["board"])
    assert (
        filled_in(host.request("GET", f"/new/kong?like={host.code}").text)["board"] == form["board"]
    )


def test_a_game_like_this_ticks_the_fighters_however_they_were_spelled(server):
    host = Person(server).host(game="smash", skip=["mii", "fox, Ness"])
    ticked = filled_in(host.request("GET", f"/new/smash?like={host.code}").text)["skip"]
    assert ticked == ["Fox", "Mii Brawler", "Mii Gunner", "Mii Swordfighter", "Ness"]


@pytest.mark.parametrize(
    ("path", "fields", "label"),
    [
        ("/new/world", {"exact_finish": "maybe"}, '"Exact finish" must be'),
        ("/new/world", {"player-0": "Ann", "seat_lives-0": "0"}, '"Lives" for Ann must be'),
        ("/new/smash", {"edition": "64", "stages": "random-omega"}, 'so "Random Omega" cannot'),
        ("/new/smash", {"length": 2, "head_starts-0": 3}, '"Head starts" has space 3'),
        ("/new/smash", {"wish-time": 1}, '"Minutes that you have" must be'),
        ("/lab/kong", {"players": 4, "hand": 24}, '"Cards dealt" can be'),
        ("/lab/smash", {"strength": "1, 2", "players": 3}, '"Strengths" has 2 values'),
        ("/lab/world", {"clear": "2"}, 'Each "Chance of clearing a level" must'),
        ("/lab/world", {"change": "star_world"}, 'Give "Star World" a value'),
    ],
)
def test_a_page_names_an_option_by_its_label(server, path, fields, label):
    form = {"dice": "table", "games": 1, "change": "", "to": "", **fields}
    assert label in Person(server).request("POST", path, data=form).json()["detail"]


def test_a_program_is_told_an_options_own_name(client):
    record = {"game": "world", "players": ["Ann", "Bob"], "options": {"seat_lives": [1, 2, 3]}}
    assert '"seat_lives" has 3' in client.post("/api/tables", json=record).json()["detail"]
