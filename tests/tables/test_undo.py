import pytest

from tests.tables.sitting import HOST, Sitting
from warptable.games.world.rules.game import World
from warptable.tables import bots, seats, undo
from warptable.tables.errors import NotAllowedError, StaleError, TableError

ANN_PLAYS_A_LEVEL = [5, 2, 1]


def test_undo_never_buys_a_fresh_roll(store):
    sitting = Sitting(store, dice="table")
    for _ in range(10):
        sitting.answer(HOST)
        sitting.undo(HOST)
    assert len(set(sitting.notices)) == 1
    assert "dice will fall the same way" in sitting.notices[0]


def test_seq_rises_through_undo_so_a_double_tap_undoes_once(store):
    sitting = Sitting(store, answers=[5, 2])
    seq = sitting.table.seq
    assert sitting.do(HOST, undo.undo, seq).seq > seq
    with pytest.raises(StaleError):
        sitting.do(HOST, undo.undo, seq)
    assert sitting.answers == [5]


def test_opening_undoing_and_redoing_never_replay_the_rules(store, monkeypatch):
    sitting = Sitting(store, answers=ANN_PLAYS_A_LEVEL)
    before = sitting.table.position.state
    monkeypatch.setattr(World, "step", None)
    sitting.undo(HOST)
    assert sitting.table.position.prompt.topic == "move"
    sitting.redo(HOST)
    assert sitting.table.position.state == before


def test_a_player_takes_back_their_own_answer_and_the_log_shows_it(store):
    sitting = Sitting(store, dice="table", phones=["Ann"], answers=ANN_PLAYS_A_LEVEL)
    sitting.answer("Ann", "died")
    sitting.undo("Ann")
    assert sitting.answers == ANN_PLAYS_A_LEVEL
    assert sitting.notices[-1] == 'Ann took back their answer "died".'


def test_a_player_cannot_undo_once_a_roll_has_followed(store):
    sitting = Sitting(store, dice="table", phones=["Ann", "Bob"], answers=ANN_PLAYS_A_LEVEL)
    sitting.answer("Ann", "died")
    sitting.answer("Bob")
    for player in ("Ann", "Bob"):
        with pytest.raises(NotAllowedError, match="Only the host"):
            sitting.undo(player)


def test_a_player_can_correct_a_real_die_that_they_mistyped(store):
    sitting = Sitting(store, phones=["Ann"])
    sitting.answer("Ann", 1)
    sitting.undo("Ann")
    assert sitting.answers == []


def test_a_player_cannot_undo_someone_elses_answer(store, toy_game):
    sitting = Sitting(store, "pebbles", phones=["Ann", "Bob"])
    sitting.answer("Ann", 1)
    with pytest.raises(TableError, match="nothing to undo"):
        sitting.undo("Bob")


def test_only_the_host_redoes_and_a_new_answer_ends_the_chance_to(store):
    sitting = Sitting(store, phones=["Ann"], answers=[5, 2])
    sitting.undo(HOST)
    sitting.undo(HOST)
    with pytest.raises(NotAllowedError):
        sitting.redo("Ann")
    sitting.redo(HOST)
    sitting.answer(HOST, 6)
    with pytest.raises(TableError, match="nothing to redo"):
        sitting.redo(HOST)
    assert sitting.answers == [5, 6]


def test_undoing_further_never_hides_an_undo(store):
    sitting = Sitting(store, answers=ANN_PLAYS_A_LEVEL)
    for _ in ANN_PLAYS_A_LEVEL:
        sitting.undo(HOST)
    assert len(sitting.notices) == 3


def test_undo_and_redo_step_over_bots_and_forced_answers(store, toy_game):
    sitting = Sitting(store, "pebbles")
    sitting.do(HOST, seats.hand_over, "Bob", "greedy")
    sitting.answer(HOST, 2)
    table = sitting.table
    with store.writing() as db:
        bots.answer_as_bot(db, table, bots.BotRequest.at(table, "greedy").think())
    sitting.undo(HOST)
    assert sitting.answers == []
    sitting.redo(HOST)
    assert sitting.answers == [2, 2, 1]


def test_a_player_cannot_undo_past_someone_elses_report(store):
    sitting = Sitting(store, "smash", phones=["Ann", "Bob"], options={"stages": "in-order"})
    sitting.answer("Ann", ["Ann", "Bob"])
    sitting.answer("Bob", ["Bob", "Ann"])
    with pytest.raises(NotAllowedError, match="someone else's report"):
        sitting.undo("Ann")


def test_undo_does_not_rewind_what_bots_would_only_play_again(store, toy_game):
    sitting = Sitting(store, "pebbles", answers=[1, 1])
    sitting.do(HOST, seats.hand_over, "Bob", "greedy")
    sitting.undo(HOST)
    assert sitting.answers == []
    sitting.answer(HOST, 1)
    sitting.do(HOST, seats.hand_over, "Ann", "greedy")
    with pytest.raises(TableError, match="Only bots"):
        sitting.undo(HOST)
