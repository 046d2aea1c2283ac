import html
import io
import re
from base64 import b64encode
from typing import get_args

import pytest
from PIL import Image

from tests.games.rpg.maps.dungeon import CRYPT, DOOR, HALL, as_a_file, picture, two_rooms
from tests.web.visiting import Person
from warptable.games.rpg.rules.content.loading import library_of
from warptable.games.rpg.rules.content.looks import Scenery
from warptable.games.rpg.rules.maps.grid import Floor, PropKind
from warptable.games.rpg.screens import art


@pytest.fixture
def people(server):
    gm = Person(server).host("Kip", game="rpg", adventure="true")
    kip = Person(server, gm.page)
    kip.do("claim", name="Kip")
    return gm, kip


def upload(person, use, saved, name="file", **fields):
    return person.request("POST", f"{person.page}/upload", data=fields, files={use: (name, saved)})


def in_the_hall(gm, vtt=None):
    assert upload(gm, "map", as_a_file(vtt or two_rooms()), fog="true").status_code == 200
    gm.answer({"do": "place-party", "x": 2, "y": 2})


def addresses(person, suffix=""):
    found = re.findall(r'"(/t/\w+/picture/[^"]+)"', person.sees(suffix))
    return list(dict.fromkeys(map(html.unescape, found)))


def rooms_in(person, suffix=""):
    """The colours of which any pixel is sent, however transparent."""
    sent = (person.request("GET", each).content for each in addresses(person, suffix))
    colours = {
        c for each in sent for _, c in Image.open(io.BytesIO(each)).convert("RGB").getcolors(9999)
    }
    return [
        room
        for room in (HALL, CRYPT)
        if any(max(abs(a - b) for a, b in zip(room, c, strict=True)) < 50 for c in colours)
    ]


def test_a_player_is_sent_only_the_part_of_the_picture_that_has_been_seen(people):
    gm, kip = people
    in_the_hall(gm)
    assert (rooms_in(gm), rooms_in(kip), rooms_in(gm, "/tv")) == ([HALL, CRYPT], [HALL], [HALL])
    (whole,) = addresses(gm)
    assert kip.request("GET", whole).status_code == 404
    wearing = f'{{"do": "look", "who": "Kip", "portrait": "{whole.rpartition("/")[2]}"}}'
    assert "not the id of an uploaded portrait" in kip.do("answer", seq=0, answer=wearing).text
    kip.answer({"do": "door", "at": DOOR, "who": "Kip"})
    assert rooms_in(kip) == [HALL, CRYPT]


def test_a_players_page_frames_only_what_has_been_explored(people):
    gm, kip = people
    in_the_hall(gm)
    assert re.findall(r'data-explored="(.*?)"', kip.sees()) == ["[0, 0, 6, 6]"]
    kip.answer({"do": "door", "at": DOOR, "who": "Kip"})
    assert re.findall(r'data-explored="(.*?)"', kip.sees()) == ["[0, 0, 12, 6]"]


def test_a_hidden_figures_portrait_is_as_secret_as_it_is(people):
    gm, kip = people
    gm.answer({"do": "summon", "creature": "thwomp", "hidden": True})
    upload(gm, "portrait", picture(kind="JPEG"), who="Thwomp (hidden)")
    (portrait,) = addresses(gm)
    assert (kip.request("GET", portrait).status_code, "drawing-thwomp" in kip.sees()) == (
        404,
        False,
    )
    gm.answer({"do": "direct", "hidden": False})
    assert kip.request("GET", portrait).status_code == 200


def test_a_player_dresses_only_their_own_and_a_record_falls_back_on_drawings(people):
    gm, kip = people
    assert "not yours" in upload(kip, "token", picture(), who="Hush").text
    assert "Only the GM" in upload(kip, "scene", picture()).text
    upload(kip, "token", picture(), who="Kip")
    upload(gm, "scene", picture(kind="WEBP"))
    kip.answer({"do": "look", "who": "Kip", "colour": "teal"})
    assert len(addresses(kip)) == 2
    for form, pictures in (("bundle", 2), ("record", 0)):
        saved = gm.request("GET", f"{gm.page}/{form}").content
        copy = gm.request("POST", "/import", files={"record": (form, saved)}).json()["go"]
        page = gm.request("GET", copy).text
        assert len(set(re.findall(r"/picture/([\w-]+)", page))) == pictures
        assert 'class="dyed teal"' in page


@pytest.mark.parametrize(
    ("name", "size"),
    [("Cellar 30x15.png", "30 squares by 15"), ("1920x1080.png", "24 squares by 12")],
)
def test_any_picture_is_a_map(people, name, size):
    upload(people[0], "map", picture(), name)
    assert size in people[1].sees()


def test_a_map_with_a_bad_picture_is_refused_and_changes_nothing(people):
    gm, before = people[0], people[0].summary
    refusal = upload(
        gm, "map", as_a_file(two_rooms(image=b64encode(picture()[:90]).decode())), "x.uvtt"
    )
    assert "The picture inside it" in refusal.json()["detail"]
    assert gm.summary == before


def test_a_preview_has_the_path_the_cost_and_who_would_be_in_reach(people):
    gm, kip = people
    in_the_hall(gm)
    gm.answer({"do": "summon", "creature": "goomba", "x": 5, "y": 5}, {"do": "fight"})
    for place, figure in enumerate(gm.summary["figures"]):
        gm.answer({"do": "set", "who": figure["name"], "number": "turn-order", "to": 50 - place})

    def preview(person, x, y, who="Kip"):
        asked = {"params": {"who": who, "x": x, "y": y}, "headers": {"Accept": "application/json"}}
        return person.request("GET", f"{person.page}/preview", **asked).json()

    plan = preview(kip, 4, 4)
    assert plan["words"] == "E5: 4 of 8 feet. In reach: Goomba."
    assert (plan["path"], plan["answer"]) == ([[3, 3], [4, 4]], ["move", 4, 4])
    assert (preview(kip, 9, 2)["answer"], preview(gm, 9, 2)["answer"]["do"]) == (None, "place")
    assert "not yours" in preview(kip, 4, 4, "Goomba")["detail"]


def test_a_phones_sheet_has_the_hp_that_is_left(people):
    people[0].answer({"do": "set", "who": "Kip", "number": "hp", "to": 2})
    assert "<b>2<small> of 5</small></b><span>HP</span>" in people[1].sees()


def test_scenery_is_offered_in_words_and_sets_the_backdrop_and_the_ground(people):
    gm, kip = people
    assert re.search(r'value="boiler-room"[^>]*>Boiler room<', gm.sees())
    gm.answer({"do": "scene", "title": "Below stairs", "scenery": "boiler-room"})
    assert "scenery/boiler-room.svg" in kip.sees()
    in_the_hall(gm)
    assert "pits/lava.svg" in kip.sees()


def test_everything_built_in_has_its_drawing():
    library, folder = library_of(), art.FIGURES.parent
    assert {*library.races, *library.creatures} <= art.drawings().keys()
    assert all("currentColor" in each.shapes for each in art.drawings().values())
    assert {tag.id for tag in library.tags.values() if tag.kind == "scene"} == set(art.CLIMATES)
    assert set(art.TERRAINS) == set(get_args(Scenery))
    named = {"scenery": get_args(Scenery), "floors": get_args(Floor), "props": get_args(PropKind)}
    named |= {
        f"{part}s": [getattr(t, part) for t in art.TERRAINS.values()] for part in ("wall", "pit")
    }
    for kind, names in named.items():
        assert {path.stem for path in (folder / kind).glob("*.svg")} == set(names)
