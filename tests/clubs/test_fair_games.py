from random import Random

import pytest

from tests.clubs.meeting import race, smash
from warptable.clubs.experience import measured, strengths
from warptable.clubs.model import GUEST
from warptable.kit.registry import find_plugin
from warptable.lab.playing import play
from warptable.lab.quick import GUESSED, Fitting, HowLong, Measured, WhoWins
from warptable.lab.studies import study_of
from warptable.tables.model import Clock

SMASH, WORLD = find_plugin("smash"), find_plugin("world")


def test_strengths_are_found_from_finishing_orders():
    random, true = Random(1), {1: 2, 2: 1, 3: 1, 4: 0.5}
    finishes = (sorted(true, key=lambda who: random.expovariate(true[who])) for _ in range(3000))
    found = strengths(tuple(zip(each, range(1, 5), strict=True)) for each in finishes)
    assert {who: found[who] / found[2] for who in true} == pytest.approx(true, rel=0.08)


def test_head_starts_give_strengths_of_2_1_1_and_1_each_a_fair_chance():
    given = {"strength": [2, 1, 1, 1], "length": 18}
    advice = HowLong(study_of(SMASH, given), SMASH.model.wish_type(), tuple("ABCD"))().advice
    tally = play(study_of(SMASH, {**given, **advice.by_seat}).model, 1, range(1000))
    assert advice.before[0] > 0.7
    assert all(0.18 < tally.win_rate(seat).mean < 0.32 for seat in range(4))


def test_skills_are_guessed_until_there_is_enough_to_go_on(club):
    nine = [["Ann", "Bob"]] * 6 + [["Bob", "Ann"]] * 3
    club.play(smash(["Ann", "Bob"], *nine))
    seats = [club.id_of("Ann"), club.id_of("Bob"), GUEST]
    assert measured(club.history, SMASH, seats) == GUESSED
    club.play(smash(["Ann", "Bob"], *nine))
    twelve_to_six = measured(club.history, SMASH, seats)
    assert twelve_to_six.skills == (("strength", (1, 1, 1)),)
    club.play(smash(["Ann", "Bob"], *nine * 3))
    ann, bob, guest = dict(measured(club.history, SMASH, seats).skills)["strength"]
    assert (ann / bob, guest) == (pytest.approx(2, rel=0.05), 1)


def test_a_races_chances_follow_the_clubs_clears(club):
    for loser, winner in [("Bob", "Ann")] * 10:
        answers = [6, 1, 1, "cleared", 1, "died"]
        club.play({**race(loser, winner), "answers": answers})
    table = club.play({**race("Bob", "Ann"), "answers": []})
    known = measured(club.history, WORLD, [club.id_of("Ann"), club.id_of("Bob")])
    assert known.skills == (("clear", (0.93, 0.16)),)
    at = "world", table.starters, table.settled_options, (table.position.save(),)
    guessed, real = (WhoWins(*at, each)().moments[0].sides["Ann"].mean for each in (GUESSED, known))
    assert (0.4 < guessed < 0.6, real > 0.85) == (True, True)


def test_the_pace_comes_from_three_timed_games_and_stretches_the_estimate_and_the_fit(club):
    two_matches = smash(["Ann", "Bob"], ["Ann", "Bob"], ["Bob", "Ann"])  # The lab allows 660 s.
    for seconds in (1320, 1, 1320, 0):
        club.play(two_matches, seconds=seconds)
    assert measured(club.history, SMASH, [GUEST] * 2) == GUESSED
    club.play(two_matches, seconds=1320)
    assert measured(club.history, SMASH, [GUEST] * 2) == Measured((), 2, 3)

    study, wish = study_of(SMASH, {"length": 3, "players": 2}), SMASH.model.wish_type
    usual, slow = (HowLong(study, wish(), ("A", "B"), pace)().minutes for pace in (1, 2))
    assert slow == [2 * minutes for minutes in usual]
    assert Fitting(study, wish(time=60), 2)().options == Fitting(study, wish(time=30))().options


def test_the_clock_leaves_out_breaks_and_keeps_the_first_ending():
    clock = Clock(last=100).after_an_answer(160, is_the_last=False)
    clock = clock.after_an_answer(9000, is_the_last=False).after_an_answer(9030, is_the_last=True)
    assert (clock.seconds, clock.ended) == (90, 9030)
    assert clock.after_an_answer(9100, is_the_last=True) == clock
