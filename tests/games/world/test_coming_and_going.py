import pytest

from tests.coming_and_going import CALL_TIME, THREE, asks, each, join, leave, played
from tests.games.world.racing import ann_on, play
from warptable import IllegalAnswerError

ANN_STARTS, BOB_STARTS = (6, 1, 1), (1, 6, 1)
START, FIRST, SECOND = "yellow-switch-palace", "yoshis-island-1", "yoshis-island-2"


def race(*answers, players=THREE, **options):
    return played("world", players, *answers, **options)


@pytest.mark.parametrize("command", [join("Di"), leave("Cy")])
def test_nobody_comes_or_goes_before_the_order_is_settled(command):
    with pytest.raises(IllegalAnswerError, match="order is settled"):
        race(6, 1, command)


def test_rule_18_a_latecomer_starts_with_the_hindmost_on_the_fewest_lives():
    match = race(*ANN_STARTS, 3, "cleared", 1, "cleared", 4, "cleared", 1, "died", join("Di"))
    assert (each(match, "space")[3], each(match, "lives")[3]) == (FIRST, 4)
    assert asks(play(match, 1, "died", 1, "died")) == ("Di", "move")


def test_rule_18_takes_no_account_of_those_who_are_away_or_out():
    ann_goes_out = (*ANN_STARTS, 1, 1, "died", 1, "cleared", 3, "cleared", 3, "cleared")
    four = [*THREE, "Di"]
    match = race(*ann_goes_out, leave("Bob"), join("Ed"), players=four, seat_lives=[1, 2, 5, 6])
    assert (each(match, "space")[4], each(match, "lives")[4]) == (SECOND, 5)


def test_rule_18_a_level_that_is_still_being_played_is_not_yet_anyones_tile():
    assert (
        each(race(6, 1, 1, "cleared", 3, join("Cy"), players=["Ann", "Bob"]), "space")[2] == START
    )


def test_rule_19_a_leaver_is_skipped_and_comes_back_as_they_were():
    match = race(*ANN_STARTS, 1, "died", 3, "cleared", leave("Bob"), 1, "died", 1, "died")
    assert asks(match) == ("Cy", "move")
    play(match, join("Bob"), 1, "died", 1, "died")
    assert (asks(match), each(match, "space")[1]) == (("Bob", "move"), SECOND)


def test_rule_19_leaving_in_mid_turn_voids_it_but_a_lost_life_stays_lost():
    match = race(*ANN_STARTS, 3, "died", leave("Ann"), attempts=2)
    assert (each(match, "space")[0], each(match, "lives")[0]) == (START, 4)
    assert asks(match) == ("Bob", "move")


def test_two_must_stay_in_the_race_and_one_who_is_away_outlasts_nobody():
    with pytest.raises(IllegalAnswerError, match="stay in the race"):
        race(*ANN_STARTS, 1, "died", leave("Bob"), lives=1)
    assert race(*ANN_STARTS, leave("Cy"), 1, "died", lives=1).summary()["winners"] == ["Bob"]


def test_rule_20_the_round_is_played_out_from_whoever_started():
    match = race(*BOB_STARTS, 1, "cleared", CALL_TIME, 3, "cleared")
    assert asks(match) == ("Ann", "move")
    assert play(match, 1, "cleared").summary()["winners"] == ["Cy"]
    assert match.prompt is None


@pytest.mark.parametrize(("one_ups", "winners"), [(0, ["Ann", "Bob"]), (1, ["Bob"])])
def test_rule_20_lives_break_a_tie_and_otherwise_it_is_shared(one_ups, winners):
    bobs = {"result": "cleared", "one_ups": one_ups}
    match = race(*ANN_STARTS, CALL_TIME, 1, "cleared", 1, bobs, 1, "died")
    assert match.summary()["winners"] == winners


def test_rule_20_the_leader_who_has_left_does_not_win_and_a_leaver_can_end_the_round():
    match = race(*ANN_STARTS, 4, "cleared", join("Di"), leave("Ann"), CALL_TIME, 1, "cleared")
    assert play(match, 1, "died", leave("Di")).summary()["winners"] == ["Bob"]


@pytest.mark.parametrize(("star_world", "steps"), [("open", 5), ("closed", 26)])
def test_rule_20_counts_steps_by_open_paths_only(star_world, steps):
    route = ann_on(star_world=star_world)._position.game.route
    assert route.fewest_steps["front-door"] == 0
    assert route.fewest_steps["donut-secret-house"] == steps


def test_rule_20_bowser_can_still_be_beaten_in_the_last_round():
    match = play(ann_on("star-world-4"), CALL_TIME, 1, "cleared")
    assert match.summary()["winners"] == ["Ann"]


def test_rule_20_one_whose_turn_was_skipped_plays_at_the_end_of_the_last_round():
    match = race(*ANN_STARTS, leave("Ann"), join("Ann"), CALL_TIME, 1, "died", 1, "died")
    assert asks(match) == ("Ann", "move")
    assert play(match, 1, "cleared").summary()["winners"] == ["Ann"]
