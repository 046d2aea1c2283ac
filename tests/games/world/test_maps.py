"""Racing on a map of one's own, and what is wrong with those that cannot be raced on."""

import json

import pytest

import warptable
from tests.games.world.racing import OVERWORLD, TILES, ann, play
from warptable import SetupError
from warptable.engine.position import Position
from warptable.games.world.plugin import plugin
from warptable.games.world.rules.maps import console_number
from warptable.games.world.rules.mistakes import doubts
from warptable.games.world.rules.overworld import built_in_map
from warptable.games.world.screens.editor.saved_maps import map_text
from warptable.kit.files import read_data
from warptable.kit.registry import presenter_for, set_up
from warptable.lab.exact import solve
from warptable.lab.studies import study_of
from warptable.testing import check_pages, check_rules

STARTER = read_data(plugin.file("screens", "static", "my-map.toml").read_bytes())


def own(*levels, **more):
    return {"name": "My hack", "levels": list(levels), **more}


def level(name, **more):
    return {"name": name, **more}


def game_on(written, **options):
    return set_up("world", ["Ann", "Bob"], {"map": written, **options})


def race(*levels, **options):
    """With Ann to roll."""
    return play(warptable.start("world", ["Ann", "Bob"], map=own(*levels), **options), 6, 1)


def ways(*levels, **options):
    route = game_on(own(*levels), **options).route
    return {tile: " ".join(way.to for way in ways) for tile, ways in route.ways.items()}


def test_everyone_starts_before_the_first_level_and_the_last_is_the_door():
    match = race("First", "Second", "Last")
    assert ann(match) == ("start", 5)
    assert ann(play(match, 1, "died")) == ("start", 4)
    play(match, 2, "cleared", 6, "cleared")
    assert (ann(match), match.summary()["winners"]) == (("last", 4), ["Ann"])


def test_a_record_carries_its_map_as_it_was_given():
    match = play(race("First", "Second", "Last"), 2, "cleared")
    record = json.loads(json.dumps(match.record()))
    assert record["options"]["map"] == own("First", "Second", "Last")
    assert warptable.replay(record).summary() == match.summary()


def test_a_record_on_the_built_in_map_does_not_name_it():
    assert "map" not in warptable.start("world", ["Ann", "Bob"]).record()["options"]


def test_namesakes_and_names_with_no_letters_get_ids_of_their_own():
    assert list(game_on(own("Start", "Cave", "cave", "???")).tiles) == (
        ["start-2", "start", "cave", "cave-2", "level"]
    )


def test_a_last_castle_is_the_door():
    assert game_on(own("A", level("B", kind="castle"))).overworld.doors == ["b"]


def test_a_secret_exit_that_opens_a_path_takes_a_coin():
    match = race(level("A", secret="D"), "B", "C", "D", "E")
    assert play(match, 2).prompt.topic == "coin"
    assert ann(play(match, "tails", "cleared")) == ("d", 5)


@pytest.mark.parametrize("dead_end", ["switch-palace", "secret-area"])
def test_a_secret_exit_to_a_dead_end_takes_none(dead_end):
    assert ways(level("A", secret="S"), level("S", kind=dead_end), "B") == (
        {"start": "a", "a": "b", "b": ""}
    )


def test_an_exit_that_only_loops_back_takes_none_even_through_a_pipe():
    pipe = level("P", kind="pipe", normal="A")
    assert ways(level("A", secret="B"), pipe, "B")["a"] == "b"


def test_pipes_use_no_step():
    match = race("A", level("In", kind="pipe"), level("Out", kind="star"), "B", "C")
    assert ann(play(match, 2, "cleared")) == ("b", 5)


def test_a_move_goes_on_from_houses_until_there_is_a_level():
    houses = level("H", kind="house"), level("P", kind="pipe"), level("I", kind="house")
    assert ann(play(race(*houses, "A", "B"), 1, "cleared")) == ("a", 5)


def test_closing_star_world_closes_only_a_way_that_has_another():
    levels = (
        level("A", normal="B", secret="S"),
        level("S", region="Star World"),
        level("B", region=""),
    )
    assert ways(*levels)["a"] == "b s"
    assert ways(*levels, star_world="closed")["a"] == "b"
    assert ways("A", *levels[1:], star_world="closed")["a"] == "s"


def test_star_world_cannot_be_closed_if_it_is_the_only_way_to_a_door():
    levels = "A", level("B", normal="A", secret="S"), level("S", region="Star World"), "End"
    with pytest.raises(SetupError, match=r"needs its Star World open\. .* a loop with no way out"):
        ways(*levels, star_world="closed")


BACK_TO_THE_FIRST = [level(f"L{n}", secret="L0") for n in range(12)]


@pytest.mark.parametrize(
    ("written", "named"),
    [
        (own("A", "B", level("C", normal="B"), "End"), '"B" and "C" make a loop with no way out'),
        (own(level("A", normal="C"), level("B", kind="door"), "C"), 'door "B" cannot be reached'),
        (own("A", level("B", normal="A")), "There is no door"),
        (own(level("A", normal="S"), level("S", kind="secret-area"), "B"), 'no way on from "A"'),
        (own(level("A", secret="Cvae"), "Cave"), 'not on the map. Did you mean "Cave"?'),
        (own(level("A", secret="B b"), "B b", "B b", "C"), "2 levels have that name"),
        (own(level("A", id="x"), level("B", id="x")), 'Two levels have the id "x"'),
        (own("A", level("P", kind="pipe", normal="P"), "B"), 'into "P" never comes out'),
        (own(level("P", kind="pipe", secret="B"), "A", "B"), "is a pipe, so it has no secret"),
        (own("A", level("B", kind="door", normal="A")), "is a door, which ends the race"),
        (own("A", level("S", kind="switch-palace", normal="B"), "B"), '"S" is a dead end'),
        (own("A", "B", start="B"), 'Pawns cannot start on "B"'),
        (own("A", start="Z"), 'The start is "Z", which is not on the map'),
        (own(*BACK_TO_THE_FIRST, "End"), "a race would take over 1,000 steps"),
        (own(level("A", number="200")), '"A" cannot have the number "200"'),
        (own(level("A", number=0x29)), "is hexadecimal, so it needs quotes"),
        (own(level("A", secrte="B")), 'there is no field "secrte". Did you mean "secret"?'),
        (own(), "there must be at least 1"),
        (own(*["A"] * 201), "there are 201, and the most is 200"),
        (own("A", format=2), "Update Warptable"),
        ("mars", 'There is no built-in map "mars"'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_mistake_is_named(written, named):
    with pytest.raises(SetupError) as refusal:
        game_on(written)
    assert named in str(refusal.value)


def test_a_level_that_nothing_leads_to_is_only_a_doubt():
    game = game_on(own(level("A", normal="C"), "B", "C"))
    assert list(presenter_for(game).doubts()) == ['No path from the start leads to "B".']
    assert doubts(OVERWORLD) == []


@pytest.mark.parametrize(
    ("written", "number"),
    [("024", 0x24), ("101", 0x25), ("$105", 0x29), ("0x29", 0x29), ("13b", 0x5F), ("60", None)],
)
def test_a_number_is_lunar_magics_or_the_consoles(written, number):
    assert console_number(written) == number


def test_each_built_in_level_has_a_number_of_its_own():
    numbers = [tile.number for tile in TILES.values() if not tile.is_free]
    assert None not in numbers
    assert len(set(numbers)) == len(numbers)
    assert TILES["yoshis-island-1"].number == 0x29
    assert {tile.name for tile in TILES.values() if tile.exits_swapped} == (
        {"Donut Ghost House", "Forest Ghost House"}
    )


@pytest.mark.parametrize("star_world", ["open", "closed"])
def test_the_built_in_map_is_the_same_race_when_it_is_given_as_a_file(star_world):
    copy = game_on(read_data(map_text(built_in_map())), star_world=star_world)
    assert copy.route == game_on("super-mario-world", star_world=star_world).route


def test_the_steps_to_go_are_exact_in_a_loop():
    # From A it is a step to B. From B it is one to the end, or else one back to A.
    route = game_on(own("A", level("B", secret="A"), "End")).route
    assert route.steps_to_go == {"start": 5, "a": 4, "b": 3, "end": 0}


def test_the_exact_odds_on_a_list_agree_with_a_sum_done_by_hand():
    # Only a 1 falls short of the door, and then any roll reaches it.
    odds = solve(study_of(plugin, {"map": own("A", "B"), "clear": [1]}).model)
    assert odds.win == pytest.approx([5 / 6 + 1 / 36, 5 / 36])
    assert odds.turns == pytest.approx(5 / 6 + 2 * 5 / 36 + 3 / 36)


@pytest.mark.parametrize(
    ("more", "task", "story"),
    [
        ({}, "play End and clear it to win", "Ann reached End and cleared the last level"),
        ({"boss": "Wart"}, "play End and beat Wart", "Ann reached End and beat Wart"),
    ],
)
def test_only_a_map_with_a_boss_speaks_of_one(more, task, story):
    game = game_on(own("A", "End", **more))
    steps, presenter = (
        list(Position.opening(game).play_through([6, 1, 3, "cleared"])),
        presenter_for(game),
    )
    events = [event for step in steps for event in step.events]
    assert presenter.task(steps[2].position.state, steps[2].position.prompt) == task
    assert next(presenter.story(events)).text.startswith(story)
    assert not any("Bowser" in line.text for event in events for line in presenter.tell(event))


def test_the_file_to_start_from_passes_the_shared_checks():
    written = STARTER | {"name": "<marquee>", "levels": ["Ann<marquee>", *STARTER["levels"]]}
    check_rules("world", 8, {"map": written})
    check_pages("world", 3, {"map": written})
