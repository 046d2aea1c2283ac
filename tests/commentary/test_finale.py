from math import sqrt
from random import Random

import pytest

from tests.commentary.histories import NAMES, history, presenter_of
from tests.playing import random_game
from warptable import Prompt
from warptable.commentary.finale import finale, tally
from warptable.kit.registry import set_up

STAGE, CALL_TIME = "Battlefield", {"do": "call-time"}


def ending(game_id, answers, **more):
    steps = history(game_id, answers, **more)
    return finale(presenter_of(steps), steps)


def at_random(game_id, seed, players):
    played = list(random_game(set_up(game_id, NAMES[:players], {}), Random(seed)))
    return ending(game_id, [each.answer for each in played], players=players), played[-1].position


def places_in(end):
    return [(NAMES[place.seat], place.number, place.is_shared) for place in end.places]


def test_those_who_are_level_share_a_place():
    end = ending("smash", [CALL_TIME, STAGE, ["Di", ["Ann", "Cy"], "Bob"]], players=4)
    assert places_in(end) == [
        ("Di", 1, False),
        ("Ann", 2, True),
        ("Cy", 2, True),
        ("Bob", 4, False),
    ]


def test_someone_who_left_in_the_lead_is_ranked_last():
    answers = [STAGE, ["Cy", "Ann", "Bob"], {"do": "leave", "player": "Cy"}, CALL_TIME]
    end = ending("smash", [*answers, STAGE, ["Ann", "Bob"]])
    assert [name for name, _, _ in places_in(end)] == ["Ann", "Bob", "Cy"]


def test_awards_say_what_each_player_did():
    results = ["Ann", "Bob", "Cy"], ["Ann", "Bob", "Cy"], ["Cy", "Bob", "Ann"]
    answers = [STAGE, results[0], STAGE, results[1], CALL_TIME, STAGE, results[2]]
    awards = ending("smash", answers).awards
    assert [(awards[seat].title, awards[seat].reason) for seat in range(3)] == [
        ("On fire", "Won 2 matches in a row"),
        ("So close", "2nd in 3 matches"),
        ("Comeback", "From 3rd to 1st, as Luigi"),
    ]


def test_a_player_who_never_had_a_turn_still_has_an_award():
    end = ending("world", [6, 1, 1, {"do": "leave", "player": "Cy"}, 1, "died"], lives=1)
    assert [end.awards[seat].title for seat in range(3)] == [
        "Daredevil",
        "Champion",
        "Good company",
    ]


@pytest.mark.parametrize("game_id", ["world", "smash", "kong"])
@pytest.mark.parametrize("players", [2, 4])
def test_the_winners_come_first_and_everyone_has_an_award_of_their_own(game_id, players):
    for seed in range(3):
        end, position = at_random(game_id, seed, players)
        assert [NAMES[p.seat] for p in end.places if p.number == 1] == position.winners
        assert {seat: award.seat for seat, award in end.awards.items()} == {
            seat: seat for seat in range(players)
        }


def test_kongs_chart_plots_the_score():
    end, position = at_random("kong", 1, 3)
    top = int(end.chart.ends[1].replace(",", ""))
    scores = [player["score"] for player in position.summary()["players"]]
    assert [end.chart.lines[seat][-1] * top for seat in range(3)] == pytest.approx(scores)
    assert [end.chart.lines[seat][0] for seat in range(3)] == [0, 0, 0]


def test_a_tally_sets_what_came_up_against_the_weights():
    die = Prompt("chance", "red", 0, "Ann", (3, "rest"), (1, 2))
    three, rest = tally([(die, 3)] * 5 + [(die, "rest")] * 4)
    assert (three.seen, rest.seen) == (5, 4)
    assert (three.expected, rest.expected, rest.deviation) == pytest.approx((3, 6, sqrt(2)))
