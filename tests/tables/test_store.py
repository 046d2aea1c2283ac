import sqlite3
from contextlib import closing

import pytest
from msgspec.structs import replace

from tests.tables.sitting import HOST, Sitting
from warptable.tables.errors import StoreError
from warptable.tables.store import FILE_NAME, Store


def tamper(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement)


def test_a_second_store_on_the_folder_sees_each_answer(store):
    sitting = Sitting(store)
    with Store(store.path.parent) as other:
        sitting.answer(HOST, 5)
        sitting.store = other
        assert sitting.answers == [5]


def test_a_failed_write_changes_nothing_and_says_so(store):
    sitting = Sitting(store)
    trigger = "TRIGGER full BEFORE UPDATE ON tables BEGIN SELECT RAISE(FAIL, 'disk is full'); END"
    tamper(store.path, f"CREATE {trigger}")
    with pytest.raises(StoreError, match="nothing changed: disk is full"):
        sitting.answer(HOST, 5)
    with store.reading() as db:
        assert len(db.steps(sitting.code, 0, 9)) == 1


def test_a_database_from_a_newer_release_is_refused_untouched(tmp_path):
    tamper(tmp_path / FILE_NAME, "PRAGMA user_version = 999")
    before = (tmp_path / FILE_NAME).read_bytes()
    with pytest.raises(StoreError, match="newer Warptable"):
        Store(tmp_path)
    assert (tmp_path / FILE_NAME).read_bytes() == before


def test_a_table_from_a_newer_release_is_refused(store):
    table = Sitting(store).table
    with store.writing() as db:
        db.save(replace(table, state_format=999))
        with pytest.raises(StoreError, match="newer Warptable"):
            db.table(table.code)


def test_a_file_that_is_no_database_is_refused_untouched(tmp_path):
    (tmp_path / FILE_NAME).write_text("my shopping list, which is long enough to be read")
    with pytest.raises(StoreError, match="is damaged"):
        Store(tmp_path)
    assert (tmp_path / FILE_NAME).read_text().startswith("my shopping list")


def test_commits_are_synced_and_the_file_is_private(store):
    assert store._writer.execute("PRAGMA synchronous").fetchone() == (2,)  # FULL
    assert store.path.stat().st_mode & 0o077 == 0
