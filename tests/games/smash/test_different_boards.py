"""Shuffles and head starts, and the draws that a table makes without a press."""

import json

import pytest

import warptable
from tests.games.smash.test_rules import ANN, BOB, CY, each, game, play
from tests.web.visiting import Person, open_table
from warptable import AnswerError, SetupError

THREE = ("Ness", "Mii Gunner", "Fox")


def test_rule_27_a_short_board_is_cut_from_a_shuffle_of_every_fighter():
    match = game(2, shuffle=True, length=3, skip=["Mario"], mercy="off")
    assert (match.prompt.kind, match.prompt.topic) == ("chance", "shuffle")
    assert set(match.prompt.weights) == {1}
    assert {"Bayonetta", *THREE} <= set(match.prompt.options)
    assert not {"Mario", "Random"} & set(match.prompt.options)
    assert each(match, "fighter") == [None, None]
    play(match, *THREE)
    walked = [each(play(match, [ANN, BOB]), "fighter") for _ in THREE]
    assert walked == [["Mii Gunner", "Ness"], ["Fox", "Ness"], ["Random", "Ness"]]
    assert warptable.replay(match.record()).summary() == match.summary()


@pytest.mark.parametrize(
    ("answer", "why"), [("ness", "on the board already"), ("Random", "no fighter")]
)
def test_rule_27_nobody_is_drawn_twice_and_random_is_never_drawn(answer, why):
    with pytest.raises(AnswerError, match=why):
        play(game(shuffle=True), "Ness", answer)


def test_rule_28_players_begin_on_their_head_starts_and_a_latecomer_with_the_last():
    match = play(game(2, head_starts=[3, 1], length=3), {"do": "join", "player": CY})
    assert each(match, "fighter") == ["Random", "Luigi", "Luigi"]
    assert play(match, [ANN, BOB, CY]).summary()["winners"] == [ANN]


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"head_starts": [0, 1, 2]}, "3 spaces, but there are 2 players"),
        ({"head_starts": [0, 6], "length": 5}, "Random on space 5"),
        ({"head_starts": [0, -1]}, "from 0 to 999"),
        ({"head_starts": [0, True]}, "from 0 to 999"),
        ({"head_starts": [0, 1], "length": 4, "moves": [2, 0], "overshoot": "stay", "mercy": "off"},
         "cannot be reached from Luigi"),
        ({"shuffle": "yes"}, "true or false"),
    ],
)  # fmt: skip
def test_a_wrong_shuffle_or_head_start_is_refused(options, why):
    with pytest.raises(SetupError, match=why):
        game(2, **options)


def test_a_record_has_the_options_only_if_they_are_used():
    assert not {"shuffle", "head_starts"} & game().record()["options"].keys()
    options = game(2, shuffle=True, head_starts=[0, 2]).record()["options"]
    assert (options["shuffle"], options["head_starts"]) == (True, [0, 2])


def answers(person):
    return json.loads(person.sees("/record"))["answers"]


def test_a_page_is_never_asked_to_shuffle_or_to_draw_a_stage(server):
    host = Person(server).host(ANN, BOB, game="smash", dice="table", shuffle="true", length=3)
    *board, _stage = answers(host)
    host.answer([ANN, BOB])
    assert host.summary["prompt"]["topic"] == "result"
    assert [player["fighter"] for player in host.summary["players"]] == [board[1], board[0]]
    page = host.sees().replace("&amp;", "&")
    assert f"moves 1, to {board[1]}" in page
    assert f'data-key="{board[2]}" class="fighter"' in page


def test_a_program_is_still_asked_for_every_draw(client):
    options = {"shuffle": True, "length": 2}
    path, host = open_table(client, game="smash", options=options)
    asked = []
    for answer in ({}, {}, {}, {"answer": [ANN, BOB]}, {}):
        now = client.get(path).json()
        asked.append(now["prompt"]["topic"])
        client.post(f"{path}/answers", json={"seq": now["seq"], **answer}, headers=host)
    assert asked == ["shuffle", "shuffle", "stage", "result", "stage"]


def test_the_loser_still_picks_the_stage_at_a_table_with_its_own_dice(server):
    host = Person(server).host(ANN, BOB, game="smash", dice="table", stages="losers-pick")
    host.answer([ANN, BOB])
    assert (host.summary["prompt"]["kind"], host.summary["prompt"]["player"]) == ("choice", BOB)


def test_a_player_undoes_their_result_with_its_stage_and_gets_no_fresh_draw(server):
    host = Person(server).host(ANN, BOB, game="smash", dice="table")
    host.do("hand-over", name=BOB, to="free")
    bob = Person(server, host.page)
    bob.do("claim", name=BOB)
    assert "nothing to undo" in host.do("undo", seq=host.summary["seq"]).text
    before = answers(host)
    bob.answer([ANN, BOB])
    drawn = host.summary["stage"]
    assert bob.do("undo", seq=host.summary["seq"]).status_code == 200
    assert answers(host) == before
    bob.answer([BOB, ANN])
    assert host.summary["stage"] == drawn


def test_with_real_dice_one_press_finishes_a_shuffle(server):
    host = Person(server).host(ANN, BOB, game="smash", shuffle="true", stages="in-order")
    host.answer("Ness")
    assert "Draw fighter 2 of" in host.sees()
    host.do("answer", seq=1, roll="")
    assert host.summary["prompt"]["topic"] == "result"


@pytest.mark.parametrize(("dice", "typing"), [("table", []), ("real", ["roll"])])
def test_the_terminal_plays_a_shuffled_board_from_head_starts(run, dice, typing):
    flags = ("--shuffle", "--length", 2, "--head-starts", "0,2", "--dice", dice)
    output = run("play", "smash", ANN, BOB, *flags, typing=[*typing, "bob ann"]).output
    assert "Board: " in output
    assert "Bob won on Random" in output


def test_the_lab_plays_shuffles_and_head_starts(run, tmp_path):
    flags = ("--shuffle", "--length", 4, "--head-starts", "0,4", "--games", 40, "--jobs", 1)
    run("sim", "smash", *flags, "--output", tmp_path / "report.html")
    assert "Space 0 (" in (tmp_path / "report.html").read_text()
    assert "no exact odds" in run("odds", "smash", *flags[:5]).output
