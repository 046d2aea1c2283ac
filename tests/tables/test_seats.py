import pytest

from tests.tables.sitting import HOST, Sitting
from warptable import SetupError
from warptable.tables import bots, hosting, roster, seats
from warptable.tables.errors import NotAllowedError, TableError
from warptable.tables.tokens import CODE_ALPHABET


@pytest.fixture
def lobby(store):
    sitting = Sitting(store, lobby=[])
    sitting.visit("Ann", roster.join, "Ann", "teal")
    sitting.do(HOST, roster.add, "Bob")
    return sitting


def test_no_two_characters_of_a_code_look_alike():
    for alike in ("0OQD", "1IL", "2Z", "5S", "6G", "8B", "UV", "VY", "4A"):
        assert len(set(alike) & set(CODE_ALPHABET)) <= 1


def test_phones_the_hosts_screen_and_bots_mix(store, toy_game):
    sitting = Sitting(store, "pebbles", lobby=[])
    sitting.do(HOST, roster.add, "", "greedy")
    sitting.visit("Ann", roster.join, "Ann")
    sitting.do(HOST, roster.add, "Bob")
    table = sitting.do(HOST, hosting.start)
    assert [seat.holder for seat in table.seats] == ["bot", "phone", "host"]
    assert (table.names[0], bots.bot_to_play(table)) == ("Greedy Bot", "greedy")


@pytest.mark.parametrize(
    ("who", "name", "colour", "cause"),
    [
        ("Cy", "ann", "", "Two players"),
        ("Cy", "Cy", "teal", "not free"),
        ("Cy", "Cy", "plaid", "not free"),
        ("Ann", "Another", "", "already have a seat"),
    ],
)
def test_a_clash_in_the_lobby_is_explained(lobby, who, name, colour, cause):
    with pytest.raises((TableError, SetupError), match=cause):
        lobby.visit(who, roster.join, name, colour)


def test_a_full_table_takes_only_watchers(lobby):
    for name in "CDEFGH":
        lobby.visit(name, roster.join, name)
    with pytest.raises(TableError, match="Every seat is taken"):
        lobby.visit("Ida", roster.join, "Ida")
    lobby.do(HOST, hosting.start)
    with pytest.raises(TableError, match="The game is full"):
        lobby.visit("Ida", roster.join, "Ida")


def test_a_game_with_no_roster_takes_no_latecomers(store, toy_game):
    with pytest.raises(TableError, match="takes no latecomers"):
        Sitting(store, "pebbles").visit("Cy", roster.join, "Cy")


@pytest.mark.parametrize("name", ["Ann\u200b", "Аnn", "Ａｎｎ"])
def test_a_new_name_cannot_look_like_another(store, lobby, name):
    for sitting in (lobby, Sitting(store, answers=[5, 2])):
        with pytest.raises(SetupError, match="own name"):
            sitting.visit("Cy", roster.join, name)


@pytest.mark.parametrize("leavers", [["Dad"], ["Kid"], ["Dad", "Kid"], ["Kid", "Dad"]])
def test_lives_set_by_seat_follow_the_person_through_the_lobby(store, leavers):
    sitting = Sitting(store, lobby=[], options={"seat_lives": [2, 9]})
    for name in ("Dad", "Kid"):
        sitting.visit(name, roster.join, name)
    for name in leavers:
        sitting.do(name, seats.give_up)
    for name in leavers:
        sitting.visit(name, roster.join, name)
    players = sitting.do(HOST, hosting.start).position.summary()["players"]
    assert {player["name"]: player["lives"] for player in players} == {"Dad": 2, "Kid": 9}


def test_a_game_does_not_start_short_of_players(lobby):
    lobby.do(HOST, seats.remove, "Bob")
    with pytest.raises(SetupError, match="2 to 8 players"):
        lobby.do(HOST, hosting.start)


@pytest.mark.parametrize(
    "attempt",
    [
        (roster.add, "Cy"),
        (seats.remove, "Bob"),
        (seats.hand_over, "Bob", "free"),
        (hosting.start,),
        (hosting.rename, "Mine"),
        (hosting.choose_address, "http://192.0.2.1"),
        (hosting.rematch,),
        (hosting.delete,),
    ],
    ids=lambda attempt: attempt[0].__name__,
)
def test_a_seat_gives_no_control(lobby, attempt):
    with pytest.raises(NotAllowedError, match="Only the host"):
        lobby.do("Ann", *attempt)


def test_a_code_does_not_take_a_seat_that_is_in_use(store):
    with pytest.raises(TableError, match="is taken"):
        Sitting(store).visit("a stranger", seats.claim, "Ann")


def test_a_freed_seat_is_lost_to_its_old_phone(store):
    sitting = Sitting(store, phones=["Ann"])
    sitting.do(HOST, seats.hand_over, "Ann", "free")
    sitting.visit("Cy", seats.claim, "Ann")
    with pytest.raises(NotAllowedError):
        sitting.answer("Ann", 1)
    sitting.answer("Cy", 2)
    assert sitting.answers == [2]


def test_a_hand_over_link_works_once(store):
    sitting = Sitting(store)
    link = sitting.do(HOST, seats.hand_over, "Ann", "invited").seats[0].token
    assert sitting.visit("Cy", seats.redeem, link).seats[0].token != link
    with pytest.raises(NotAllowedError, match="has been used"):
        sitting.visit("Di", seats.redeem, link)


def test_a_bot_that_was_replaced_while_thinking_does_not_answer(store, toy_game):
    sitting = Sitting(store, "pebbles")
    table = sitting.do(HOST, seats.hand_over, "Ann", "greedy")
    sitting.do(HOST, seats.hand_over, "Ann", "host")
    with store.writing() as db:
        bots.answer_as_bot(db, table, 2)
    assert sitting.answers == []


def test_those_named_at_set_up_join_by_phone_or_else_play_on_the_hosts_screen(store):
    sitting = Sitting(store, lobby=["Ann", "Bob"])
    sitting.visit("Ann", roster.join, "ann ")
    assert [seat.holder for seat in sitting.do(HOST, hosting.start).seats] == ["phone", "host"]


def lives_at_the_start(sitting):
    players = sitting.do(HOST, hosting.start).position.summary()["players"]
    return {player["name"]: player["lives"] for player in players}


def test_a_row_left_blank_at_set_up_keeps_its_lives_for_a_newcomer(store):
    sitting = Sitting(store, lobby=["", "Kid", ""], options={"seat_lives": [2, 9]})
    sitting.visit("Dad", roster.join, "Dad")
    assert lives_at_the_start(sitting) == {"Dad": 2, "Kid": 9}


def test_a_game_starts_without_one_who_left_the_lobby_and_without_their_lives(store):
    sitting = Sitting(store, lobby=["Dad", "Mum", "Kid"], options={"seat_lives": [2, 3, 9]})
    sitting.do(HOST, seats.remove, "Mum")
    assert lives_at_the_start(sitting) == {"Dad": 2, "Kid": 9}
