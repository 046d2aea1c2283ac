"""An adventure as a file."""

import tomllib
from pathlib import Path

import pytest

import warptable
from tests.games.rpg.maps.dungeon import DOOR, in_two_rooms, picture
from tests.games.rpg.tabletop import Tabletop, stated
from warptable.engine.capabilities.secrets import ANYBODY
from warptable.games.rpg.screens.adventure_files import adventure_text, read_adventure_file
from warptable.kit.pictures import prepare
from warptable.tables.secrets import position_for

VIEW = prepare(picture(), "scene", 64)


def the_crypt():
    table = in_two_rooms().do("scene", title="The crypt", description='Say "boo".\nTwice.')
    table.do("scene-picture", picture=VIEW.id).do("door", at=DOOR, locked=True)
    table.do("paint", squares=[7, 0, 9, 1], rectangle=True, floor="carpet", prop="bones")
    table.do("paint", squares=[0, 0], obstacle="wall").do("paint", squares=[0, 5], obstacle="pit")
    table.do("label", x=8, y=4, text="Trap", secret=True).do("paint-fog", squares=[3, 3], to="hide")
    table.do("make", creatures=[{"name": "Wraith", "stats": stated("")["stats"]}], summon=1)
    table.do("look", who="Wraith (hidden)", colour="pink").do(
        "handout", title="Epitaph", text="*Oh*"
    )
    return table.do("keep-scene")


def saved(table):
    return adventure_text(table.state.whole_story, {VIEW.id: VIEW.saved}.get)


def test_another_campaign_stages_all_that_was_on_the_table():
    first = the_crypt()
    second = Tabletop(story=tomllib.loads(saved(first).decode()))
    for part in ("scene", "packs", "journal"):
        assert getattr(second.state, part) == getattr(first.state, part)
    assert second.state.stage.grid == first.state.stage.grid
    assert second.state.stage.fog.covered == first.state.stage.fog.covered
    assert second.state.stage.figures == first.state.stage.figures[1:]
    assert read_adventure_file(saved(first))[1] == (VIEW,)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_one_saved_by_notepad_reads_the_same(encoding):
    clean = saved(the_crypt())
    resaved = clean.decode().replace("\n", "\r\n").encode(encoding)
    assert read_adventure_file(resaved) == read_adventure_file(clean)


def test_a_picture_that_was_cut_short_is_named():
    with pytest.raises(warptable.WarptableError, match=f"{VIEW.id}.* damaged"):
        read_adventure_file(saved(the_crypt())[:-42] + b"'")


def test_a_record_with_a_whole_adventure_replays_and_players_get_none_of_it():
    story = {"name": "Plot", "scenes": [{"name": "Inn"}, {"name": "Twist", "notes": "plugh"}]}
    match = warptable.start("rpg", ["Ann"], story=story)
    assert warptable.replay(match.record()).summary() == match.summary()
    seen = position_for(Tabletop(story=story).position, ANYBODY)
    assert (seen.game.options.story, seen.state.story) == ("", None)
    assert "story" not in warptable.start("rpg", []).record()["options"]


@pytest.mark.parametrize(
    ("scene", "problem"),
    [
        ({"cast": [{"creature": "gomba"}]}, 'no creature "gomba". Did you mean "goomba"'),
        ({"cast": [{}]}, 'needs a "creature" or a "character"'),
        (
            {"cast": [{"creature": "goomba", "x": 9, "y": 0}], "map": {"rows": ".."}},
            "not on the map",
        ),
        ({"map": {"rows": "...\n.."}}, "Row 2 of its map has 2 squares"),
        ({"map": {"rows": ".x."}}, 'Its map has "x"'),
        ({"map": {"rows": "..", "entrance": [5, 5]}}, "entrance is not on the map"),
        ({"climate": ["damp"]}, 'no climate "damp"'),
        ({"picture": "me.png"}, "not the id of an uploaded scene"),
        ({"txet": "Hello"}, 'no field "txet"'),
        ({"id": "hall"}, 'Two scenes have the id "hall"'),
    ],
)
def test_a_mistake_is_named(scene, problem):
    story = {"name": "Plot", "scenes": [{"name": "Hall"}, {"name": "Inn", **scene}]}
    with pytest.raises(warptable.SetupError, match=problem):
        warptable.start("rpg", [], story=story)
    with pytest.raises(warptable.AnswerError, match=problem):
        Tabletop().do("load-story", story=story)


def test_the_check_command_takes_an_adventure(run, tmp_path):
    (file := tmp_path / "crypt.toml").write_bytes(saved(the_crypt()))
    assert "1 scene, 1 handout and 1 picture" in run("rpg", "check", file).output
    file.write_text('format = 2\nname = "Later"\nscenes = []')
    assert "Update Warptable" in run("rpg", "check", file).output


def test_the_manuals_example_opens():
    manual = (Path(__file__).parents[4] / "docs" / "adventures.md").read_text(encoding="utf-8")
    story = tomllib.loads(manual.partition("```toml")[2].partition("```")[0])
    assert len(warptable.start("rpg", [], story=story).summary()["figures"]) == 2
