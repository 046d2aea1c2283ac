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
        async with asyncio.timeout(30):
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


@pytest.mark.parametrize(
    ("failing", "error"),
    [
        (lambda db: db.execute("SELECT * FROM nothing"), StoreError),
        (lambda _: next(iter(())), RuntimeError),
    ],
)
def test_any_error_goes_only_to_the_write_that_met_it(store, sittings, failing, error):
    works = [roll(each, 4) for each in sittings]
    outcomes = write_at_once(store, [*works[:2], failing, *works[2:]])
    assert isinstance(outcomes[2], error)
    assert [each.answers for each in sittings] == [[4]] * 4


def test_a_table_that_is_beyond_repair_is_not_named_to_the_others(store, sittings):
    works, code = [roll(each, 4) for each in sittings], sittings[2].code
    for rows in ("tables", "spares"):
        query = f"UPDATE {rows} SET body = x'00' WHERE code = '{code}'"
        store.write(lambda db, query=query: db.execute(query))
    outcomes = write_at_once(store, works)
    assert code in str(outcomes.pop(2))
    assert [table.step for table in outcomes] == [1] * 3


def test_when_a_commit_fails_all_who_shared_it_are_told(store, sittings):
    def orphan(db):
        db.execute("PRAGMA defer_foreign_keys = ON")
        db.give_token("browser", "NOSUCH", "token")

    outcomes = write_at_once(store, [*(roll(each, 4) for each in sittings[:2]), orphan])
    assert [isinstance(each, StoreError) for each in outcomes] == [False, True, True]
    assert [each.table.step for each in sittings[:2]] == [1, 0]


def test_a_write_that_is_given_up_before_its_turn_is_not_made(store, sittings):
    async def give_up_the_second():
        queue = WriteQueue(store)
        writes = [asyncio.create_task(queue.write(roll(each, 4))) for each in sittings]
        await asyncio.sleep(0)
        writes[1].cancel()
        await asyncio.wait(writes)

    asyncio.run(give_up_the_second())
    assert [each.table.step for each in sittings] == [1, 0, 1, 1]


def test_a_damaged_table_is_repaired_and_the_others_are_saved_once(store, sittings):
    works = [roll(each, 4) for each in sittings]
    damaged = [sittings[2].code]
    store.write(lambda db: db.execute("UPDATE tables SET body = x'00' WHERE code = ?", damaged))
    write_at_once(store, works)
    assert [each.answers for each in sittings[:2] + sittings[3:]] == [[4]] * 3
    assert sittings[2].table.repair
