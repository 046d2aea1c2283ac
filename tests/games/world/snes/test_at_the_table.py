"""What a table makes of each reading."""

import re
import tomllib
from html import unescape
from urllib.parse import unquote
from uuid import uuid4

import pytest

from tests.games.world.snes.acting import ISLAND_1, ISLAND_2, ISLAND_3
from tests.games.world.snes.racing import Race
from warptable.games.world.rules.maps import read_map
from warptable.games.world.rules.overworld import Overworld

HACK = {"name": "My hack", "levels": ["First", "Second", {"name": "Last", "number": "105"}]}
FORKED = {
    "name": "Forked",
    "levels": [
        {"name": "Fork", "secret": "Last", "number": "01"},
        {"name": "House", "secret": "Last", "number": "02", "exits_swapped": True},
        "Middle",
        "Last",
    ],
}


def test_a_clear_is_entered_with_its_one_ups_marked_and_can_be_undone(server):
    race, once = Race(server, 1), uuid4().hex
    assert race.send("cleared", ISLAND_1, one_ups=2, id=once) == "entered"
    assert race.standings == [("yoshis-island-1", 7), ("yellow-switch-palace", 5)]
    assert "Read from the console: Ann cleared Yoshi's Island 1, winning 2 extra lives." in race.tv
    race.undo()
    assert race.send("cleared", ISLAND_1, one_ups=2, id=once) == "repeated"
    assert (race.asked, race.standings[0][1]) == (("Ann", "level"), 5)


@pytest.mark.parametrize(
    ("ending", "level", "note"),
    [
        ("cleared", ISLAND_3, "Island 3 was played, but the table is asking for Yoshi's Island 2"),
        ("died", 0x5F, "Level 13B was played"),
        ("quit", ISLAND_2, "Island 2 was left"),
        ("demo", 0, "demo does not count"),
    ],
)
def test_anything_else_is_passed_over_with_a_note(server, ending, level, note):
    race = Race(server, 3)
    assert race.send(ending, level) == "passed-over"
    assert (note in race.tv, race.asked) == (True, ("Ann", "level"))


def test_a_level_that_nobody_was_asked_for_is_passed_over(server):
    assert Race(server).send("cleared", ISLAND_1) == "passed-over"


@pytest.mark.parametrize(
    ("answers", "level", "outcomes"),
    [
        ((1, "heads"), 1, ["offered", "entered"]),
        ((1, "tails"), 1, ["entered", "passed-over"]),
        ((2, "heads", "heads"), 2, ["entered", "passed-over"]),
        ((2, "heads", "tails"), 2, ["offered", "entered"]),
    ],
)
def test_the_wrong_exit_is_offered_and_the_right_one_replaces_it(server, answers, level, outcomes):
    race = Race(server, *answers, map=FORKED)
    assert [race.send("cleared", level, exit=by) for by in (2, 1)] == outcomes
    assert (race.asked, "Leave it out" in race.page) == (("Bob", "move"), False)


def test_the_built_in_map_knows_which_ghost_houses_count_their_exits_the_other_way(server):
    race = Race(server, 6, "cleared", 1, "died", 3, "heads")
    assert race.standings[0][0] == "donut-ghost-house"
    assert [race.send("cleared", 0x04, exit=by) for by in (1, 2)] == ["offered", "entered"]


def test_a_jump_is_offered_and_an_unseen_ending_asks_which_it_was(server):
    race = Race(server, 1)
    assert race.send("cleared", ISLAND_1, doubts=["jump"]) == "offered"
    assert "waiting to be confirmed" in race.tv
    race.settle()
    assert race.send("unknown", ISLAND_1, one_ups=3, doubts=["jump"]) == "offered"
    assert race.settle(accept="").status_code == 422
    race.settle(accept="died")
    assert race.standings[0] == ("yellow-switch-palace", 7)


def test_a_result_that_was_entered_by_hand_is_not_given_to_the_next_player(server):
    race = Race(server, 1)
    began = race.check()["step"]
    race.host.answer("cleared", 1)
    assert race.send("cleared", ISLAND_1, began_at_step=began) == "offered"
    assert race.send("cleared", ISLAND_1, began_at_step=race.check()["step"]) == "entered"


def test_a_result_by_hand_replaces_an_offer_for_good(server):
    race = Race(server, 1)
    race.send("died", ISLAND_1, doubts=["gap"])
    race.host.answer("died", 1, "died", 1)
    assert (race.asked, "Leave it out" in race.page) == (("Ann", "level"), False)


def test_an_own_map_learns_a_number_once_and_keeps_it_for_a_rematch(server):
    race = Race(server, 1, map=HACK, attempts=3)
    assert race.send("cleared", 0x29) == "passed-over"  # The map gives that to Last.
    assert [race.send(ending, 0x25) for ending in ("died", "cleared")] == ["offered"] * 2
    race.settle(accept="")
    assert race.standings[0] == ("first", 4)
    race.host.answer(2)
    assert race.send("cleared", 0x25) == "passed-over"
    race.host.answer("cleared", 2)
    assert race.send("cleared", 0x29) == "entered"

    saved = re.search(r'href="data:[^,]*,(.*?)"', race.page)[1]
    tiles = Overworld(read_map(tomllib.loads(unquote(unescape(saved))))).tiles
    assert [tiles[each].number for each in ("first", "second", "last")] == [0x25, None, 0x29]

    race.host.page = race.host.do("rematch").json()["go"]
    race.host.answer(6, 1, 1)
    assert race.send("cleared", 0x25) == "entered"


@pytest.mark.parametrize("how", ["undo", "forget"])
def test_a_number_that_was_learned_wrongly_can_be_taken_back(server, how):
    race = Race(server, 1, map=HACK)
    race.send("cleared", 7)
    race.settle(accept="")
    if how == "undo":
        race.undo()
    else:
        race.host.answer(1)
        assert race.send("cleared", 8) == "passed-over"
        race.host.do("forget-number", tile="first")
    assert race.send("cleared", 8) == "offered"


def test_a_dropped_file_is_refused(server):
    host = Race(server, 1).host
    refused = host.request("POST", f"{host.page}/replay", files={"replay": b"Anything"})
    assert "takes no results from files" in refused.text
