import json

import pytest

import warptable
from tests.coming_and_going import CALL_TIME, THREE, join, leave
from tests.tables.sitting import HOST, Sitting
from warptable import AnswerError
from warptable.tables import bots, hosting, play, roster, seats
from warptable.tables.errors import NotAllowedError, StaleError, TableError
from warptable.tables.tokens import Actor
from warptable.tables.transfers.exporting import export

UNDER_WAY = {
    "world": {"answers": [6, 1, 1]},
    "smash": {"options": {"stages": "in-order"}},
    "kong": {"answers": [6, 1, 1], "options": {"hand": 0}},
    "rpg": {"options": {"adventure": True}},
}


def under_way(store, game="world", **more):
    return Sitting(store, game, players=THREE, phones=["Ann", "Bob"], **UNDER_WAY[game] | more)


def answer_the_door(sitting, name, let_in=True, who=HOST):
    return sitting.do(who, lambda *table: roster.answer_the_door(*table, name, let_in=let_in))


def seat_of(sitting, browser):
    with sitting.store.reading() as db:
        return Actor.at(db.table(sitting.code), db.tokens(browser, sitting.code)).seat


def present(sitting):
    return [each["name"] for each in sitting.table.position.summary()["players"] if each["present"]]


@pytest.mark.parametrize("game", UNDER_WAY)
def test_a_join_a_leave_and_a_return_undo_redo_and_replay(store, game):
    sitting = under_way(store, game)
    sitting.visit("Di", roster.join, "Di")
    assert seat_of(sitting, "Di") is None
    answer_the_door(sitting, "Di")
    sitting.do("Bob", roster.leave, "Bob")
    sitting.do("Bob", roster.come_back, "Bob")

    for expected in (["Ann", "Cy", "Di"], [*THREE, "Di"], THREE):
        sitting.undo(HOST)
        assert present(sitting) == expected
    assert (seat_of(sitting, "Di"), sitting.table.names) == (None, tuple(THREE))
    assert sitting.notices[-1] == "The host took back Di's joining."
    for _ in range(3):
        sitting.redo(HOST)
    assert (seat_of(sitting, "Di"), present(sitting)) == (3, [*THREE, "Di"])

    with store.reading() as db:
        record = json.loads(export(db, sitting.code, "record").saved)
    assert record["players"] == THREE
    assert warptable.replay(record).summary() == sitting.table.position.summary()


def test_a_phone_whose_join_was_undone_does_not_get_a_later_seat_of_that_name(store):
    sitting = under_way(store)
    sitting.visit("Di", roster.join, "Di")
    answer_the_door(sitting, "Di")
    sitting.undo(HOST)
    assert sitting.do(HOST, roster.add, "Di").seats[3].holder == "host"
    assert seat_of(sitting, "Di") is None


def test_only_the_host_lets_people_in_and_a_seat_comes_and_goes_only_for_itself(store):
    sitting = under_way(store)
    sitting.visit("Di", roster.join, "Di")
    with pytest.raises(NotAllowedError):
        answer_the_door(sitting, "Di", who="Ann")
    with pytest.raises(NotAllowedError):
        sitting.answer("Di", join("Di"))
    for command in (join("Di"), leave("Bob"), leave("Bob") | {"by": "Bob"}, CALL_TIME):
        with pytest.raises(AnswerError, match="nly"):
            sitting.answer("Ann", command)
    assert present(sitting) == THREE


def test_one_who_is_turned_away_can_ask_again_and_a_second_tap_does_nothing(store):
    sitting = under_way(store)
    sitting.visit("Di", roster.join, "Di")
    answer_the_door(sitting, "Di", let_in=False)
    with pytest.raises(StaleError):
        answer_the_door(sitting, "Di")
    sitting.visit("Di", roster.join, "Diana")
    assert [each.name for each in sitting.table.arrivals] == ["Diana"]


def test_only_so_many_wait_at_the_door_and_each_under_a_name_of_their_own(store):
    sitting = under_way(store)
    for number in range(roster.MOST_ARRIVALS):
        sitting.visit(f"phone {number}", roster.join, f"Guest {number}")
    with pytest.raises(TableError, match="waiting already"):
        sitting.visit("another", roster.join, "guest 0")
    with pytest.raises(TableError, match="8 people are waiting"):
        sitting.visit("another", roster.join, "Di")


def test_an_open_door_lets_newcomers_in_but_gives_nobody_a_leavers_seat(store):
    sitting = under_way(store)
    sitting.visit("Di", roster.join, "Di")
    sitting.do(HOST, lambda *table: roster.set_door(*table, is_open=True))
    sitting.visit("Ed", roster.join, "Ed")
    sitting.do("Bob", roster.leave, "Bob")
    sitting.visit("new phone", roster.join, "bob")
    assert [seat_of(sitting, each) for each in ("Di", "Ed", "new phone")] == [3, 4, None]
    answer_the_door(sitting, "Bob")
    assert (seat_of(sitting, "new phone"), seat_of(sitting, "Bob")) == (1, None)


def test_one_who_is_let_in_during_the_roll_to_start_joins_when_it_is_settled(store):
    sitting = Sitting(store)
    sitting.visit("Cy", roster.join, "Cy")
    answer_the_door(sitting, "Cy")
    sitting.answer(HOST, 5)
    assert seat_of(sitting, "Cy") is None
    sitting.answer(HOST, 2)
    assert (seat_of(sitting, "Cy"), sitting.answers) == (2, [5, 2, join("Cy")])


def test_a_join_makes_no_answer_stale_unless_it_changes_what_is_asked(store):
    sitting = under_way(store)
    seq = sitting.table.seq
    assert sitting.do(HOST, roster.add, "Di").seq == seq
    assert sitting.do("Ann", roster.leave, "Ann").seq == seq + 1
    with pytest.raises(StaleError):
        sitting.do(HOST, play.answer, seq, 3)


@pytest.mark.parametrize(("game", "bot"), [("kong", "search"), ("rpg", "tactician")])
def test_a_bot_minds_a_seat_until_its_player_is_back(store, game, bot):
    sitting = under_way(store, game)
    if game == "rpg":
        sitting.answer(HOST, {"do": "check", "who": "Kip", "stat": "heart", "difficulty": 5})
    with pytest.raises(NotAllowedError):
        sitting.do("Bob", seats.let_a_bot_mind, "Ann")
    assert bots.bot_to_play(sitting.do("Ann", seats.let_a_bot_mind, "Ann")) == bot
    assert bots.bot_to_play(sitting.do("Ann", roster.come_back, "Ann")) is None
    assert seat_of(sitting, "Ann") == 0


def test_a_bot_can_join_late(store):
    table = under_way(store, "kong").do(HOST, roster.add, "", "greedy")
    assert (table.seats[3].name, table.seats[3].bot) == ("Greedy Bot", "greedy")


def test_a_rematch_is_for_those_present_with_the_lives_that_were_theirs(store):
    sitting = under_way(store, options={"seat_lives": [2, 9, 4], "lives": 7})
    sitting.answer(HOST, leave("Ann"), join("Di"), CALL_TIME, *[1, "cleared"] * 3)
    rematch = sitting.do(HOST, hosting.rematch)
    players = rematch.position.summary()["players"]
    assert {each["name"]: each["lives"] for each in players} == {"Bob": 9, "Cy": 4, "Di": 7}
    sitting.code = rematch.code
    assert (seat_of(sitting, "Ann"), seat_of(sitting, "Bob")) == (None, 0)


def test_a_rematch_keeps_each_port_and_drops_moves_that_no_longer_fit(store):
    options = {"edition": "melee", "stages": "in-order", "moves": [3, 1, 0]}
    sitting = under_way(store, "smash", options=options)
    sitting.answer(HOST, leave("Ann"), CALL_TIME, ["Bob", "Cy"])
    rematch = sitting.do(HOST, hosting.rematch)
    assert rematch.options["moves"] is None
    assert b'"ports":{"Bob":2,"Cy":3}' in bytes(rematch.result_memory)


def test_saying_that_someone_is_back_does_not_let_in_a_phone_that_asks_for_their_seat(store):
    sitting = under_way(store)
    sitting.do("Bob", roster.leave, "Bob")
    sitting.visit("stranger", roster.join, "Bob")
    table = sitting.do(HOST, roster.come_back, "Bob")
    assert (seat_of(sitting, "Bob"), seat_of(sitting, "stranger")) == (1, None)
    assert [each.status for each in table.arrivals] == ["refused"]


def test_one_who_is_let_in_after_the_end_joins_the_rematch(store):
    sitting = under_way(store)
    sitting.visit("Di", roster.join, "Di")
    sitting.answer(HOST, CALL_TIME, *[1, "died"] * 3)
    answer_the_door(sitting, "Di")
    sitting.code = sitting.do(HOST, hosting.rematch).code
    sitting.answer(HOST, 6, 1, 1)
    assert seat_of(sitting, "Di") == 3


@pytest.mark.parametrize("name", ["Bob", "Cy"])
def test_a_bot_stops_minding_the_seat_of_one_who_comes_back_with_a_phone_or_without(store, name):
    sitting = under_way(store, "kong")
    for work in (seats.let_a_bot_mind, roster.leave, roster.come_back):
        table = sitting.do(HOST, work, name)
    assert [(seat.holder, seat.bot) for seat in table.seats[1:]] == [
        ("phone", None),
        ("host", None),
    ]
