"""Maps of one's own, through the pages and with no script."""

import html
import json
import re

import httpx
import pytest

from tests.web.visiting import Person

LIST = "Fungus Quest\nWorld 1\n1. Hill\n2. <Cave>\nWorld 2\n1. Dunes\n2. Keep"
BROWSER = {"Accept": "text/html"}


@pytest.fixture
def ann(server):
    return Person(server)


def field(page, name):
    return html.unescape(re.search(f'name="{name}" value="([^"]*)"', page)[1])


def chosen_map(page):
    return html.unescape(re.search('name="map" value="([^"]*)" checked', page)[1])


def made(person, text=LIST):
    return person.request("POST", "/w/world/new", data={"map-pasted": text}).json()["go"]


def edit(person, path, **fields):
    version = field(person.request("GET", path).text, "version")
    return person.request("POST", path, data={"version": version, **fields}, headers=BROWSER)


def set_up(person, **fields):
    form = {"dice": "real", "map": "super-mario-world", **fields}
    return person.request("POST", "/new/world/form", data=form, headers=BROWSER)


def test_a_pasted_list_is_drawn_and_timed_at_set_up(ann):
    page = set_up(ann, **{"map-pasted": LIST}).text
    assert json.loads(chosen_map(page))["name"] == "Fungus Quest"
    assert "&lt;Cave&gt;</text>" in page
    assert re.search(r"About \d+ minutes", page)
    assert 'name="star_world"' not in page


def test_a_list_that_is_left_in_its_box_does_not_overrule_another_choice(ann):
    was = field(set_up(ann, **{"map-pasted": LIST}).text, "map-pasted-was")
    page = set_up(ann, **{"map-pasted": LIST, "map-pasted-was": was}).text
    assert chosen_map(page) == "super-mario-world"


def test_a_refused_list_is_still_in_its_box(ann):
    reply = set_up(ann, **{"map-pasted": "Hill\n" + "long " * 20})
    assert reply.status_code == 422
    assert "too long for a name" in reply.text
    assert re.search(r"data-pasted>\s*Hill\s+long", reply.text)


def test_a_table_keeps_its_map_for_printing_and_for_the_next_race(ann):
    ann.host("Ann", "Bob", map="super-mario-world", **{"map-pasted": LIST}).answer(6, 1, 3)
    assert ann.summary["players"][0]["space"] == "dunes"
    assert "play Dunes" in ann.sees("/overlay")
    assert (
        "The World Race: Fungus Quest" in ann.request("GET", f"/print/world?like={ann.code}").text
    )
    assert "Fungus Quest" in chosen_map(ann.request("GET", f"/new/world?like={ann.code}").text)


def test_a_map_is_edited_downloaded_and_opened_by_a_friend(ann, server):
    path, bob = made(ann), Person(server)
    assert "1 fork" in edit(ann, path, level="0", secret="2", number="105").text
    saved = ann.request("GET", f"{path}/download").content
    assert b'secret = "Dunes"\nnumber = "105"' in saved
    assert "Flip at" in ann.request("GET", f"{path}/print").text

    assert bob.request("GET", path).status_code == 404
    upload = {"map-file": ("map.toml", saved.decode().encode("utf-16"))}
    his = bob.request("POST", "/w/world/new", files=upload).json()["go"]
    assert bob.request("GET", f"{his}/download").content == saved


def test_a_saved_map_is_on_offer_only_while_it_has_no_mistake(ann):
    path = made(ann)
    race = f"/new/world?file={path.split('/')[-1]}"
    assert "a loop with no way out" in edit(ann, path, level="1", normal="0").text
    assert "Fungus Quest" not in ann.request("GET", "/new/world").text
    assert ann.request("GET", race).status_code == 404
    edit(ann, path, do="undo")
    assert "Fungus Quest" in chosen_map(ann.request("GET", race).text)
    assert "Fungus Quest" in ann.request("GET", "/lab/world").text


def test_a_form_from_before_a_change_or_with_a_wrong_number_changes_nothing(ann):
    path = made(ann)
    old = field(ann.request("GET", path).text, "version")
    edit(ann, path, do="add")
    saved = ann.request("GET", f"{path}/download").content
    assert "another window" in edit(ann, path, version=old, name="Moon").text
    assert "cannot have the number" in edit(ann, path, number="999").text
    assert ann.request("GET", f"{path}/download").content == saved


def test_a_new_map_never_replaces_its_namesake(ann):
    first, second = made(ann, "A\nB"), made(ann, "C\nD")
    assert re.findall("<h3>(.*)</h3>", ann.request("GET", "/w/world").text) == [
        "My hack 2",
        "My hack",
    ]
    ann.request("POST", f"{second}/delete", data={"": ""})
    assert [ann.request("GET", each).status_code for each in (first, second)] == [200, 404]


@pytest.mark.parametrize(
    ("saved", "named"),
    [
        (b'name = "Ours"\n[[girders]]\nspaces = 5', "It is a board for The Girder Climb"),
        (b"%PDF-1.4\nHill\nCave", "It is a PDF"),
        (b'name = "Ours"\nlevels = [Hill]', "It is not valid TOML"),
    ],
)
def test_another_kind_of_file_is_not_taken_for_a_list(ann, saved, named):
    reply = ann.request("POST", "/w/world/new", files={"map-file": ("ours.txt", saved)})
    assert named in reply.json()["detail"]


@pytest.mark.parametrize("odd", ["-1", "9" * 30, "move 0 x ²", "pipes up", "\0", "{"])
def test_no_spoilt_field_is_a_fault(ann, odd):
    path = made(ann)
    version = field(ann.request("GET", path).text, "version")
    names = "do level name kind region normal number x title boss start region-0-theme"
    with httpx.Client(base_url=ann.origin, trust_env=False, verify=False) as client:
        client.headers.update({"Origin": ann.origin, "Cookie": f"warptable={ann.cookie}"})
        for name in names.split():
            reply = client.post(path, data={"version": version, name: odd})
            assert reply.status_code in (200, 400, 422), name
            if reply.status_code == 200:
                version = field(reply.json()["html"], "version")
        assert client.post("/w/world/new", data={"map": odd}).status_code in (400, 422)
