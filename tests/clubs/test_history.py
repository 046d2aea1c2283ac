import time
from random import Random

import pytest
from msgspec.structs import replace
from openskill.models import PlackettLuce

from tests.clubs.meeting import A_FRIDAY, HOST, HOUR, race, smash
from tests.playing import random_game
from tests.tables.sitting import Sitting
from warptable.clubs import hosting, members, seating, storage
from warptable.clubs.model import Cup
from warptable.clubs.playing import lead
from warptable.clubs.profiles import profile
from warptable.engine.errors import SetupError
from warptable.engine.records import write_record
from warptable.kit.registry import set_up
from warptable.tables import play, seats, undo
from warptable.tables.errors import StaleError, TableError

FOUR = ["Ann", "Bob", "Cy", "Di"]


def profile_of(club, name):
    return profile(club.history, club.history.club.member_called(name))


def with_cup(club, games, began):
    cup = Cup("Star Cup", games, began)
    club.do(lambda db, saved: storage.save(db, replace(saved, cups=(*saved.cups, cup))))


def test_each_smash_match_is_rated_whole_with_its_ties_and_without_those_away(club):
    away = {"do": "leave", "player": "Di"}
    club.play(smash(FOUR, ["Ann", ["Bob", "Cy"], "Di"], away, ["Cy", "Ann", "Bob"]))
    model = PlackettLuce(gamma=lambda *_: 1)
    ann, bob, cy, di = model.rate([[model.rating()] for _ in FOUR], ranks=[1, 2, 2, 4])
    cy, ann, bob = model.rate([cy, ann, bob], ranks=[1, 2, 3])
    expected = zip(FOUR, (ann, bob, cy, di), (2, 2, 2, 1), strict=True)
    assert {name: rung[2] for name, rung in club.ladder("smash").items()} == {
        name: pytest.approx((rating.mu, rating.sigma, matches))
        for name, (rating,), matches in expected
    }


def test_unfinished_games_bots_and_guests_are_not_rated(club, store):
    club.play({**race("Ann", "Bob"), "answers": [6, 1]})
    assert club.ladder() == {}
    club.play(race("Ann", "A guest"), guests=True)
    assert club.ladder() == {"Ann": (1, 1, None)}

    table = club.play({"game": "kong", "players": ["Ann", "Bob"]})
    store.write(lambda db: seats.hand_over(db, table.code, [table.host_token], "Bob", "greedy"))
    store.write(lambda db: play.answer(db, table.code, [table.host_token], 0, {"do": "call-time"}))
    sitting = Sitting(store)
    sitting.code = table.code
    while prompt := sitting.table.position.prompt:
        sitting.answer(HOST, prompt.options[-1 if prompt.seat else 0])
    assert [(name, rung[0], rung[2]) for name, rung in club.ladder("kong").items()] == [
        ("Ann", 1, None)
    ]


def test_undoing_a_win_deleting_a_game_and_bringing_it_back_correct_everything(club, store):
    first = club.play(race("Ann", "Bob"))
    club.play(race("Bob", "Ann"))
    both = club.ladder()
    store.write(lambda db: undo.undo(db, first.code, [first.host_token], first.seq))
    only_the_second = club.ladder()
    assert [rung[:2] for rung in only_the_second.values()] == [(1, 1), (1, 0)]
    store.write(lambda db: undo.redo(db, first.code, [first.host_token], first.seq + 1))
    assert club.ladder() == both  # It is still the earlier game.
    store.write(lambda db: db.delete(first.code))
    assert club.ladder() == only_the_second
    store.write(lambda db: db.restore(first.code))
    assert club.ladder() == both


def test_a_saved_result_that_is_damaged_is_derived_again(club, store):
    club.play(race("Ann", "Bob"))
    before = club.ladder()
    store.write(lambda db: db.execute("UPDATE club_tables SET result = 'rubbish'"))
    assert club.ladder() == before


def test_a_renamed_member_keeps_their_games_and_a_newcomer_with_the_old_name_has_none(club):
    club.play(race("Ann", "Bob"))
    club.do(members.change, club.id_of("Ann"), "Anna", "pink")
    club.do(members.add, "Ann")
    assert list(club.ladder()) == ["Anna", "Bob"]
    with pytest.raises(SetupError, match="called"):
        club.do(members.change, club.id_of("Ann"), "BOB", "pink")


def test_merged_members_are_rated_as_if_they_had_always_been_one(club, store):
    one = type(club)(store)
    for winner in ("Ann", "Annie", "Ann"):
        club.play(race(winner, "Bob"))
        one.play(race("Ann", "Bob"))
    club.do(members.merge, club.id_of("Annie"), club.id_of("Ann"))
    assert club.ladder() == one.ladder()
    assert club.ladder()["Ann"][:2] == (3, 3)


def test_one_who_had_two_seats_in_a_game_counts_once(club):
    club.play(smash(["Ann", "Bob", "Annie"], ["Ann", "Bob", "Annie"]))
    club.do(members.merge, club.id_of("Annie"), club.id_of("Ann"))
    assert club.ladder("smash")["Ann"][:2] == (1, 1)
    assert club.points(club.history.season_scores(1)) == [("Ann", 1, 10), ("Bob", 2, 7)]


def test_removing_a_member_moves_no_other_rating_and_adding_them_again_undoes_it(club):
    club.play(race("Ann", "Bob"))
    before = club.ladder()
    club.do(members.remove, club.id_of("Bob"))
    assert (club.ladder(), club.history.guests) == ({"Ann": before["Ann"]}, ["Bob"])
    club.do(members.add, "bob")
    assert club.ladder()["bob"] == before["Bob"]


def test_a_table_from_before_the_club_can_be_added_once(club, store):
    table = Sitting(store, answers=race("Bob", "Ann")["answers"], options={"lives": 1}).table
    club.do(seating.add, table, enrol=False)
    assert (club.history.guests, club.history.games[0].at) == (["Ann", "Bob"], table.updated)
    club.do(members.add, "Robert")
    club.do(members.claim_games, "Bob", club.id_of("Robert"))
    assert club.ladder() == {"Robert": (1, 1, None)}
    with pytest.raises(TableError, match="already"):
        club.do(seating.add, table, enrol=False)


def test_a_members_page_has_streaks_head_to_heads_and_what_each_game_keeps(club):
    for order in (("Ann", "Bob"), ("Ann", "Bob"), ("Bob", "Ann")):
        club.play(race(*order))
    club.play(smash(["Ann", "Bob", "Cy"], ["Ann", ["Bob", "Cy"]]))
    ann, bob = profile_of(club, "Ann"), profile_of(club, "Bob")
    assert (ann.played, ann.won, ann.streak, ann.best_streak, bob.streak) == (4, 3, 1, 2, 0)
    assert [(r.rival.name, *r[1:]) for r in bob.rivals] == [("Ann", 1, 0, 3), ("Cy", 0, 1, 0)]
    assert ann.by_game[1].highlights[0] == ("Best fighters", [("Mario", "won 1 of 1")])
    title, ((_, deaths),) = bob.by_game[0].highlights[0]
    assert (title, deaths) == ("Deadliest levels", "2 deaths in 2 tries")


def test_a_night_runs_past_midnight_and_ends_at_a_long_gap(club):
    for hours in (0, 5, 10, 17):
        club.play(race("Ann", "Bob"), at=A_FRIDAY + hours * HOUR)
    assert [len(night) for night in club.history.nights] == [3, 1]


def test_a_cup_has_the_next_games_and_a_deleted_one_is_not_made_up_from_another_night(club, store):
    club.play(race("Cy", "Bob"), at=A_FRIDAY - 60)
    with_cup(club, 2, A_FRIDAY)
    club.play(smash(FOUR, ["Ann", "Bob", ["Cy", "Di"]]))
    second = club.play(smash(FOUR, ["Bob", "Cy", "Di", "Ann"]))
    club.play(race("Di", "Ann"), at=A_FRIDAY + 7 * 24 * HOUR)
    (cup,) = club.history.cups
    assert club.points(cup.scores) == [("Bob", 1, 17), ("Ann", 2, 14), ("Cy", 3, 12), ("Di", 4, 10)]
    assert profile_of(club, "Bob").cups == 1
    store.write(lambda db: db.delete(second.code))
    assert club.history.cups[0].champions == [club.id_of("Ann")]


def test_a_cup_has_no_champion_until_it_is_over_and_can_be_shared(club):
    club.do(hosting.begin_cup, "", 3)
    club.play(race("Ann", "Bob"), at=time.time())
    club.play(race("Bob", "Ann"), at=time.time())
    assert club.history.tonights_cup.champions == []
    club.do(hosting.end_cup, 2)
    assert len(club.history.tonights_cup.champions) == 2
    club.play(race("Bob", "Ann"), at=time.time())
    assert (club.history.tonights_cup, len(club.history.cups[0].games)) == (None, 2)


def test_a_season_closes_with_its_podium_and_the_next_starts_clean(club):
    club.play(smash(FOUR, ["Cy", "Ann", "Bob", "Di"]))
    club.play(race("Ann", "Bob"))
    first = club.ladder()
    club.do(hosting.close_season, "Autumn")
    podium = club.points(club.history.season_scores(1))[:3]
    assert (podium, club.ladder()) == ([("Ann", 1, 17), ("Bob", 2, 12), ("Cy", 3, 10)], {})
    club.play(race("Bob", "Ann"), at=time.time())
    assert club.ladder() == {"Bob": first["Ann"], "Ann": first["Bob"]}
    assert profile_of(club, "Ann")[1:3] == (3, 1)
    club.do(hosting.reopen_season, 1)
    assert club.ladder()["Ann"][:2] == (2, 1)
    with pytest.raises(StaleError):
        club.do(hosting.reopen_season, 1)


def test_an_adventure_is_in_the_history_and_earns_no_rating_or_points(club):
    game = set_up("rpg", ["Ann", "Bob"], {"gm": "table", "story": "the-missing-lunch"})
    club.play(write_record(game, [each.answer for each in random_game(game, Random(1))]))
    assert [(rung[0], rung[2]) for rung in club.ladder("rpg").values()] == [(1, None)] * 2
    assert club.history.season_scores(1) == []


def test_a_table_that_is_added_in_the_middle_of_its_game_keeps_its_screens(club, store):
    table = Sitting(store).table
    club.do(seating.add, table, enrol=True)
    assert store.write(lambda db: lead(db, table.code)) == f"t/{table.code}"
