"""An import holds up nobody, shows nothing until it is whole, and leaves nothing if it fails."""

import multiprocessing
import os
import sqlite3
from contextlib import closing

import pytest

from warptable.engine.records import Record
from warptable.tables import hosting, transaction, undo
from warptable.tables.errors import StoreError
from warptable.tables.store import Store
from warptable.tables.transfers.moving import move_in
from warptable.tables.transfers.replaying import Source, replay
from warptable.tables.transfers.workspace import FOLDER, SCRATCH, sweep, workspace

CHECKS = [{"do": "check", "who": "Kip", "stat": "power", "difficulty": 7}, 4] * 210
CAMPAIGN = Record(game="rpg", players=["Ann"], options={"adventure": True}, answers=CHECKS)
RACE = Record(game="world", players=["Ann", "Bob"])


def import_campaign(store, replaying=float, moving=float):
    with workspace(store) as folder:
        table = replay(Source(CAMPAIGN, "real"), folder / SCRATCH, replaying)
        return move_in(store, folder / SCRATCH, table, moving)


def leftovers(store):
    """How many rows belong to no table, how many codes are kept, and how many folders are left."""
    with closing(sqlite3.connect(store.path)) as connection:
        orphans = connection.execute("PRAGMA foreign_key_check").fetchall()
        codes = connection.execute("SELECT code FROM imports").fetchall()
    return len(orphans), len(codes), len([*store.path.with_name(FOLDER).glob("*/")])


def test_an_imported_table_has_the_steps_of_one_played_in_place(store):
    table = import_campaign(store)
    with store.writing() as db:
        played = hosting.open_table(db, CAMPAIGN, "real")
        assert db.steps(table.code, 0, 999) == db.steps(played.code, 0, 999)
        assert undo.undo(db, table.code, [table.host_token], table.seq).step == table.step - 1
    assert leftovers(store) == (0, 0, 0)


def test_others_write_throughout_and_see_no_half_of_a_table(store):
    opened, orphans = set(), []

    def meanwhile(share):
        sweep(store)
        orphans.append(leftovers(store)[0])
        with store.writing() as db:
            opened.add(hosting.open_table(db, RACE, "real").code)
            assert set(db.codes()) == opened

    table = import_campaign(store, lambda share: share == 0.5 and meanwhile(share), meanwhile)
    assert orphans == sorted(orphans)
    assert len(set(orphans)) > 2
    with store.reading() as db:
        assert len(db.steps(table.code, 1, 999, states=False)) == len(CHECKS)


def test_no_new_table_takes_the_code_of_one_being_moved_in(store, monkeypatch):
    codes = iter(["CCCCC", "CCCCC", "DDDDD"])
    monkeypatch.setattr(transaction, "new_code", lambda: next(codes))

    def meanwhile(share):
        if share == 0:
            with store.writing() as db:
                assert hosting.open_table(db, RACE, "real").code == "DDDDD"

    assert import_campaign(store, moving=meanwhile).code == "CCCCC"


def test_an_import_that_fails_half_moved_leaves_nothing(store):
    def fail(share):
        if share > 0.5:
            raise sqlite3.OperationalError("database or disk is full")

    with pytest.raises(StoreError, match="nothing changed: database or disk is full"):
        import_campaign(store, moving=fail)
    assert leftovers(store) == (0, 0, 0)


def die_half_moved(folder):
    import_campaign(Store(folder), moving=lambda share: share > 0.5 and os._exit(1))


def test_what_a_killed_import_leaves_is_unseen_and_then_swept(tmp_path):
    importer = multiprocessing.get_context("fork").Process(target=die_half_moved, args=[tmp_path])
    importer.start()
    importer.join()
    with Store(tmp_path) as store:
        store.back_up(tmp_path / "copy")
    for folder in (tmp_path, tmp_path / "copy"):
        with Store(folder) as store:
            assert leftovers(store)[0] > 0
            with store.reading() as db:
                assert db.codes() == []
            sweep(store)
            assert leftovers(store) == (0, 0, 0)
