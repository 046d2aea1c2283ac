import json
import re

import pytest


@pytest.fixture
def code(run):
    output = run("play", "world", "Zoë", "Bob", "--dice", "real", typing=["5"]).output
    return re.search(r"table (\w+)", output)[1]


def test_tables_are_listed_with_their_host_links(run, code):
    listed = run("tables", "--url", "http://games.test/").output
    assert "Zoë and Bob" in listed
    assert re.search(rf"http://games\.test/t/{code}/key#[\w-]{{32}}", listed)


def test_an_export_is_a_record_and_never_overwrites_a_file(run, code, tmp_path):
    assert json.loads(run("tables", "export", code.lower()).stdout)["answers"] == [5]
    assert run("tables", "export", code, tmp_path / "race.json").exit_code == 0
    assert run("replay", tmp_path / "race.json").exit_code == 0
    assert "file exists" in run("tables", "export", code, tmp_path / "race.json").stderr


def test_deleting_asks_first(run, code):
    run("tables", "delete", code, typing=["n"])
    assert f"/t/{code}" in run("tables").output
    run("tables", "delete", code, typing=["y"])
    assert f"/t/{code}" not in run("tables").output


def test_a_deleted_table_is_listed_and_can_be_restored(run, code):
    before = run("tables").output
    run("tables", "delete", code, "--yes")
    assert f"{code}  The World Race: Zoë and Bob (kept until" in run("tables").output
    assert "no table" in run("resume", code).stderr
    assert run("tables", "restore", code.lower()).exit_code == 0
    assert run("tables").output == before
    assert "deleted in the last 30 days" in run("tables", "restore", code).stderr


def test_a_mistyped_data_folder_is_named_and_not_created(run, tmp_path):
    assert "no folder" in run("--data", tmp_path / "typo", "tables").stderr
    assert not (tmp_path / "typo").exists()
