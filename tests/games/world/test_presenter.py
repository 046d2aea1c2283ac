import re

import pytest

from tests.games.world.racing import OVERWORLD, TILES, position
from warptable.games.world.plugin import plugin
from warptable.games.world.rules.route import plan_route
from warptable.games.world.screens.drawing.layout import layout_of
from warptable.kit.registry import presenter_for

LAYOUT = layout_of(OVERWORLD)


def after(start, *answers):
    *_, last = start.play_through(answers)
    return presenter_for(start.game), last


@pytest.mark.parametrize(
    ("space", "answers", "task"),
    [
        ("iggys-castle", [1], "flip the coin at Donut Plains 1"),
        ("iggys-castle", [1, "tails"], "play Donut Plains 1 and reach the SECRET exit"),
        ("iggys-castle", [2, "heads"], "play Donut Plains 2 and reach the NORMAL exit"),
        ("soda-lake", [1], "play Star World 3 and reach the SECRET exit"),
        ("donut-plains-3", [1], "play Donut Plains 4"),
        ("larrys-castle", [4], "play Front Door and beat Bowser"),
    ],
)
def test_one_line_says_who_must_do_what(space, answers, task):
    presenter, played = after(position(space), *answers)
    assert presenter.headline(played.position.state, played.position.prompt) == f"Ann: {task}"


@pytest.mark.parametrize(
    ("space", "answers", "rule"),
    [
        ("lemmys-castle", [1], 6),
        ("yellow-switch-palace", [2], 7),
        ("yellow-switch-palace", [2, "died"], 8),
        ("iggys-castle", [2, "heads"], 10),
        ("donut-plains-2", [1], 11),
        ("iggys-castle", [1, "heads"], 12),
        ("donut-plains-1", [1, "heads", "died"], 13),
        ("chocolate-island-3", [1], 14),
        ("star-world-1", [1], 15),
        ("larrys-castle", [3], 16),
    ],
)
def test_the_log_cites_each_rule_as_it_applies(space, answers, rule):
    presenter, played = after(position(space), *answers)
    assert rule in [line.rule for event in played.events for line in presenter.tell(event)]


def test_a_pawn_travels_by_the_pipes_that_it_took():
    presenter, played = after(position("lemmys-castle"), 1)
    (travel,) = [cue for event in played.events for cue in presenter.cues(event)]
    path = [("pipe-lemmys-castle", "hop"), ("pipe-cheese-bridge", "warp")]
    path += [("cheese-bridge-area", "hop")]
    assert [(leg.to, leg.gait) for leg in travel.legs] == [
        (LAYOUT.spots[tile].at, gait) for tile, gait in path
    ]


def test_every_tile_is_drawn():
    assert LAYOUT.spots.keys() == TILES.keys()


def test_the_rulebooks_fork_table_is_the_route():
    rulebook = plugin.file("rulebook.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (.+) \| (.+) \| (.+?)(?: ★)? \|$", rulebook, re.MULTILINE)[1:]
    route = plan_route(OVERWORLD)
    assert set(rows) == {
        (TILES[tile].name, *(TILES[way.to].name for way in ways))
        for tile, ways in route.ways.items()
        if route.is_fork(tile)
    }


@pytest.mark.parametrize(("result", "told"), [("cleared", True), ("died", False)])
def test_the_story_credits_a_short_cut_only_if_it_was_kept(result, told):
    start = position("soda-lake", lives=1)
    events = [event for played in start.play_through([3, result]) for event in played.events]
    assert any("short cut" in line.text for line in presenter_for(start.game).story(events)) == told
