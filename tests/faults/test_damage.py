"""A damaged table opens at its last good step, says so, and goes on."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import warptable
from tests.serving import Server
from tests.tables.sitting import HOST, Sitting
from tests.tables.test_store import tamper
from tests.test_released import BROWSER, keeps
from tests.web.visiting import Person
from warptable.tables import backups, play, undo
from warptable.tables.errors import StoreError
from warptable.tables.store import FILE_NAME, Store
from warptable.tables.transfers import exporting

RELEASED = Path(__file__).parents[1] / "released"
DAMAGED = json.loads((RELEASED / "damaged" / "tables.json").read_text())
EVENING = json.loads((RELEASED / "evening" / "tables.json").read_text("utf-8"))
RACE = [5, 2, 1, "cleared", 2, "died", 3]
DAY = {"do": "new-day"}
CAMPAIGN = [{"do": "note", "text": "x" * 2000}, DAY, {"do": "note", "text": "Boo"}, DAY, DAY]
NOTHING_LOST = "This table was damaged, and has been repaired. No answer was lost."


def spoil(path, value):
    return f"body = json_set(CAST(body AS TEXT), '{path}', {value})"


def query(store, statement):
    with closing(sqlite3.connect(store.path)) as connection:
        return connection.execute(statement).fetchall()


def must_work(store, code):
    """It exports a record that replays, undoes, and takes the same answer again."""
    with store.reading() as db:
        record, table = exporting.record_of(db, code), db.table(code)
    assert warptable.replay(record).summary() == table.position.summary()
    host = [table.host_token]
    earlier = store.write(lambda db: undo.undo(db, code, host, table.seq))
    again = record["answers"][earlier.step]
    later = store.write(lambda db: play.answer(db, code, host, earlier.seq, again))
    assert later.step > earlier.step


@pytest.mark.parametrize("game", ["world", "rpg"])
@pytest.mark.parametrize(
    "damage",
    [
        f"UPDATE tables SET {spoil('$.state', 7)}",
        f"UPDATE tables SET {spoil('$.state', 'NULL')}",
        f"UPDATE tables SET {spoil('$.seats', 7)}",
        f"UPDATE tables SET {spoil('$.seats', 'json_array(7)')}",
        f"UPDATE tables SET {spoil('$.options.nonsense', 7)}",
        f"UPDATE tables SET {spoil('$.step', 99999)}",
        f"UPDATE tables SET {spoil('$.state_format', 1)}",
        "UPDATE tables SET body = substr(body, 1, 40)",
        "UPDATE tables SET body = CAST(x'fffe' AS TEXT)",
        f"UPDATE steps SET {spoil('$.events', 7)} WHERE number = 2",
        f"UPDATE steps SET {spoil('$.events', 7)}, {spoil('$.state', 7)} WHERE number > 2",
        "UPDATE steps SET body = 'rubbish' WHERE number = 0",
    ],
)
def test_where_the_answers_are_good_nothing_is_lost(store, game, damage):
    sitting = Sitting(store, game, answers=RACE if game == "world" else CAMPAIGN)
    with store.writing() as db:
        before = db.table(sitting.code)
    tamper(store.path, damage)
    must_work(store, sitting.code)
    after = sitting.table
    assert after.position.state == before.position.state
    assert (after.seats, after.host_token) == (before.seats, before.host_token)
    assert after.repair == NOTHING_LOST
    assert sitting.notices.count(NOTHING_LOST) == 1


@pytest.mark.parametrize("damage", ["DELETE FROM parts", "UPDATE parts SET body = x'00'"])
def test_a_lost_part_is_made_again(store, damage):
    sitting = Sitting(store, "rpg", answers=CAMPAIGN)
    before = sitting.table.position.state
    tamper(store.path, damage)
    assert (sitting.table.position.state, sitting.table.repair) == (before, NOTHING_LOST)


@pytest.mark.parametrize("number", [4, 7])
@pytest.mark.parametrize("damage", ["DELETE FROM steps", "UPDATE steps SET body = 'rubbish'"])
def test_a_lost_answer_is_found_among_the_options(store, damage, number):
    sitting = Sitting(store, answers=RACE)
    tamper(store.path, f"{damage} WHERE number = {number}")
    assert sitting.answers == RACE
    assert sitting.table.repair == NOTHING_LOST


def test_a_lost_command_is_found_in_a_backup(store):
    sitting = Sitting(store, "rpg", answers=CAMPAIGN)
    backups.make_if_due(store.path)
    tamper(store.path, "UPDATE steps SET body = 'rubbish' WHERE number = 3")
    assert sitting.answers == CAMPAIGN


@pytest.mark.parametrize(
    ("number", "kept", "words"),
    [
        (3, [0, 1, 3, 4], "has been repaired. 1 answer could not"),
        (4, [0, 1, 2], "its last good step. 2 answers could not"),
        (5, [0, 1, 2, 3], "its last good step. 1 answer could not"),
    ],
)
def test_after_a_lost_command_later_ones_stand_while_they_do_the_same(store, number, kept, words):
    sitting = Sitting(store, "rpg", answers=CAMPAIGN)
    tamper(store.path, f"UPDATE steps SET body = 'rubbish' WHERE number = {number}")
    assert sitting.answers == [CAMPAIGN[index] for index in kept]
    assert words in sitting.table.repair
    rows = query(store, "SELECT key, body FROM damaged_rows WHERE source = 'steps'")
    assert [int(key) for key, _ in rows] == [*range(number, 6)]
    assert rows[0][1] == b"rubbish"
    must_work(store, sitting.code)


def test_an_undo_onto_a_damaged_state_goes_through(store):
    sitting = Sitting(store, answers=RACE)
    table = sitting.table
    tamper(store.path, f"UPDATE steps SET {spoil('$.state', 7)} WHERE number = 6")
    store.write(lambda db: undo.undo(db, table.code, [table.host_token], table.seq))
    assert sitting.answers == RACE[:-1]
    sitting.redo(HOST)
    assert sitting.answers == RACE


def test_a_table_with_too_little_left_is_not_touched_and_a_backup_is_named(store):
    sitting = Sitting(store, answers=RACE)
    backups.make_if_due(store.path)
    tamper(store.path, "UPDATE tables SET body = 'rubbish'")
    tamper(store.path, "DELETE FROM spares")
    with pytest.raises(StoreError, match=r"cannot be opened.*the backup .*automatic"):
        assert sitting.table
    assert query(store, "SELECT count(*) FROM steps") == [(len(RACE) + 1,)]


@pytest.mark.parametrize(
    "damage",
    [
        f"UPDATE steps SET {spoil('$.state', 7)} WHERE number = 1",
        "UPDATE steps SET body = 'rubbish' WHERE number = 0",
        f"UPDATE tables SET {spoil('$.state', 7)}",
    ],
)
def test_damaged_tables_of_the_old_format_are_upgraded_all_the_same(tmp_path, damage):
    tamper(shutil.copy(RELEASED / "evening" / FILE_NAME, tmp_path), damage)
    with Store(tmp_path):
        pass
    with Store(tmp_path) as store:
        for name, stood in EVENING.items():
            if name != "lobby":
                with store.reading() as db:
                    assert keeps(db.table(stood["code"]).position.summary(), stood["summary"]), name
            if name not in ("lobby", "melee"):  # Those have no answer to undo.
                must_work(store, stood["code"])
    assert len(backups.all_backups(store.path)) == 1


def test_the_campaigns_that_the_last_release_could_not_open_are_whole(run, tmp_path):
    data = tmp_path / "data"
    shutil.copy(RELEASED / "damaged" / FILE_NAME, data)
    assert NOTHING_LOST in run("tables").output
    assert NOTHING_LOST in run("resume", DAMAGED["korean"]).output
    with Server(data) as server:
        gm, guest = (Person(server, f"/t/{DAMAGED['korean']}") for _ in range(2))
        gm.cookie = BROWSER
        assert gm.summary["figures"][0]["effects"] == ["독" * 35]
        assert gm.sees().count(NOTHING_LOST) == 2  # Above the buttons, and in the log.
        assert "has been repaired" in guest.sees()
        gm.do("repair-seen")
        assert gm.sees().count(NOTHING_LOST) == 1
    with Store(data) as store:
        for code in DAMAGED.values():
            must_work(store, code)
            with store.reading() as db:
                assert len(db.steps(code, 1, db.table(code).step)) >= 3


GOOMBA = {"do": "summon", "creature": "goomba"}
LONG_CAMPAIGN = [GOOMBA, GOOMBA, *[{"do": "remove", "who": "Goomba 2"}, GOOMBA] * 15]


def test_neighbouring_answers_are_found_in_a_backup(store):
    sitting = Sitting(store, "rpg", answers=LONG_CAMPAIGN)
    backups.make(store.path, "automatic")
    tamper(store.path, "UPDATE steps SET body = 'rubbish' WHERE number IN (1, 2)")
    assert (sitting.table.repair, sitting.answers) == (NOTHING_LOST, LONG_CAMPAIGN)


def test_an_early_answer_that_is_lost_does_not_take_the_campaign_with_it(store):
    sitting = Sitting(store, "rpg", answers=LONG_CAMPAIGN)
    with store.writing() as db:
        before = db.table(sitting.code)
    tamper(store.path, "UPDATE steps SET body = 'rubbish' WHERE number IN (1, 2)")
    assert sitting.table.position.state == before.position.state
    assert "its log has lost 2 answers" in sitting.table.repair
    assert len(backups.all_backups(store.path, "before-repair")) == 1
    sitting.undo(HOST)
    sitting.answer(HOST, DAY)
    assert sitting.answers == [None, None, *LONG_CAMPAIGN[2:-1], DAY]


def test_an_emptied_file_names_the_newest_backup(tmp_path, caplog):
    with Store(tmp_path / "My Data") as store:
        Sitting(store)
        backup = backups.make(store.path, "automatic")
    store.path.write_bytes(b"")
    with Store(store.path.parent):
        assert f'warptable --data "{backup}"' in caplog.text
