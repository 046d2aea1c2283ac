import signal
import subprocess

import pytest

from tests.serving import WARPTABLE

RACE = ("play", "world", "Ann", "Bob")


def test_a_race_is_played_left_resumed_and_won(run):
    left = run(*RACE, "--dice", "real", typing=["5", "2", "6", "c 2", "1", "d", "6", "t"])
    assert left.exit_code == 0
    assert "making 7 lives" in left.output
    assert "warptable resume" in left.output
    won = run("resume", typing=["TAILS", "t", "cleared", "1", "c", "2", "c"])
    assert "Ann won!" in won.output
    assert "no game to resume" in run("resume").stderr


def test_enter_rolls_the_tables_dice_and_a_typed_roll_is_refused(run):
    output = run(*RACE, typing=["6", ""]).output
    assert "rolls its own dice" in output
    assert output.count("Ann rolls") == 1


def test_a_slip_is_explained_and_can_be_undone(run):
    output = run(*RACE, "--dice", "real", typing=["7", "4", "undo", "redo", "quit", "1"]).output
    assert "7 is no answer" in output
    assert "took back Ann's roll of 4" in output
    assert "put back Ann's roll of 4" in output
    assert "Bob rolls" not in output


def test_names_are_not_markup(run):
    assert "[red]:smile:[/x]: roll" in run("play", "world", "[red]:smile:[/x]", "Bob").output


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["play", "wrold", "Ann", "Bob"], 'Did you mean "world"'),
        (["play", "world", "Ann"], "2 to 8 players"),
        (["play", "world", "Ann", "\x1b[2J"], r"\u001b[2J"),
        ([*RACE, "--lives", "0"], "from 1 to 99, not 0"),
        ([*RACE, "--star-world", "ajar"], '"open" or "closed"'),
        (["resume", "AAAAA"], "no table with the code"),
    ],
)
def test_a_wrong_start_is_explained_and_saves_nothing(run, arguments, cause):
    result = run(*arguments)
    assert result.exit_code == 1
    assert cause in result.stderr
    assert "No tables" in run("tables").output


def test_ctrl_c_leaves_the_game_saved(run, tmp_path):
    command = [*WARPTABLE, *RACE, "--dice", "real", "--data", tmp_path / "data"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as game:
        print(5, file=game.stdin, flush=True)
        next(line for line in game.stdout if line.startswith("Bob: roll"))
        game.send_signal(signal.SIGINT)
        assert (game.wait(timeout=30), game.stderr.read()) == (0, "")
    assert "Bob: roll to see who starts" in run("tables").output


def test_smash_is_played_by_names_prefixes_and_numbers(run):
    flags = ["--edition", "melee", "--items", "whitelist", "--picks", "1", "--length", "2"]
    typing = ["list", "pokeball", "hamer", "hamm", "food", "", "strike", "", "a b", "a 2=cy"]
    output = run("play", "smash", "Ann", "Bob", "Cy", *flags, typing=[*typing, "", "1 3 2"]).output
    for said in ("Cloaking Device", 'mean "Hammer"', "strikes", "leaves out Cy", "Ann won!"):
        assert said in output
    assert "Items: all off except Food, Hammer and Poké Ball" in output


def test_the_answer_that_ended_the_game_can_be_undone(run):
    run(*RACE, "--dice", "real", "--lives", "1", typing=["5", "2", "1", "d", "undo", "c"])
    assert "Bob: roll the die" in run("tables").output
