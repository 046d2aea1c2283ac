from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.tables.sitting import HOST, Sitting
from warptable import AnswerError, Prompt, RecordError
from warptable.tables import hosting, play
from warptable.tables.dice import draw
from warptable.tables.errors import NotAllowedError, StaleError, TableError

ANN_WINS = (5, 2, 6, "cleared", 1, "cleared", 6, "tails", "tails", "tails", "cleared")
ANN_WINS += (1, "cleared", 2, "cleared")


def test_the_tables_dice_refuse_a_typed_roll(store):
    with pytest.raises(AnswerError, match="its own dice"):
        Sitting(store, dice="table").answer(HOST, 6)


def test_the_table_does_not_guess_a_report(store):
    with pytest.raises(AnswerError, match="not left to chance"):
        Sitting(store, answers=[5, 2, 1]).answer(HOST)


def test_the_tables_dice_follow_the_weights():
    loaded = Prompt("chance", "red", None, None, ("a", "b", "c"), (1, 2, 3))
    drawn = Counter(draw("seed", number, loaded) for number in range(6000))
    assert [round(drawn[face], -3) for face in "abc"] == [1000, 2000, 3000]


def test_of_many_answers_to_one_prompt_one_counts(store):
    sitting = Sitting(store)
    seq = sitting.table.seq
    with ThreadPoolExecutor(6) as pool:
        tries = [pool.submit(sitting.do, HOST, play.answer, seq, die) for die in range(1, 7)]
    assert sum(isinstance(each.exception(), StaleError) for each in tries) == 5
    assert len(sitting.answers) == 1


def test_a_seat_answers_only_for_itself_and_the_host_for_anyone(store):
    sitting = Sitting(store, phones=["Ann", "Bob"])
    with pytest.raises(NotAllowedError, match="for Ann to answer"):
        sitting.answer("Bob", 3)
    with pytest.raises(NotAllowedError, match="only watch"):
        sitting.answer("a stranger", 3)
    sitting.answer("Ann", 3)
    sitting.answer(HOST, 4)
    assert sitting.answers == [3, 4]


def test_a_prompt_with_one_option_is_answered_and_recorded(store, toy_game):
    sitting = Sitting(store, "pebbles")
    sitting.answer(HOST, 2, 2)
    assert sitting.answers == [2, 2, 1]


def test_a_wrong_record_leaves_no_table_behind(store):
    with pytest.raises(RecordError, match="answer 3"):
        Sitting(store, answers=[5, 2, 9])
    with store.reading() as db:
        assert db.codes() == []


def test_a_rematch_keeps_the_seats_and_the_old_game_but_not_the_dice(store):
    sitting = Sitting(store, phones=["Bob"], answers=ANN_WINS)
    old, new = sitting.table, sitting.do(HOST, hosting.rematch)
    assert sitting.do(HOST, hosting.rematch).code == new.code
    assert sitting.answers == list(ANN_WINS)
    assert new.seed != old.seed
    sitting.code = new.code
    sitting.answer(HOST, 1)
    sitting.answer("Bob", 2)
    assert sitting.answers == [1, 2]


def test_a_rematch_waits_for_the_end(store):
    with pytest.raises(TableError, match="to end"):
        Sitting(store).do(HOST, hosting.rematch)
