import pytest

from tests.tables.sitting import HOST, Sitting
from warptable.tables import chains, hosting, transaction
from warptable.tables.errors import NotAllowedError

BOB_WINS = (5, 2, 1, "died")


@pytest.fixture
def sitting(store):
    sitting = Sitting(store, phones=["Ann"], answers=BOB_WINS[:-1], options={"lives": 1})
    sitting.answer("Ann", "died")
    return sitting


def rematch(sitting, at):
    sitting.code = at
    sitting.code = sitting.do(HOST, hosting.rematch).code
    return sitting.code


def current(store, code):
    with store.reading() as db:
        return chains.current(db, code)


def test_a_rematch_on_an_older_table_carries_on_from_the_newest(sitting, store):
    first = sitting.code
    second = rematch(sitting, first)
    sitting.answer(HOST, *BOB_WINS)
    third = rematch(sitting, first)
    assert rematch(sitting, first) == rematch(sitting, second) == third
    assert len({first, second, third}) == 3
    assert current(store, first) == current(store, second) == third


def test_undoing_a_win_brings_everyone_back_until_the_rematch_is_called_again(sitting, store):
    first = sitting.code
    second = rematch(sitting, first)
    sitting.code = first
    with pytest.raises(NotAllowedError, match="rematch has begun"):
        sitting.undo("Ann")
    sitting.undo(HOST)
    assert current(store, second) == first
    sitting.redo(HOST)
    assert current(store, second) == first
    assert rematch(sitting, first) == current(store, first) == second


def test_a_deleted_table_leads_to_the_others_even_once_it_is_erased(sitting, store, monkeypatch):
    first = sitting.code
    second = rematch(sitting, first)
    store.write(lambda db: db.delete(second))
    assert current(store, second) == first
    store.write(lambda db: db.restore(second))
    store.write(lambda db: db.delete(first))
    monkeypatch.setattr(transaction, "SECONDS_KEPT_AFTER_DELETING", 0)
    store.write(lambda db: db.purge_deleted())
    assert current(store, first) == second
    store.write(lambda db: db.delete(second))
    assert current(store, first) is None
