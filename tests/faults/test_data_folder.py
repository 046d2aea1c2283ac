"""The file goes missing, the program is told to stop, and backups and deleted tables are kept."""

import os
import shutil
import signal
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path

import pytest

from tests.serving import WARPTABLE, Server
from tests.tables.sitting import HOST, Sitting
from tests.tables.test_store import tamper
from tests.web.visiting import Person
from warptable.tables import backups, hosting
from warptable.tables.errors import StoreError
from warptable.tables.store import FILE_NAME, Store
from warptable.tables.transfers import exporting

RELEASED = Path(__file__).parents[1] / "released" / FILE_NAME
DAY = 24 * 3600


def answers_in(folder):
    with Store(folder) as store, store.reading() as db:
        return {code: exporting.record_of(db, code)["answers"] for code in db.codes()}


def answers_in_the_one_file(data, elsewhere):
    elsewhere.mkdir()
    shutil.copy(data / FILE_NAME, elsewhere)
    return list(answers_in(elsewhere).values())


@pytest.mark.parametrize(
    "lose",
    [
        lambda path: shutil.rmtree(path.parent),
        lambda path: path.parent.rename(path.parent.with_name("moved")),
        lambda path: path.unlink(),
        lambda path: path.rename(path.with_name("moved")),
        lambda path: Path(f"{path}-wal").unlink(),
    ],
)
def test_a_file_that_goes_missing_is_put_back_before_the_next_answer(store, lose):
    sitting = Sitting(store, answers=[5])
    lose(store.path)
    sitting.answer(HOST, 2)
    assert answers_in(store.path.parent) == {sitting.code: [5, 2]}


def test_a_file_that_goes_missing_during_an_answer_is_put_back_with_it(store):
    sitting = Sitting(store, answers=[5])
    with store.writing() as db:
        hosting.rename(db, sitting.code, db.tokens(HOST, sitting.code), "Friday")
        shutil.rmtree(store.path.parent)
    with Store(store.path.parent) as other, other.reading() as db:
        assert db.table(sitting.code).title == "Friday"


def test_a_replaced_file_ends_up_with_the_tables_of_both(store, tmp_path):
    ours = Sitting(store, answers=[5])
    store.back_up(tmp_path / "copy")
    with Store(tmp_path / "copy") as copy:
        theirs = Sitting(copy, answers=[3])
    ours.answer(HOST, 2)
    (tmp_path / "copy" / FILE_NAME).replace(store.path)
    ours.answer(HOST, 1)
    assert answers_in(store.path.parent) == {ours.code: [5, 2, 1], theirs.code: [3]}
    (replacement,) = backups.all_backups(store.path, "before-rescue")
    assert answers_in(replacement.parent) == {ours.code: [5], theirs.code: [3]}


def test_two_programs_whose_folder_is_deleted_go_on_sharing_one_file(store):
    with Store(store.path.parent) as other:
        first, second = Sitting(store), Sitting(other)
        shutil.rmtree(store.path.parent)
        for sitting, die in ((first, 5), (second, 4), (first, 2)):
            sitting.answer(HOST, die)
    assert answers_in(store.path.parent) == {first.code: [5, 2], second.code: [4]}


def test_answers_are_refused_while_the_file_cannot_be_put_back(store):
    sitting = Sitting(store, answers=[5])
    store.path.unlink()
    store.path.write_text("my shopping list, which is long enough to be read")
    with pytest.raises(StoreError, match="is damaged"):
        sitting.answer(HOST, 2)
    store.path.unlink()
    assert sitting.answers == [5]


def test_the_server_does_not_say_that_tables_are_saved_when_they_are_not(tmp_path):
    with Server(tmp_path / "outer" / "data") as server:
        host = Person(server).host("Ann", "Bob")
        with server.frozen():
            shutil.rmtree(tmp_path / "outer")
            (tmp_path / "outer").touch()
        assert host.do("answer", seq=0, answer="5").status_code == 503
        assert server.interrupt() == 1
        assert "not saved" in server.output
        assert "Every table is saved" not in server.output


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGHUP])
def test_a_stopped_server_leaves_everything_in_the_one_file(store, tmp_path, how):
    with Server(store.path.parent) as server:
        Person(server).host("Ann", "Bob").answer(5)
        assert server.stop_by(how) == 0
        assert "Every table is saved" in server.output
    assert answers_in_the_one_file(store.path.parent, tmp_path / "copy") == [[5]]


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGHUP])
def test_a_stopped_terminal_leaves_everything_in_the_one_file(tmp_path, how):
    command = [*WARPTABLE, "play", "world", "Ann", "Bob", "--dice", "real", "--data", tmp_path]
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as terminal:
        print(5, file=terminal.stdin, flush=True)
        assert any("Bob:" in line for line in terminal.stdout)
        terminal.send_signal(how)
        assert "Saved. To go on" in terminal.stdout.read()
    assert answers_in_the_one_file(tmp_path, tmp_path / "copy") == [[5]]


def test_commits_reach_the_disk_on_macos_too(store):
    assert store._writer.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_an_old_database_is_backed_up_once_before_it_is_migrated(tmp_path):
    shutil.copy(RELEASED, tmp_path)
    assert answers_in(tmp_path) == answers_in(tmp_path)
    (backup,) = backups.all_backups(tmp_path / FILE_NAME)
    assert dump(backup) == dump(shutil.copy(RELEASED, tmp_path / "released"))


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return [*connection.iterdump(), *connection.execute("PRAGMA user_version")]


def test_without_that_backup_nothing_is_migrated(tmp_path):
    before = dump(shutil.copy(RELEASED, tmp_path))
    (tmp_path / "backups").touch()
    with pytest.raises(StoreError, match="no backup could be made"):
        Store(tmp_path)
    assert dump(tmp_path / FILE_NAME) == before


def test_the_latest_backups_are_kept_with_a_few_days_and_any_that_was_used(store, monkeypatch):
    Sitting(store)
    for hours in (0, 24, 48, 72, 74, 96, 120, 122, 124, 126, 126.5):
        now = 20_000 * DAY + hours * 3600
        monkeypatch.setattr(time, "time", lambda now=now: now)
        backups.make_if_due(store.path)
        newest = backups.all_backups(store.path)[0]
        os.utime(newest, (now, min(newest.stat().st_mtime, now)))
        if hours == 0:
            assert answers_in(newest.parent)
            os.utime(newest, (now, now))
    kept = [each.parent.name[8:13] for each in backups.all_backups(store.path)]
    assert kept == ["09T06", "09T04", "09T02", "08T00", "07T02", "06T00", "04T00"]


def test_play_makes_a_backup_and_a_damaged_database_names_it(run, tmp_path):
    run("play", "world", "Ann", "Bob")
    run("resume")
    (backup,) = backups.all_backups(tmp_path / "data" / FILE_NAME)
    (tmp_path / "data" / FILE_NAME).write_text("my shopping list, which is long enough to be read")
    assert f"warptable --data {backup.parent}" in run("tables").stderr
    assert "Ann and Bob" in run("tables", "--data", backup.parent).output


def test_only_its_host_can_bring_a_deleted_table_back_and_seats_work_again(server):
    host = Person(server).host("Ann", "Bob")
    bob = Person(server, host.page)
    host.do("hand-over", name="Bob", to="free")
    bob.do("claim", name="Bob")
    host.answer(5)
    host.do("delete")
    for path in ("", "/tv", "/key", "/record"):
        assert host.request("GET", host.page + path).status_code == 404
    assert host.request("GET", f"/api/tables/{host.code}").status_code == 404
    assert host.do("rename", title="Gone").status_code == 404
    afar = {"X-Forwarded-For": "203.0.113.9"}
    assert host.code not in bob.request("GET", "/", headers=afar).text
    assert bob.request("POST", f"{host.page}/restore", headers=afar).status_code == 404

    assert f'action="{host.page}/restore"' in host.request("GET", "/").text
    assert host.request("POST", f"{host.page}/restore").json() == {"go": host.page}
    bob.answer(2)


@pytest.mark.parametrize(("days", "is_kept"), [(29.9, True), (30.1, False)])
def test_a_deleted_table_is_purged_after_thirty_days(store, days, is_kept):
    sitting = Sitting(store, answers=[5])
    sitting.do(HOST, hosting.delete)
    tamper(store.path, f"UPDATE deleted SET at = at - {days * DAY}")
    with Store(store.path.parent) as later, later.reading() as db:
        assert (sitting.code in db.deleted()) == is_kept
    assert any(sitting.code in str(line) for line in dump(store.path)) == is_kept
