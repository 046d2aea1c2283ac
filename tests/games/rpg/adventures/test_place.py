"""Running an adventure, and editing it meanwhile."""

import pytest

import warptable
from tests.games.rpg.tabletop import Tabletop

LUNCH = "the-missing-lunch"


def next_scene(table):
    scene = table.state.story.scene_after(table.state.bookmark.scene)
    return scene and scene.name


def in_the_field(**options):
    return Tabletop(**options or {"story": LUNCH}).do("go-to-scene", id="The turnip field")


def test_it_begins_at_its_first_scene_with_its_heroes_seated():
    summary = warptable.start("rpg", ["Ann"], story=LUNCH).summary()
    assert (summary["scene"], summary["players"][0]["figures"]) == ("The castle kitchen", ["Kip"])


def test_the_gms_place_survives_a_detour_an_edit_and_a_new_version():
    table = in_the_field().do("scene", title="A pub").do("save-encounter", name="Brawl")
    table.do("stage-encounter", name="Brawl").do("write-scene", id="the-turnip-field", name="Veg")
    assert next_scene(table) == "The compost heap"
    assert next_scene(table.do("load-story", story=LUNCH)) == "The compost heap"
    assert next_scene(table.do("delete-scene", id="the-turnip-field")) == "The compost heap"
    assert next_scene(table.do("move-scene", id="the-captains-picnic", to=8)).endswith("picnic")


def test_the_released_option_keeps_its_encounters_and_they_move_the_bookmark():
    table = Tabletop(adventure=True).do("stage-encounter", name="2. The drain")
    assert table.state.bookmark.scene == "the-drain"
    assert len(table.state.notes) == 4


def test_a_correction_to_the_scene_on_the_table_shows_at_once():
    table = in_the_field().do("write-scene", id="the-turnip-field", text="Turnips.")
    assert table.state.scene.description == "Turnips."
    assert table.state.story.scene("the-turnip-field").cast


def test_a_scene_is_set_out_backstage_while_players_see_the_old_one():
    table = in_the_field()
    before = table.state.stage
    table.do("draft-scene", id="the-drain").do("remove", who="Thwomp").do("fog")
    table.do("place-party", x=1, y=3).do("summon", creature="goomba", x=9, y=1, hidden=True)
    assert table.do("keep-scene").state.stage == before
    table.do("go-to-scene", id="the-drain")
    assert (table["Goomba (hidden)"].at, table["Kip"].at) == ((9, 1), (1, 3))
    assert table.state.stage.fog
    assert "Thwomp" not in {each.character.name for each in table.state.stage.figures}


def test_scenes_of_one_name_are_both_kept():
    table = Tabletop().do("write-scene", name="Hall").do("write-scene", name="Hall")
    assert [each.id for each in table.state.story.scenes] == ["hall", "hall-2"]


def test_its_pack_is_added_to_the_campaigns_own_of_that_name():
    story = {"name": "Next week", "packs": [{"name": "Homebrew", "items": [{"name": "Key"}]}]}
    table = Tabletop().do("make", items=[{"name": "Rope"}]).do("load-story", story=story)
    assert [item.name for item in table.state.packs[0].items] == ["Rope", "Key"]


def test_its_handout_is_secret_even_if_one_of_that_title_has_been_shown():
    table = Tabletop().do("handout", title="Letter", text="Hello", show=True)
    table.do(
        "load-story", story={"name": "Next", "handouts": [{"title": "Letter", "text": "plugh"}]}
    )
    assert (table.state.journal.shared, table.state.journal.on_show) == ((), "")


def test_a_scene_is_not_edited_in_two_places_at_once():
    table = Tabletop().do("write-scene", name="Hall", draft=True)
    with pytest.raises(warptable.AnswerError, match="Save it there first"):
        table.do("write-scene", id="hall", climate=["dark"])
