"""A toy whose rules were corrected: under revision 2, nobody takes two pebbles twice running."""

import json
from importlib.metadata import EntryPoint

import pytest

import warptable
from tests.tables.sitting import HOST, Sitting
from warptable.gamekit import Bots, Game, Plugin, Revisions, Struct
from warptable.kit import registry
from warptable.tables import bots, play, seats
from warptable.tables.transfers.exporting import export

UPDATE = {"do": "update-rules", "to": 2}
OLD = {"format": 1, "game": "heap", "players": ["Ann", "Bob"], "answers": [2, 2]}


class State(Struct, frozen=True):
    taken: tuple[int, ...] = ()
    revision: int = 1


class Heap(Game, Revisions):
    id, player_counts, state_type, newest_revision = "heap", range(2, 3), State, 2

    def opening(self):
        return State()

    def prompt(self, state):
        is_barred = state.revision >= 2 and state.taken[-1:] == (2,)
        return self.ask("choice", "take", len(state.taken) % 2, (0, 1) if is_barred else (0, 1, 2))

    def step(self, state, answer):
        return State((*state.taken, answer), state.revision), []

    def winners(self, state):
        return ()

    def player_summary(self, state, seat):
        return {}


plugin = Plugin(Heap, bots=Bots({"greedy": lambda _, state, prompt, random: max(prompt.options)}))


@pytest.fixture(autouse=True)
def _installed(monkeypatch):
    entry = EntryPoint("heap", f"{__name__}:plugin", "warptable.games")
    monkeypatch.setitem(registry._registered(), "heap", entry)


def record_of(sitting):
    with sitting.store.reading() as db:
        return json.loads(export(db, sitting.code, "record").saved)


def test_format_1_begins_under_revision_1_and_stays_format_1():
    match = warptable.replay(OLD)
    match.answer(UPDATE)
    assert match.prompt.options == (0, 1)
    assert match.record() == {**OLD, "options": {}, "answers": [2, 2, UPDATE]}
    assert warptable.replay(match.record()).summary() == match.summary()


@pytest.mark.parametrize("header", [{}, {"format": 2, "rules": 2}])
def test_a_record_with_no_format_or_with_that_revision_is_under_the_new_rules(header):
    with pytest.raises(warptable.RecordError, match="answer 2"):
        warptable.replay({"game": "heap", "players": ["Ann", "Bob"], "answers": [2, 2], **header})


def test_format_2_is_written_only_for_a_game_that_began_under_later_rules():
    record = warptable.start("heap", ["Ann", "Bob"]).record()
    assert (record["format"], record["rules"]) == (2, 2)
    assert warptable.replay(OLD | {"format": 2, "rules": 1}).record()["format"] == 1
    assert "rules" not in warptable.start("world", ["Ann", "Bob"]).record()


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"format": 2, "rules": 3}, "Update Warptable"),
        ({"answers": [UPDATE | {"to": 3}]}, "Update Warptable"),
        ({"format": 2}, 'has "rules"'),
        ({"rules": 1}, "is in format 2"),
        ({"format": 2, "rules": 0}, "no revision 0"),
        ({"format": 2, "rules": "2"}, "number of a revision"),
        ({"answers": [UPDATE, UPDATE | {"to": 1}]}, "cannot go back"),
        ({"answers": [UPDATE | {"to": True}]}, "number of a revision"),
        ({"answers": [UPDATE | {"by": "Ann"}]}, "Only the host"),
    ],
    ids=str,
)
def test_a_wrong_revision_is_refused_with_its_cause(changes, cause):
    with pytest.raises(warptable.RecordError, match=cause):
        warptable.replay(OLD | changes)


def test_a_table_updates_itself_when_next_played_and_no_answer_goes_stale(store):
    sitting = Sitting(store, "heap", answers=[2, 2], format=1, phones=["Ann"])
    assert sitting.answers == [2, 2]
    seq = sitting.table.seq
    with pytest.raises(warptable.IllegalAnswerError):
        sitting.answer("Ann", 2)
    assert sitting.do("Ann", play.answer, seq, 1).seq == seq + 1
    assert record_of(sitting) == {**OLD, "options": {}, "answers": [2, 2, UPDATE, 1]}


def test_undo_goes_back_through_the_update_and_it_is_logged_again(store):
    sitting = Sitting(store, "heap", answers=[2, 2], format=1)
    sitting.answer(HOST, 1)
    sitting.undo(HOST)
    sitting.undo(HOST)
    sitting.answer(HOST, 0)
    assert sitting.answers == [2, UPDATE, 0]


def test_a_bot_that_thought_under_the_old_rules_thinks_again(store):
    sitting = Sitting(store, "heap", answers=[2, 2], format=1)
    sitting.do(HOST, seats.hand_over, "Ann", "greedy")
    for _ in range(2):
        table = sitting.table
        with store.writing() as db:
            bots.answer_as_bot(db, table, bots.BotRequest.at(table, "greedy").think())
    assert sitting.answers == [2, 2, UPDATE, 1]
