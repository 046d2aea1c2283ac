from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import warptable
from tests.games.kong.climbing import Climb
from tests.playing import random_game
from warptable.games.kong.rules import cards
from warptable.games.kong.rules import events as did
from warptable.kit.registry import set_up

JUMP, HAMMER = "jump-100", "hammer-400"
EMPTY = "1  . . . . . . . . . . . ."


def dealt(**options):
    match = warptable.start("kong", ["Ann", "Bob"], **options)
    while match.prompt.topic == "draw":
        match.answer(match.prompt.options[0])
    return match


@pytest.mark.parametrize("players", [1, 5])
def test_rule_1_two_to_four_play(players):
    with pytest.raises(warptable.SetupError, match="2 to 4"):
        warptable.start("kong", list("ABCDE")[:players])


def test_rule_2_a_draw_is_weighted_by_what_the_deck_holds():
    match = warptable.start("kong", ["Ann", "Bob"])
    assert match.prompt.weights == (8,) * 6
    match.answer("jump-200")
    assert dict(zip(match.prompt.options, match.prompt.weights, strict=True))["jump-200"] == 7


@pytest.mark.parametrize(
    ("options", "faces", "weights"),
    [({}, (3, 4, 5, 6, "rest"), (1, 1, 1, 1, 2)), ({"red_die": [2, 2, 9]}, (2, 9), (2, 1))],
)
def test_rule_3_the_red_die(options, faces, weights):
    prompt = Climb(EMPTY, **options).play(1).position.prompt
    assert (prompt.topic, prompt.options, prompt.weights) == ("red", faces, weights)


def test_rules_4_and_5_barrels_go_on_the_black_dots_and_whole_hands_are_dealt_in_turn():
    match = warptable.start("kong", ["Ann", "Bob"], hand=2)
    asked = []
    for card in (JUMP, HAMMER, JUMP, JUMP):
        asked.append(match.prompt.player)
        match.answer(card)
    summary = match.summary()
    assert asked == ["Ann", "Ann", "Bob", "Bob"]
    assert summary["players"][0] == {
        "name": "Ann",
        "space": "start",
        "hand": [JUMP, HAMMER],
        "score": 0,
        "present": True,
    }
    assert summary["barrels"] == ["6.7", "5.6", "4.3", "4.9", "3.4", "2.9"]
    assert summary["fireballs"] == []


def test_a_hand_is_no_more_than_the_deck_allows():
    assert dealt(hand=24).prompt.topic == "order"
    with pytest.raises(warptable.SetupError, match="16 at most"):
        warptable.start("kong", ["A", "B", "C"], hand=17)


def test_rule_6_the_highest_starts_and_a_tie_rolls_again():
    match = dealt()
    for die in (4, 4, 1, 2):
        match.answer(die)
    assert (match.prompt.player, match.prompt.topic) == ("Bob", "white")


def test_rules_7_and_9_move_then_draw_on_a_red_dot_then_the_obstacles():
    climb = Climb("4  O . . . . . . . . . . .", deck=[JUMP]).play(1, 3, ["1.1"])
    assert (climb.asked, climb["barrels"]) == (("Ann", "draw"), ["4.1"])
    climb.play(JUMP)
    assert (climb["hand"][0], climb["barrels"]) == ([JUMP], ["6.1", "4.4"])
    assert climb.play(1, "rest", ["1.1"]).asked == ("Cy", "white")


def test_rule_9_only_the_last_space_draws():
    assert Climb(EMPTY, deck=[JUMP]).play(2, "rest", ["1.1", "1.2"]).asked == ("Bob", "white")


def test_rule_8_a_move_uses_the_whole_roll_in_any_direction_past_any_pawn():
    climb = Climb("1  . . . . . A B . . . . .").play(3, "rest")
    assert set(climb.options) == {
        ("1.5", "1.4", "1.3"),
        ("1.7", "1.8", "1.9"),
        ("1.7", "1.7+", "2.7"),
    }


@pytest.mark.parametrize("route", [["1.1", "start"], ["1.3", "1.2"], ["1.3"], ["1.3", "2.3"]])
def test_rule_8_no_doubling_back_stopping_short_or_jumping_girders(route):
    with pytest.raises(warptable.IllegalAnswerError, match=r"no route from 1\.2"):
        Climb("1  . A . . . . . . . . . .").play(2, "rest", route)


def test_rule_8_two_routes_may_reach_one_space():
    climb = Climb("5  . . . . . . . . A . . .").play(4, "rest")
    assert [route[0] for route in climb.options if route[-1] == "6.11"] == ["5.10", "5.9+"]


def test_rules_10_and_11_a_pawn_plays_a_card_for_each_obstacle_that_it_passes():
    climb = Climb("1  . A O * . . . . . . . .", hands={"A": [JUMP, HAMMER]})
    climb.play(3, "rest", ["1.3", "1.4", "1.5"])
    assert (climb.asked, climb["space"][0]) == (("Ann", "card"), "1.3")
    climb.play(JUMP, HAMMER)
    assert (climb["barrels"], climb["fireballs"]) == (["1.3"], [])
    assert (climb["space"][0], climb["score"][0], climb["hand"][0]) == ("1.5", 500, [])


def test_rule_10_a_passing_barrel_asks_for_a_card_and_rule_13_goes_on():
    climb = Climb("4  O . B . . . . . . . . .", hands={"B": [JUMP]}).stir(5)
    assert (climb.asked, climb["barrels"]) == (("Bob", "card"), ["4.3"])
    assert climb.play(JUMP)["barrels"] == ["6.1", "4.6"]


def test_rule_10_leaving_a_shared_space_is_no_meeting():
    assert Climb("4  BO . . . . . . . . . . .", hands={"B": [JUMP]}).stir(3).asked == (
        "Bob",
        "white",
    )


def test_rule_12_on_your_own_turn_a_forfeit_is_discarded():
    climb = Climb("1  . A O . . . . . . . . .", piles={"A": [JUMP, JUMP, HAMMER]})
    prompt = climb.play(1, "rest", ["1.3"]).position.prompt
    assert (prompt.kind, prompt.topic, prompt.weights) == ("chance", "forfeit", (2, 1))
    climb.play(HAMMER)
    assert (climb["score"], climb["barrels"]) == ([200, 0, 0], ["1.3"])


def test_rule_12_on_anothers_turn_it_goes_to_them():
    climb = Climb("4  O . B . . . . . . . . .", piles={"B": [HAMMER]}).stir(3)
    assert climb.asked == ("Bob", "forfeit")
    assert climb.play(HAMMER)["score"] == [400, 0, 0]


@pytest.mark.parametrize("more", [{}, {"piles": {"B": [JUMP]}, "forfeit": False}])
def test_rule_12_an_empty_pile_or_no_forfeits_costs_nothing(more):
    assert Climb("4  O . B . . . . . . . . .", **more).stir(3).asked == ("Bob", "white")


def test_rule_13_pawns_answer_in_turn_order_until_one_hammers():
    hands = {"A": [JUMP, HAMMER], "C": [JUMP, HAMMER]}
    climb = Climb("4  O . AC . . . . . . . . .", hands=hands, turn=1).stir(3)
    assert climb.asked == ("Cy", "card")
    assert climb.play(JUMP).asked == ("Ann", "card")
    climb = Climb("4  O . AC . . . . . . . . .", hands=hands, turn=1).stir(3).play(HAMMER)
    assert (climb.asked, climb["barrels"]) == (("Cy", "white"), ["6.1"])


def test_rule_14_when_kong_rests_nothing_moves():
    climb = Climb("4  O . . * . . . . . . . .").stir("rest")
    assert (climb["barrels"], climb["fireballs"]) == (["4.1"], ["4.4"])


def test_rule_15_obstacles_turn_at_the_ends_of_girders():
    climb = Climb("""
        4  . . . . . . . . . . O .
        2  . * . . . . . . . . . .
    """).stir(4)
    assert (climb["barrels"], climb["fireballs"]) == (["6.1", "3.10"], ["3.3"])


def test_rule_15_fireballs_move_first_and_each_sort_leader_first():
    climb = Climb("""
        4  O . . O . . . . . . . .
        2  . . . . . . * . . * . .
    """).play(1, 3)
    moved = [e for e in climb.position.play(["1.1"]).events if isinstance(e, did.Moved)]
    assert [event.start for event in moved] == ["2.7", "2.10", "4.4", "4.1", ""]


def test_rule_16_only_a_last_step_takes_a_ladder():
    climb = Climb("""
        4  . . . . O . O . . . . .
        1  . . . * . . . . . . . .
    """).stir(3)
    assert (climb["barrels"], climb["fireballs"]) == (["6.1", "4.10", "3.8"], ["2.7"])


def test_rule_16_a_barrel_meets_a_pawn_at_the_foot():
    climb = Climb(
        """
        4  . . . . O . . . . . . .
        3  . . . . . . . B . . . .
    """,
        hands={"B": [JUMP]},
    ).stir(3)
    assert (climb.asked, climb["barrels"]) == (("Bob", "card"), ["3.8"])


def test_rule_17_a_pawn_on_the_rung_stops_a_barrel_but_not_a_fireball():
    climb = Climb(
        """
        4   . . . . O . . . . . . .
        3+  . . . . . . . B . . . .
        1+  . . . . . . C . . . . .
        1   . . . * . . . . . . . .
    """,
        hands={"B": [JUMP], "C": [JUMP]},
    ).stir(3)
    assert (climb.asked, climb["fireballs"]) == (("Cy", "card"), ["1.7+"])
    climb.play(JUMP)
    assert (climb["barrels"], climb["fireballs"]) == (["6.1", "4.8"], ["2.7"])


def test_rule_18_a_barrel_bumps_on_meets_pawns_and_takes_no_ladder_from_there():
    climb = Climb(
        """
        4  . . . . O . . . . . . .
        3  . . . . . . B . . . O .
    """,
        hands={"B": [JUMP]},
    ).stir(3)
    assert climb.asked == ("Bob", "card")
    assert climb.play(JUMP)["barrels"] == ["6.1", "3.8", "3.7"]
    assert Climb(EMPTY, oil=2, turn=0).play(1, 6, ["1.1"])["fireballs"] == ["1.7", "1.6"]


def test_rule_19_a_fireball_burns_a_barrel_only_when_one_stops_on_the_other():
    assert Climb("4  . . . . . O . . * . . .").stir(3)["barrels"] == ["6.1"]
    assert Climb("4  O . . . . . * . . . . .").stir(3)["barrels"] == ["6.1"]
    assert Climb("4  . . . . . O * . . . . .").stir(3)["barrels"] == ["6.1", "4.9"]


def test_rule_20_a_barrel_in_the_oil_is_a_fireball_whose_first_step_is_the_first_space():
    climb = Climb("""
        4  . . . . . . A . . . . .
        1  . O O . . . . . . . . .
    """).play(1, 6, ["4.6"])
    assert (climb["barrels"], climb["fireballs"]) == (["6.1"], ["oil", "oil"])
    assert climb.stir(3)["fireballs"] == ["1.4", "1.3"]


def test_rule_20_there_is_no_fifth_fireball():
    climb = Climb("""
        4  . . . . . . . . * * * *
        1  . O . . . . . . . . . .
    """).stir(3)
    assert len(climb["fireballs"]) == 4
    assert "oil" not in climb["fireballs"]


def test_rule_21_a_fireball_goes_out_at_the_top_after_meeting_a_pawn_and_burns_nothing():
    climb = Climb("6  BO . . * . . . . . . . .", hands={"B": [JUMP, JUMP]}).stir(3)
    assert climb.asked == ("Bob", "card")
    climb.play(JUMP, JUMP)
    assert (climb["fireballs"], climb["barrels"]) == ([], ["6.1", "6.4"])


def test_rule_22_the_new_barrel_meets_a_pawn_and_kong_has_only_twelve():
    climb = Climb("6  B . . . . . . . . . . .", hands={"B": [HAMMER]}).stir(3).play(HAMMER)
    assert (climb["barrels"], climb.asked) == ([], ("Bob", "white"))
    barrels = Climb("5  O O O O O O O O O O O O").stir(3)["barrels"]
    assert len(barrels) == 12
    assert "6.1" not in barrels


@pytest.mark.parametrize(
    ("piles", "options", "winners"),
    [
        ({"B": [HAMMER]}, {}, ["Ann"]),
        ({"B": [HAMMER, JUMP]}, {}, ["Ann"]),
        ({"B": [HAMMER]}, {"bonus": 300}, ["Bob"]),
        ({"B": [HAMMER] * 2, "C": [HAMMER] * 2}, {}, ["Bob", "Cy"]),
    ],
)
def test_rule_23_the_top_ends_the_game_and_the_most_points_win(piles, options, winners):
    climb = Climb("6  . . . A . O . . . . . .", hands={"C": [HAMMER] * 3}, piles=piles, **options)
    climb.play(6, 3, ["6.4+", "top"])
    assert (climb["winners"], climb["barrels"]) == (winners, ["6.6"])


@settings(max_examples=25)
@given(
    st.integers(),
    st.integers(2, 4),
    st.sampled_from(["girders", "scaffold"]),
    st.integers(0, 12),
    st.sampled_from(["classic", "arcade"]),
)
def test_cards_and_pieces_are_conserved(seed, players, board, hand, style):
    game = set_up("kong", list("ABCD")[:players], {"board": board, "hand": hand, "style": style})
    discards = cards.NO_CARDS
    pieces = {"barrel": len(game.opening().barrels), "fireball": 0}
    for played in random_game(game, Random(seed)):
        for event in played.events:
            match event:
                case did.Forfeited(card=str(card), to=None):
                    discards = cards.plus(discards, card)
                case did.Moved(leg="throw"):
                    pieces["barrel"] += 1
                case did.Played(card=card, kind=kind) if cards.is_hammer(card):
                    pieces[kind] -= 1
                case did.Removed(kind=kind, why=why):
                    pieces[kind] -= 1
                    pieces["fireball"] += why == "oil-lit"
        site = played.position.state
        held = [part for climber in site.climbers for part in (climber.hand, climber.pile)]
        assert tuple(map(sum, zip(site.deck, discards, *held, strict=True))) == cards.FULL_DECK
        assert min(min(part) for part in (site.deck, *held)) >= 0
        assert len(site.barrels) == pieces["barrel"] <= 12
        assert len(site.fireballs) == pieces["fireball"] <= 4
        if not site.mover:
            out = [space for space in site.barrels + site.fireballs if space != "oil"]
            assert len(set(out)) == len(out)
            assert set(out) <= set(game.board.track)
