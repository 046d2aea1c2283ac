import pytest

from tests.coming_and_going import CALL_TIME, THREE, asks, each, join, leave, played
from tests.games.kong.climbing import Climb
from warptable import IllegalAnswerError

JUMP, HAMMER = "jump-100", "hammer-400"
BOB_IN_THE_WAY = "3 . . . . . B . O . . . ."


def test_nobody_comes_or_goes_before_the_order_is_settled():
    with pytest.raises(IllegalAnswerError, match="order is settled"):
        played("kong", THREE, JUMP, join("Di"))


def test_rule_24_a_latecomer_is_dealt_a_hand_and_the_turn_goes_on():
    match = played("kong", ["Ann", "Bob"], JUMP, JUMP, 6, 1, 4, join("Cy"), hand=1)
    assert asks(match) == ("Cy", "draw")
    match.answer(HAMMER)
    assert (each(match, "hand")[2], each(match, "space")[2]) == ([HAMMER], "start")
    assert asks(match) == ("Ann", "red")


def test_rule_24_they_get_only_what_the_deck_has_left():
    climb = Climb(BOB_IN_THE_WAY, deck=[JUMP]).play(join("Di"), JUMP)
    assert (climb["hand"][3], climb.asked) == ([JUMP], ("Ann", "white"))
    assert Climb(BOB_IN_THE_WAY).play(join("Di")).asked == ("Ann", "white")


def test_rule_24_the_last_card_goes_to_one_who_is_already_drawing_it():
    climb = Climb(BOB_IN_THE_WAY, deck=[JUMP]).play(1, "rest", ["1.1"], join("Di"), JUMP)
    assert climb["hand"] == [[JUMP], [], [], []]


def test_four_can_be_present_and_a_leaver_makes_room():
    climb = Climb(BOB_IN_THE_WAY).play(join("Di"))
    with pytest.raises(IllegalAnswerError, match="4 players at a time"):
        climb.play(join("Ed"))
    with pytest.raises(IllegalAnswerError, match="4 players at a time"):
        climb.play(leave("Bob"), join("Ed"), join("Bob"))


def test_rule_25_nothing_meets_one_who_has_left_and_their_turn_is_skipped():
    assert Climb(BOB_IN_THE_WAY, hands={"B": [JUMP]}).stir(3).asked == ("Bob", "card")
    climb = Climb(BOB_IN_THE_WAY, hands={"B": [JUMP]}).play(leave("Bob")).stir(3)
    assert (climb.asked, climb["hand"][1], climb["space"][1]) == (("Cy", "white"), [JUMP], "3.6")


def test_rule_25_a_turn_is_skipped_before_the_white_die_and_finished_after_it():
    assert Climb(BOB_IN_THE_WAY).play(leave("Ann")).asked == ("Bob", "white")
    climb = Climb(BOB_IN_THE_WAY).play(1, leave("Ann"))
    assert climb.asked == ("Ann", "red")
    assert climb.play("rest", ["1.1"]).asked == ("Bob", "white")
    assert (climb["space"][0], climb["present"][0]) == ("1.1", False)


def test_rule_25_a_meeting_that_has_begun_is_finished():
    climb = Climb(BOB_IN_THE_WAY, hands={"B": [JUMP]}).stir(3).play(leave("Bob"))
    assert climb.asked == ("Bob", "card")
    assert (climb.play(JUMP).asked, climb["score"][1]) == (("Cy", "white"), 100)


def test_rule_25_one_who_is_away_cannot_win_at_the_top():
    climb = Climb("6+ . . . A . . . . . . . .", piles={"B": [HAMMER] * 3})
    assert climb.play(leave("Bob"), 1, "rest", ["top"])["winners"] == ["Ann"]


@pytest.mark.parametrize(
    ("piles", "winners"),
    [({"C": [JUMP], "B": [HAMMER]}, ["Cy"]), ({"A": [JUMP], "C": [JUMP]}, ["Ann", "Cy"])],
)
def test_rule_26_the_most_points_among_those_present_win_after_the_round(piles, winners):
    climb = Climb(BOB_IN_THE_WAY, piles=piles).play(leave("Bob"), CALL_TIME).stir("rest")
    assert climb.asked == ("Cy", "white")
    assert (climb.stir("rest")["winners"], climb["finished"]) == (winners, True)
