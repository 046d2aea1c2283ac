import asyncio

import pytest

from tests.tables.sitting import Sitting
from warptable.tables import play
from warptable.tables.errors import StoreError, TableError
from warptable.web.write_queue import WriteQueue


def roll(sitting, die):
    table = sitting.table
    return lambda db: play.answer(db, table.code, [table.host_token], table.seq, die)


def write_at_once(store, works):
    async def all_of_them():
        queue = WriteQueue(store)
        return await asyncio.gather(*map(queue.write, works), return_exceptions=True)

    return asyncio.run(all_of_them())


@pytest.fixture
def sittings(store):
    return [Sitting(store) for _ in range(4)]


def test_writes_that_wait_for_one_sync_share_the_next(store, sittings):
    statements = []
    store._writer.set_trace_callback(statements.append)
    tables = write_at_once(store, [roll(each, 4) for each in sittings])
    assert [table.step for table in tables] == [1] * 4
    assert statements.count("COMMIT") == 2


def test_a_write_that_fails_halfway_leaves_nothing_and_spoils_no_other(store, sittings):
    works = [roll(each, 4) for each in sittings]
    half_done = works[2]

    def failing(db):
        half_done(db)
        raise TableError("No.")

    outcomes = write_at_once(store, [*works[:2], failing, works[3]])
    assert str(outcomes[2]) == "No."
    assert [each.table.step for each in sittings] == [1, 1, 0, 1]


def test_when_the_database_fails_all_who_shared_the_commit_are_told(store, sittings):
    works = [roll(each, 4) for each in sittings[:2]]
    outcomes = write_at_once(store, [*works, lambda db: db.execute("SELECT * FROM nothing")])
    assert [isinstance(each, StoreError) for each in outcomes] == [False, True, True]
    assert [each.table.step for each in sittings[:2]] == [1, 0]


def test_a_damaged_table_is_repaired_and_the_others_are_saved_once(store, sittings):
    works = [roll(each, 4) for each in sittings]
    damaged = [sittings[2].code]
    store.write(lambda db: db.execute("UPDATE tables SET body = x'00' WHERE code = ?", damaged))
    write_at_once(store, works)
    assert [each.answers for each in sittings[:2] + sittings[3:]] == [[4]] * 3
    assert sittings[2].table.repair
