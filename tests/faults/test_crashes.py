"""The server is killed, the disk fills, and others use the store."""

import json
import resource
import sqlite3
import subprocess
import threading
from contextlib import closing, suppress
from random import Random

import httpx
import pytest

import warptable
from tests.serving import WARPTABLE, Server
from tests.tables.sitting import HOST, Sitting
from tests.web.visiting import Person, open_table
from warptable.tables.errors import StoreError
from warptable.tables.store import FILE_NAME, Store
from warptable.tables.transfers.exporting import export

KILLS = 3  # `make soak` makes a thousand.
FOR_EVER = {"result": "died", "one_ups": 1}


class Player(threading.Thread):
    """Answers as fast as it can until the server goes, and remembers what was acknowledged."""

    def __init__(self, server, path, headers, enough):
        super().__init__()
        self.client = httpx.Client(base_url=server.url, headers=headers, trust_env=False)
        self.path, self.enough, self.has_played = path, enough, threading.Event()
        self.summary = self.client.get(path).json()

    def run(self):
        with closing(self.client), suppress(httpx.TransportError):
            for number in range(5000):
                answer = FOR_EVER if self.summary["prompt"]["topic"] == "level" else 1
                sent = {"seq": self.summary["seq"], "answer": answer}
                self.summary = (
                    self.client.post(f"{self.path}/answers", json=sent).raise_for_status().json()
                )
                if number >= self.enough:
                    self.has_played.set()


def endless_race(server):
    with httpx.Client(base_url=server.url, trust_env=False) as client:
        return open_table(client, dice="real", answers=[5, 2])


def test_every_acknowledged_answer_is_there_after_each_of_many_kills(tmp_path):
    random = Random(0)
    with Server(tmp_path) as server:
        tables, acknowledged = [endless_race(server) for _ in range(3)], [2] * 3
        for _ in range(KILLS):
            players = [Player(server, *table, random.randrange(15)) for table in tables]
            # One more may have been saved whose reply was never sent.
            assert all(
                0 <= p.summary["seq"] - seq <= 1
                for p, seq in zip(players, acknowledged, strict=True)
            )
            for player in players:
                player.start()
            assert all(player.has_played.wait(60) for player in players)
            server.kill()
            for player in players:
                player.join()
            acknowledged = [player.summary["seq"] for player in players]
            server.start()
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        assert db.execute("PRAGMA integrity_check").fetchone() == ("ok",)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Only Linux limits another process.")
def test_a_write_that_fails_is_refused_and_leaves_the_table_as_it_was(tmp_path):
    with Server(tmp_path) as server:
        host = Person(server).host("Ann", "Bob")
        host.answer(5)
        before, unlimited = host.summary, resource.prlimit(server.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (0, unlimited[1]))
        refused = host.do("answer", seq=1, answer=2)
        assert (refused.status_code, host.summary) == (503, before)
        assert "could not be saved, so nothing changed" in refused.json()["detail"]
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, unlimited)
        host.answer(2)
        assert host.summary["prompt"]["topic"] == "move"


def test_a_full_disk_is_named(store):
    sitting = Sitting(store, answers=[5, 2])
    with store.writing() as db:
        db.execute("PRAGMA max_page_count = 1")
    with pytest.raises(StoreError, match="disk is full"):
        sitting.answer(HOST, *[1, FOR_EVER] * 200)
    assert 2 <= sitting.table.step == len(sitting.answers) < 400


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE tables SET body = 'junk' WHERE code = ?",
        "UPDATE tables SET body = CAST(replace(body, 'rpg', 'chess') AS BLOB) WHERE code = ?",
        "UPDATE steps SET body = x'00ff' WHERE code = ?",
        "UPDATE parts SET body = x'00ff' WHERE code = ?",
        "DELETE FROM parts WHERE code = ?",
    ],
)
def test_a_damaged_table_says_so_and_takes_nothing_else_down(server, run, damage):
    person = Person(server)
    broken, sound = person.host("Kip", game="rpg", adventure="true").code, person.host("Ann", "Bob")
    with closing(sqlite3.connect(server.data / FILE_NAME)) as db, db:
        db.execute(damage, [broken])
    assert "This table was damaged" in person.request("GET", f"/t/{broken}").text
    assert "Ann and Bob" in person.request("GET", "/").text
    sound.answer(5)
    assert broken in run("tables", "--data", server.data).output


def test_a_terminal_and_a_backup_share_the_store_with_a_busy_server(tmp_path):
    with Server(tmp_path / "data") as server:
        player = Player(server, *endless_race(server), enough=5)
        player.start()
        assert player.has_played.wait(60)
        flags, typed = ["--data", server.data], "5\n2\n" + "1\nd 1\n" * 20
        terminal = [*WARPTABLE, "play", "world", "Cy", "Di", "--dice", "real", *flags]
        assert (
            b"Saved." in subprocess.run(terminal, input=typed.encode(), capture_output=True).stdout
        )
        subprocess.run(
            [*WARPTABLE, "backup", tmp_path / "copy", *flags], check=True, capture_output=True
        )
        assert player.is_alive()
    player.join()
    with Store(tmp_path / "copy") as copy, copy.reading() as db:
        tables = [db.table(code) for code in db.codes()]
        assert {table.step for table in tables if table.names == ("Cy", "Di")} == {42}
        for table in tables:
            assert (
                warptable.replay(json.loads(export(db, table.code, "record").saved)).summary()
                == table.position.summary()
            )


def test_a_backup_never_writes_over_saved_tables(run, tmp_path):
    assert "Copied" in run("backup", tmp_path / "copy").output
    assert "already" in run("backup", tmp_path / "copy").stderr
