import json
import re
import tomllib
from pathlib import Path
from random import Random

import pytest

import warptable
from tests.playing import random_game
from warptable.engine.records import write_record
from warptable.games.kong.plugin import plugin
from warptable.kit.registry import presenter_for, set_up

EXAMPLE = plugin.file("screens", "static", "my-board.toml").read_text()
GUIDE = (Path(__file__).parents[3] / "docs" / "boards.md").read_text()


def on(board):
    return set_up("kong", ["Ann", "Bob"], {"board": board})


def test_the_standard_board_is_the_rulebooks():
    board = on("girders").board
    feet = ["1.7", "1.11", "2.2", "2.5", "3.8", "3.11", "4.2", "4.5", "5.9", "5.11", "6.4"]
    assert [ladder[0] for ladder in board.ladders] == feet
    assert board.track[:1] + board.track[11:13] + board.track[-2:] == (
        "6.1",
        "6.12",
        "5.12",
        "1.1",
        "oil",
    )
    assert {"1.1", "1.3", "2.2", "6.12"} < board.red_dots
    assert len(board.red_dots) == 36


def test_the_second_board_is_shorter():
    assert on("Scaffold").board.steps_to_top["start"] < on("girders").board.steps_to_top["start"]


@pytest.mark.parametrize("text", [EXAMPLE, re.search(r"```toml\n(.*?)```", GUIDE, re.S)[1]])
def test_an_own_board_is_played_and_its_record_keeps_a_copy(text):
    game = on(tomllib.loads(text))
    history = list(random_game(game, Random(0)))
    record = json.loads(json.dumps(write_record(game, [played.answer for played in history])))
    assert warptable.replay(record).summary() == history[-1].position.summary()


def test_a_board_as_people_type_it_is_the_same_board():
    sloppy = {"Girders": [{"Spaces": "12", "LADDERS": 7.0, "black dots": ["3"]}]}
    assert (
        on(sloppy).options
        == on({"girders": [{"spaces": 12, "ladders": [7], "black_dots": [3]}]}).options
    )


@pytest.mark.parametrize(
    ("girders", "cause"),
    [
        ([{"spaces": 12}, {"spaces": 12, "ladders": [3]}], "no ladder goes up from girder 1"),
        ([{"spaces": 12, "ladders": [11]}, {"spaces": 8, "ladders": [3]}], "at 1.11 leads nowhere"),
        ([{"spaces": 8, "ladders": [3], "black_dots": [9]}], "black dot at 1.9 is in the air"),
        ([{"spaces": 13, "ladders": [3], "black_dots": list(range(1, 14))}], "13 black dots"),
        ([{"spaces": 12, "ladder": [3]}], 'girders #1: there is no field "ladder". Did you mean'),
        ([{"spaces": "many"}, {}], "It has 2 problems"),
    ],
)
def test_a_wrong_board_is_refused_with_the_place(girders, cause):
    with pytest.raises(warptable.SetupError, match=re.escape(cause)):
        on({"girders": girders})


def test_a_board_from_a_newer_format_is_refused():
    with pytest.raises(warptable.SetupError, match="Update Warptable"):
        on({"format": 2, "storeys": []})


def test_a_board_loads_from_a_file_in_the_terminal(run, tmp_path):
    path = tmp_path / "board.toml.txt"
    path.write_bytes(EXAMPLE.replace("\n", "\r\n").encode("utf-16"))
    assert "Board: My board" in run("play", "kong", "Ann", "Bob", "--board", path).output
    path.write_text("name = Mine")
    assert "Text needs quotes" in run("play", "kong", "Ann", "Bob", "--board", path).output


def test_a_boards_name_is_the_same_however_its_spaces_and_accents_were_typed():
    board = tomllib.loads(EXAMPLE) | {"name": "Cafe\u0301\u00a0 Tower"}
    record = warptable.start("kong", ["Ann", "Bob"], board=board).record()
    assert record["options"]["board"]["name"] == "Café Tower"


def test_the_board_to_start_from_draws_no_warning():
    game = on(tomllib.loads(EXAMPLE))
    assert list(presenter_for(game).doubts()) == []
