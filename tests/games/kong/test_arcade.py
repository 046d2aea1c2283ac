"""Rules 27 to 29, and what they were tuned to do."""

from random import Random

import pytest

import warptable
from tests.games.kong.climbing import Climb
from tests.playing import random_game
from warptable.games.kong.plugin import plugin
from warptable.kit.registry import presenter_for
from warptable.lab.playing import play
from warptable.lab.studies import study_of

JUMP = "jump-100"
DECK = [JUMP] * 8
EMPTY = "1  . . . . . . . . . . . ."
NEAR_THE_TOP = "6  . . . AB . . . . . . . C"
TO_THE_TOP = (2, "rest", ["6.4+", "top"])
ONE_STEP = (1, "rest", ["1.1"])
TWO_STEPS = (2, "rest", ["1.1", "1.2"])


def arcade(diagram, **more):
    return Climb(diagram, style="arcade", **more)


def tally(games, **given):
    return play(study_of(plugin, {"style": "arcade", **given}).model, 0, range(games))


@pytest.mark.parametrize(
    ("held", "move", "after"),
    [(0, TWO_STEPS, 2), (1, TWO_STEPS, 2), (3, TWO_STEPS, 3), (0, ONE_STEP, 3), (3, ONE_STEP, 4)],
)
def test_rule_27_a_hand_is_topped_up_to_two_and_a_red_dot_gives_one_more(held, move, after):
    climb = arcade(EMPTY, hands={"A": [JUMP] * held}, deck=DECK).play(*move)
    climb.play(*[JUMP] * (after - held))
    assert (len(climb["hand"][0]), climb.asked) == (after, ("Bob", "white"))


def test_rule_27_the_top_up_comes_before_the_obstacles_move():
    climb = arcade("1  . . . . O . . . . . . .", deck=DECK).play(2, 3, ["1.1", "1.2"], JUMP, JUMP)
    assert climb.asked == ("Ann", "card")


def test_a_latecomer_is_not_dealt_the_card_that_a_top_up_is_waiting_for():
    climb = arcade(EMPTY, deck=[JUMP] * 2).play(*TWO_STEPS, {"do": "join", "player": "Di"})
    climb.play(JUMP, JUMP)
    assert (climb["hand"], climb.asked) == ([[JUMP], [], [], [JUMP]], ("Bob", "white"))


def test_rule_28_the_round_is_finished_and_all_who_reach_the_top_score():
    climb = arcade(NEAR_THE_TOP, hands=dict.fromkeys("ABC", DECK[:2]), deck=DECK)
    climb.play(*TO_THE_TOP, *TO_THE_TOP)
    assert climb.asked == ("Cy", "white")
    climb.play(1, "rest", ["6.11"])
    assert (climb["score"], climb["winners"]) == ([500, 575, 150], ["Bob"])


def test_rule_28_the_top_breaks_a_tie():
    climb = arcade(NEAR_THE_TOP, bonus=150).play(*TO_THE_TOP)
    climb.play(1, "rest", ["6.5"], 1, "rest", ["6.11"])
    assert (climb["score"], climb["winners"]) == ([150, 75, 150], ["Ann"])


def test_rule_28_one_who_reaches_the_top_and_leaves_still_ends_the_game():
    climb = arcade(NEAR_THE_TOP, hands=dict.fromkeys("ABC", DECK[:2]), deck=DECK)
    climb.play(*TO_THE_TOP, {"do": "leave", "player": "Ann"})
    climb.play(1, "rest", ["6.5"], 1, "rest", ["6.11"])
    assert climb["winners"] == ["Cy"]


@pytest.mark.parametrize(("holders", "is_over"), [("ABC", False), ("AC", True)])
def test_rule_28_an_empty_deck_ends_the_game_only_once_someone_has_no_card(holders, is_over):
    climb = arcade(EMPTY, hands={each: [JUMP] for each in holders}).play(*ONE_STEP * 3)
    assert climb["finished"] == is_over


@pytest.mark.parametrize(
    ("rolls", "scores"),
    [([1, 6], [150, 0]), ([1, 6, 1], [150, 0, 75]), ([6, 1, 1, 1], [0, 50, 100, 150])],
)
def test_rule_29_later_seats_have_a_head_start_and_latecomers_none(rolls, scores):
    match = warptable.start("kong", list("ABCD")[: len(rolls)], style="arcade", hand=0)
    assert not any(player["score"] for player in match.summary()["players"])
    for answer in rolls:
        match.answer(answer)
    if len(rolls) < 4:
        match.answer({"do": "join", "player": "Late"})
        scores = [*scores, 0]
    assert [player["score"] for player in match.summary()["players"]] == scores


def test_classic_is_the_default_and_the_quick_start_is_arcade():
    assert Climb(EMPTY).position.game.options.style == "classic"
    assert plugin.set_up.quick_starts[0].fields["style"] == "arcade"


@pytest.mark.parametrize(
    "given",
    [
        *({"bots": [people]} for people in ("racer", "climber", "collector")),
        {"players": 2},
        {"players": 4},
        {"board": "scaffold"},
    ],
    ids=str,
)
def test_cards_keep_coming_and_a_game_is_short(given):
    played = tally(25, **{"players": 3, "bots": ["climber"]} | given)
    turns = sum(played.lengths.elements())
    assert played.sums["cardless_turns"] <= turns / 4
    assert played.sums["forfeits"] <= played.sums["cards_played"] / 2
    assert turns <= 42 * played.games


def test_good_play_beats_random_play():
    assert tally(20, bots=["random", "greedy"], board="scaffold").win_rate(1).low > 0.5


def test_no_seat_is_favoured():
    played = tally(400, players=3, bots=["climber"], board="scaffold")
    assert all(abs(played.win_rate(seat).mean - 1 / 3) < 0.06 for seat in range(3))


def test_the_lab_counts_what_a_program_would_see_in_the_prompts():
    model = study_of(plugin, {"players": 3}).model
    events, seen = [], {"cardless_turns": 0, "cards_played": 0, "forfeits": 0}
    for played in random_game(model.game, Random(1)):
        topic, seat = played.prompt.topic, played.prompt.seat
        hand = played.position.summary()["players"][seat]["hand"]
        seen["cardless_turns"] += topic == "white" and not hand
        seen["cards_played"] += topic == "card"
        seen["forfeits"] += topic == "forfeit"
        events += played.events
    assert all(seen.values())
    assert seen.items() <= model.measure(events).items()


def test_all_who_reach_the_top_earn_an_award_and_only_one_was_first():
    climb = arcade(NEAR_THE_TOP, hands=dict.fromkeys("ABC", DECK[:2]), deck=DECK)
    events = [e for each in climb.position.play_through(TO_THE_TOP * 2) for e in each.events]
    awards = presenter_for(climb.position.game).show.awards(events)
    assert [(award.seat, award.reason) for award in awards if award.title == "Rescuer"] == [
        (0, "First to the top"),
        (1, "Made it to the top"),
    ]


def test_the_first_tip_says_where_a_head_start_came_from():
    at = arcade(EMPTY, turn=2).position
    tip = presenter_for(at.game).tip(at.state, at.prompt)
    assert tip.endswith("You start with 150 for going later.")
