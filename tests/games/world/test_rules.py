import pytest

import warptable
from tests.games.world.racing import BOB_TAKES_A_TURN, ann, ann_on, asks, play

THREE = ("Ann", "Bob", "Cy")


@pytest.mark.parametrize("players", [["Ann"], [*"ABCDEFGHI"]])
def test_rule_1_two_to_eight_play(players):
    with pytest.raises(warptable.SetupError, match="2 to 8 players"):
        warptable.start("world", players)


def test_rule_2_options_and_house_rules_are_settled_at_the_start():
    match = warptable.start("world", ["Ann", "Bob"], lives=2, house_rules="No capes.\r\nNo Yoshi.")
    options = play(match, 6, 1).record()["options"]
    assert (options["lives"], options["house_rules"]) == (2, "No capes.\nNo Yoshi.")


def test_rule_3_the_highest_roll_starts_and_play_goes_round_in_seat_order():
    match = play(warptable.start("world", THREE), 3, 6, 5)
    order = []
    for _ in range(4):
        order.append(match.prompt.player)
        play(match, 1, "died")
    assert order == ["Bob", "Cy", "Ann", "Bob"]


def test_rule_3_only_those_tied_for_highest_roll_again():
    match = play(warptable.start("world", THREE), 5, 2, 5)
    assert asks(match) == ("Ann", "order")
    assert asks(play(match, 1)) == ("Cy", "order")
    assert asks(play(match, 2)) == ("Cy", "move")


def test_rule_4_everyone_starts_on_yellow_switch_palace_with_five_lives():
    assert ann(warptable.start("world", ["Ann", "Bob"])) == ("yellow-switch-palace", 5)


@pytest.mark.parametrize(
    ("die", "space"),
    [(1, "yoshis-island-1"), (3, "yoshis-island-2"), (4, "yoshis-island-3"), (6, "iggys-castle")],
)
def test_rules_5_and_6_each_level_and_yoshis_house_use_a_step(die, space):
    assert ann(play(ann_on(), die)) == (space, 5)


def test_rule_6_pipes_are_free():
    assert ann(play(ann_on("donut-secret-house", coin="heads"), 2))[0] == "donut-plains-3"


def test_rule_6_star_warps_are_free():
    assert ann(play(ann_on("soda-lake"), 1))[0] == "star-world-3"


def test_rule_7_a_move_that_ends_on_yoshis_house_plays_yoshis_island_2():
    match = play(ann_on(), 2)
    assert (ann(match)[0], asks(match)) == ("yoshis-island-2", ("Ann", "level"))


def test_rule_8_clear_the_level_and_you_stay():
    match = play(ann_on(), 4, "cleared")
    assert (ann(match), asks(match)) == (("yoshis-island-3", 5), ("Bob", "move"))


def test_rule_8_die_and_you_go_back_a_life_poorer():
    match = play(ann_on("yoshis-island-2"), 2, "died")
    assert (ann(match), asks(match)) == (("yoshis-island-2", 4), ("Bob", "move"))


@pytest.mark.parametrize(
    ("lives", "result", "one_ups", "left"),
    [(5, "cleared", 2, 7), (1, "died", 1, 1), (98, "cleared", 5, 99), (98, "died", 500, 98)],
)
def test_rule_8_one_ups_are_added_first_up_to_99(lives, result, one_ups, left):
    match = play(ann_on(lives=lives), 1, {"result": result, "one_ups": one_ups})
    assert (ann(match)[1], asks(match)) == (left, ("Bob", "move"))


@pytest.mark.parametrize(
    ("report", "cause"),
    [
        ("won", '"cleared" or "died"'),
        ({"result": "won"}, '"cleared" or "died"'),
        ({"one_ups": 1}, '"result"'),
        ({"result": "died", "coins": 1}, "coins"),
        ({"result": "died", "one_ups": -1}, "0 or more"),
        ({"result": "died", "one_ups": True}, "whole number"),
        ({"result": "died", "one_ups": 1.0}, "whole number"),
    ],
)
def test_rule_8_a_wrong_report_is_refused_with_its_cause(report, cause):
    with pytest.raises(warptable.AnswerError, match=cause):
        play(ann_on(), 1, report)


def test_rule_9_players_share_a_tile():
    match = play(ann_on(), 4, "cleared", 4, "cleared")
    assert [player["space"] for player in match.summary()["players"]] == ["yoshis-island-3"] * 2


@pytest.mark.parametrize(
    ("coin", "space"), [("heads", "vanilla-dome-2"), ("tails", "vanilla-secret-1")]
)
def test_rule_10_passing_a_fork_takes_a_coin(coin, space):
    match = play(ann_on("mortons-castle"), 2)
    assert asks(match) == ("Ann", "coin")
    assert ann(play(match, coin))[0] == space


def test_rule_10_every_fork_in_a_move_takes_its_own_coin():
    match = play(ann_on("iggys-castle"), 4, "tails", "tails", "heads")
    assert (ann(match)[0], asks(match)) == ("donut-secret-2", ("Ann", "level"))


@pytest.mark.parametrize(
    ("space", "next_space"),
    [
        ("donut-plains-2", "donut-ghost-house"),
        ("donut-ghost-house", "donut-plains-3"),
        ("vanilla-dome-2", "vanilla-ghost-house"),
        ("forest-of-illusion-2", "forest-of-illusion-3"),
    ],
)
def test_rule_11_no_coin_where_the_other_exit_is_a_dead_end(space, next_space):
    assert ann(play(ann_on(space), 1))[0] == next_space


def test_rule_11_only_a_death_ends_a_turn_on_a_switch_palace():
    assert ann(play(ann_on(), 3, "died"))[0] == "yellow-switch-palace"


def test_rule_12_landing_on_a_fork_flips_first_and_the_coin_sets_the_way_out():
    match = play(ann_on("iggys-castle"), 1)
    assert asks(match) == ("Ann", "coin")
    assert asks(play(match, "tails")) == ("Ann", "level")
    play(match, "cleared", *BOB_TAKES_A_TURN, 1)
    assert ann(match)[0] == "donut-secret-1"


def test_rule_13_sent_back_to_a_fork_you_flip_again_after_your_next_roll():
    match = play(ann_on("donut-plains-1", coin="heads"), 1, "died", *BOB_TAKES_A_TURN)
    assert asks(match) == ("Ann", "move")
    assert asks(play(match, 1)) == ("Ann", "coin")
    assert ann(play(match, "tails"))[0] == "donut-secret-1"


def test_rule_14_chocolate_island_3_is_left_by_its_secret_exit_with_no_coin():
    match = play(ann_on("chocolate-island-2", coin="heads"), 2)
    assert (ann(match)[0], asks(match)) == ("chocolate-fortress", ("Ann", "level"))


@pytest.mark.parametrize(
    ("die", "space"), [*((n, f"star-world-{n}") for n in (1, 2, 3, 4)), (5, "front-door")]
)
def test_rule_15_star_world_goes_round_the_ring_to_front_door_with_no_coin(die, space):
    match = play(ann_on("donut-secret-house", coin="tails"), die)
    assert (ann(match)[0], asks(match)) == (space, ("Ann", "level"))


def test_rule_15_the_valleys_star_leads_to_front_door():
    assert ann(play(ann_on("valley-of-bowser-4", coin="tails"), 1))[0] == "front-door"


@pytest.mark.parametrize("space", ["larrys-castle", "valley-fortress"])
@pytest.mark.parametrize("die", [1, 6])
def test_rule_16_beating_bowser_at_either_door_wins_even_with_steps_to_spare(space, die):
    match = play(ann_on(space), die, "cleared")
    assert (match.prompt, match.summary()["winners"]) == (None, ["Ann"])


def test_rule_16_dying_to_bowser_is_like_any_other_death():
    match = play(ann_on("larrys-castle"), 3, "died")
    assert (ann(match), asks(match)) == (("larrys-castle", 4), ("Bob", "move"))


def test_rule_17_when_one_of_two_has_no_lives_the_other_wins():
    summary = play(ann_on(lives=1), 1, "died").summary()
    assert (summary["finished"], summary["winners"]) == (True, ["Bob"])


def test_rule_17_with_more_players_that_one_is_out_and_the_last_one_left_wins():
    match = play(ann_on(players=THREE, lives=1), 1, "died", 1, "cleared", 1, "cleared")
    assert asks(match) == ("Bob", "move")
    assert play(match, 1, "died").summary()["winners"] == ["Cy"]


def test_attempts_each_cost_a_life_and_the_coin_stands():
    match = play(ann_on("iggys-castle", attempts=3), 1, "tails", "died", "died")
    assert (ann(match), asks(match)) == (("donut-plains-1", 3), ("Ann", "level"))
    play(match, "cleared", 1, "cleared", 1)
    assert ann(match)[0] == "donut-secret-1"


def test_attempts_run_out_and_start_afresh_next_turn():
    match = play(ann_on(attempts=2), 4, "died", "died")
    assert ann(match) == ("yellow-switch-palace", 3)
    assert asks(play(match, 1, "cleared", 4, "died")) == ("Ann", "level")


def test_attempts_end_with_the_last_life():
    assert play(ann_on(attempts=3, lives=1), 1, "died").summary()["winners"] == ["Bob"]


def test_with_star_world_closed_its_forks_take_no_coin():
    match = play(ann_on("lemmys-castle", star_world="closed"), 2)
    assert (ann(match)[0], asks(match)) == ("cookie-mountain", ("Ann", "level"))


def test_exact_finish_voids_a_move_with_steps_to_spare_and_forgets_its_coins():
    match = play(ann_on("valley-of-bowser-3", exact_finish=True), 3, "tails")
    assert (ann(match), asks(match)) == (("valley-of-bowser-3", 5), ("Bob", "move"))
    assert play(match, *BOB_TAKES_A_TURN, 3, "heads", "cleared").summary()["winners"] == ["Ann"]


def test_exact_finish_keeps_the_coin_that_a_fork_was_cleared_with():
    match = ann_on("valley-of-bowser-4", coin="tails", exact_finish=True)
    play(match, 2, *BOB_TAKES_A_TURN, 1)
    assert (ann(match)[0], asks(match)) == ("front-door", ("Ann", "level"))


def test_exact_finish_forgets_a_coin_flipped_on_leaving_a_fork():
    match = play(ann_on("valley-of-bowser-4", exact_finish=True), 2, "tails", *BOB_TAKES_A_TURN, 1)
    assert asks(match) == ("Ann", "coin")
