import pytest

from tests.coming_and_going import CALL_TIME, THREE, asks, each, join, leave, played
from warptable import IllegalAnswerError
from warptable.games.smash.slippi.ports import ports_of

FOUR = [*THREE, "Di"]


def race(*answers, players=THREE, **options):
    return played("smash", players, *answers, **{"stages": "in-order", **options})


def test_rule_24_a_latecomer_starts_with_the_hindmost_present_and_plays_the_next_match():
    match = race(THREE, leave("Cy"), join("Di"))
    assert each(match, "space") == [2, 1, 0, 1]
    assert match.prompt.options == ("Ann", "Bob", "Di")


def test_rule_24_a_latecomer_makes_no_picks():
    match, pickers = race(join("Di"), items="whitelist", picks=2), []
    while match.prompt.topic == "item-pick":
        pickers.append(match.prompt.player)
        match.answer(match.prompt.options[0])
    assert pickers == THREE * 2


def test_no_more_are_present_than_the_edition_allows():
    with pytest.raises(IllegalAnswerError, match="4 players at a time"):
        race(join("Ed"), players=FOUR, edition="melee")
    assert each(race(leave("Di"), join("Ed"), players=FOUR, edition="melee"), "present")[4]


def test_rule_25_a_result_ranks_those_present_by_the_row_for_their_number():
    assert each(race(leave("Bob"), ["Cy", "Ann"], join("Bob"), THREE), "space") == [2, 1, 1]
    with pytest.raises(IllegalAnswerError, match="Bob, who left"):
        race(leave("Bob"), THREE)


def test_rule_25_own_moves_give_way_while_they_do_not_fit():
    match = race(join("Di"), FOUR, leave("Di"), THREE, moves=[9, 5, 1])
    assert each(match, "space") == [3 + 9, 2 + 5, 1 + 1, 0]


def test_rule_25_the_count_of_last_places_starts_afresh():
    assert each(race(THREE, THREE), "space")[2] == 1
    assert each(race(THREE, leave("Cy"), join("Cy"), THREE), "space")[2] == 0


def test_rule_25_what_a_leaver_would_pick_is_drawn():
    match = race("Battlefield", THREE, leave("Cy"), stages="losers-pick")
    assert (match.prompt.kind, *asks(match)) == ("chance", None, "stage")
    match.answer(join("Cy"))
    assert (match.prompt.kind, *asks(match)) == ("choice", "Cy", "stage")
    match = race(leave("Ann"), items="blacklist")
    assert (match.prompt.kind, *asks(match)) == ("chance", None, "item-pick")


def test_a_drawn_fighter_stays_with_its_player_as_others_come_and_go():
    on_random = THREE, leave("Ann"), "Fox", join("Ann")
    match = race(*on_random, edition="64", length=1)
    assert asks(match) == ("Ann", "fighter")
    match.answer("Kirby")
    position = match._position
    assert [position.game.fighter(position.state, seat) for seat in (0, 1)] == ["Kirby", "Fox"]


def test_rule_26_everyone_moves_and_a_tie_goes_to_the_better_place():
    match = race(THREE, CALL_TIME, ["Cy", "Bob", "Ann"])
    assert (each(match, "space"), match.summary()["winners"]) == ([2, 2, 2], ["Cy"])


def test_rule_26_a_tie_in_both_is_shared_and_a_leader_who_left_does_not_win():
    tied = ["Di", ["Bob", "Cy"]]
    before = [["Ann", ["Bob", "Cy"], "Di"]] * 2
    match = race(*before, leave("Ann"), CALL_TIME, tied, players=FOUR)
    assert (each(match, "space"), match.summary()["winners"]) == ([6, 5, 5, 3], ["Bob", "Cy"])


def test_rule_26_a_win_on_random_still_wins_outright():
    match = race(THREE, CALL_TIME, ["Bob", "Ann", "Cy"], length=1)
    assert (each(match, "space"), match.summary()["winners"]) == ([1, 1, 0], ["Bob"])


def test_a_port_follows_the_person():
    players = [*FOUR, "Ed"]
    assert ports_of({}, ["Ann", "Cy", "Di", "Ed"], players) == {"Ann": 1, "Cy": 3, "Di": 4, "Ed": 2}
    assert ports_of({"Cy": 1}, THREE, players) == {"Ann": 3, "Bob": 2, "Cy": 1}
