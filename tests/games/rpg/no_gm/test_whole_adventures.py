"""The adventures that we ship, and what is checked of anyone's."""

import json
import re
import tomllib
from pathlib import Path
from random import Random

import pytest
import tomli_w

import warptable
from tests.games.rpg.no_gm.stories import ENDINGS, FIGHT, GIVE_UP, LEAVE, PLAYERS, foe, party, story
from tests.playing import random_answer
from warptable.games.rpg.rules import DATA
from warptable.games.rpg.rules.story import plot
from warptable.games.rpg.rules.story.reading import BUILT_IN, built_in_story, read_story
from warptable.games.rpg.screens.story_graph import BOX_WIDTH, graph_of
from warptable.kit.registry import find_plugin
from warptable.lab.studies import study_of

BOTH = (LEAVE, GIVE_UP)


def played_at_random(adventure, players):
    random = Random(players)
    match = warptable.start("rpg", PLAYERS[:players], gm="table", story=adventure)
    while prompt := match.prompt:
        assert prompt.kind in ("chance", "choice")
        match.answer(random_answer(prompt, random))
    return match


@pytest.mark.parametrize(
    ("adventure", "players"), [*zip([*BUILT_IN] * 2, (1, 2, 3, 6), strict=True)]
)
def test_random_play_reaches_an_ending_and_its_record_replays(adventure, players):
    match = played_at_random(adventure, players)
    summary = match.summary()
    assert summary["finished"]
    assert built_in_story(adventure).scene(summary["ending"]).ending
    assert warptable.replay(json.loads(json.dumps(match.record()))).summary() == summary


@pytest.mark.parametrize("adventure", BUILT_IN)
def test_ours_pass_the_check_and_every_flag_matters_later(run, adventure):
    assert run("rpg", "check", DATA / "adventures" / f"{adventure}.toml").exit_code == 0
    ours = built_in_story(adventure)
    conditions = [each.when for scene in ours.scenes for each in (*scene.choices, *scene.asides)]
    assert plot.flags_in(ours) == {flag for when in conditions for flag in when.flags + when.unless}


def test_the_manuals_example_is_played_to_an_ending():
    manual = (Path(__file__).parents[4] / "docs" / "adventures.md").read_text(encoding="utf-8")
    example = tomllib.loads(re.search(r"```toml(.*?)```", manual, re.DOTALL)[1])
    assert played_at_random(example, 2).summary()["ending"] in ("the-pantry", "chewed")


def test_one_with_no_choices_goes_from_scene_to_scene():
    scenes = [{"name": "Gate"}, {"name": "Keep", "cast": [foe(power=20, speed=20, heart=90)]}]
    assert played_at_random({"name": "Old", "scenes": scenes}, 1).summary()["scene"] == "Defeat"


@pytest.mark.parametrize(
    ("adventure", "said"),
    [
        (story(LEAVE), 'Nothing leads to "Jail"'),
        (story(), "It is a dead end"),
        (story(*(each | {"when": {"race": "boo"}} for each in BOTH)), "It can be a dead end"),
        (story({"text": "Lap", "then": {"to": "hall"}}), "No ending can be reached"),
        (story(*BOTH, {"text": "Go", "then": {"to": "hoem"}}), 'no scene "hoem". Did you mean'),
        (story(*BOTH, {"text": "Go", "when": {"flags": ["key"]}}), 'Nothing sets the flag "key"'),
        (story(*BOTH, {"text": "Go", "when": {"race": "elf"}}), '"elf"'),
        (story(*BOTH, {"text": "Go", "when": {"class": "bard"}}), '"bard"'),
        (story(*BOTH, {"text": "Go", "when": {"hometown": "leeds"}}), '"leeds"'),
        (story(*BOTH, {"text": "Go", "then": {"item": "sword"}}), '"sword"'),
        (story(*BOTH, {"text": "Go", "then": {"handout": "Map"}}), 'no handout called "Map"'),
        (story(*BOTH, cast=[{"creature": "dragon"}]), '"dragon"'),
        (story(*BOTH, LEAVE), 'Two choices are "Leave"'),
        (story(*BOTH, {"text": "I leave it to the others"}), "in every vote already"),
        (story(FIGHT, {"text": "Spar", "fight": True}, cast=[foe()]), "nobody is left"),
        (story(FIGHT), "the cast has no enemy"),
    ],
)
def test_the_check_names_what_is_wrong(run, tmp_path, adventure, said):
    (path := tmp_path / "tale.toml").write_text(tomli_w.dumps(adventure))
    result = run("rpg", "check", path)
    assert result.exit_code == 1
    assert said in result.output


def test_the_table_refuses_one_that_it_could_get_stuck_in():
    with pytest.raises(warptable.SetupError, match="dead end"):
        party(story())


@pytest.mark.parametrize("players", [0, 7])
def test_it_is_for_one_to_six(players):
    with pytest.raises(warptable.SetupError, match="1 to 6"):
        warptable.start("rpg", [*PLAYERS, "Gus"][:players], gm="table")


@pytest.mark.parametrize("adventure", BUILT_IN)
def test_in_the_graph_no_scenes_overlap_and_the_story_runs_downwards(adventure):
    ours = built_in_story(adventure)
    at = {box.scene.id: box for box in graph_of(ours).boxes}
    assert all(at[to].y > at[scene].y for scene, ways in plot.links(ours).items() for to in ways)
    pairs = ((a, b) for a in at.values() for b in at.values() if a is not b and a.y == b.y)
    assert all(abs(a.x - b.x) >= BOX_WIDTH for a, b in pairs)


def test_the_graph_draws_a_loop_and_marks_what_is_not_reached():
    back = {"text": "Back", "then": {"to": "hall"}}
    hall = {"name": "Hall", "choices": [{"text": "On", "then": {"to": "yard"}}]}
    scenes = [hall, {"name": "Yard", "choices": [back, LEAVE]}, *ENDINGS]
    graph = graph_of(read_story({"name": "Tale", "scenes": scenes}))
    assert len(graph.lines_back) == 1
    assert [box.scene.name for box in graph.boxes if not box.is_reached] == ["Jail"]


def test_the_lab_reports_endings_length_and_where_parties_fall(run, tmp_path):
    ogre = foe(power=20, speed=20, heart=90)
    (path := tmp_path / "tale.toml").write_text(tomli_w.dumps(story(FIGHT, cast=[ogre])))
    result = run("sim", "rpg", "--story", path, "--players", 2, "--games", 4, "--jobs", 1)
    for line in (r"Ending: Jail \(bad\)\W+100", r"Beaten at: Hall\W+100", r"Minutes\W+\d"):
        assert re.search(line, result.output), result.output


def test_the_labs_single_fight_has_the_four_heroes_that_it_is_written_for():
    figures = study_of(find_plugin("rpg"), {}).model.start.figures
    party = [each.name for each in figures if each.side == "party" and not each.owner]
    assert party == ["Kip", "Gritty", "Hush", "Mr Clank"]
