"""The files in released/ were saved by the first release. They never change, and always open."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import warptable
from tests.serving import Server
from tests.web.visiting import Person
from warptable.kit.files import read_data
from warptable.tables.store import FILE_NAME

RELEASED = Path(__file__).parent / "released"
SUMMARIES = json.loads((RELEASED / "summaries.json").read_text("utf-8"))
BROWSER = "released-" + "0" * 23


def keeps(now, then):
    """Later releases may add fields."""
    if isinstance(then, dict):
        return all(name in now and keeps(now[name], value) for name, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(keeps, now, then))
    return now == then


@pytest.mark.parametrize("name", SUMMARIES["records"])
def test_a_record_or_a_campaign_replays_to_where_it_stood(name):
    summary = warptable.replay(read_data((RELEASED / name).read_bytes())).summary()
    assert keeps(summary, SUMMARIES["records"][name])


def test_the_character_the_pack_and_the_board_open(run):
    sheet = json.loads(run("rpg", "sheet", RELEASED / "character.toml", "--json").stdout)
    assert list(sheet["stats"].values()) == [4, 5, 2, 4, 2, 4]
    assert (sheet["hp"], sheet["fp"]) == (7, 10)
    assert "1 race, 1 ability and 1 item" in run("rpg", "check", RELEASED / "pack.toml").output
    assert (
        "Board: My board"
        in run("play", "kong", "A", "B", "--board", RELEASED / "board.toml").output
    )


def test_the_database_opens_whole_and_can_be_played_on(tmp_path):
    shutil.copy(RELEASED / FILE_NAME, tmp_path)
    with Server(tmp_path) as server:
        host = Person(server)
        host.cookie = BROWSER
        for code, summary in SUMMARIES["tables"].items():
            host.page = f"/t/{code}"
            assert keeps(host.summary, summary)
            assert code in host.request("GET", "/").text
            assert 'data-region="log"' in host.sees()
            assert host.do("undo", seq=summary["seq"]).status_code == 200
        shelf = host.request("GET", "/w/rpg").text
        assert ("Zoë" in shelf, "Toad Town" in shelf) == (True, True)
        assert "Fridays" in host.request("GET", "/new/smash").text


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("world.json", "replay"),
        ("campaign.json", "replay"),
        ("character.toml", "rpg sheet"),
        ("pack.toml", "rpg check"),
        ("board.toml", "play kong A B --board"),
    ],
)
def test_a_file_from_a_newer_format_is_refused(run, tmp_path, name, command):
    newer = tmp_path / "newer.json"
    newer.write_text(
        json.dumps(read_data((RELEASED / name).read_bytes()) | {"format": 99, "more": 1})
    )
    assert "Update Warptable" in run(*command.split(), newer).stderr


def test_a_database_from_a_newer_format_is_refused_and_left_untouched(run, tmp_path):
    path = Path(shutil.copy(RELEASED / FILE_NAME, tmp_path))
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    assert "Update Warptable" in run("tables", "--data", tmp_path).stderr
    assert path.read_bytes() == before
