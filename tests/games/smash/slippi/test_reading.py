import json

import pytest

from tests.games.smash.slippi.replays import FOX, PUBLIC, SHEIK, replay
from warptable.games.smash.slippi import reading
from warptable.games.smash.slippi.folder import SECONDS_TO_GIVE_UP, Folder

EXPECTED = json.loads((PUBLIC / "expected.json").read_text()) if PUBLIC.is_dir() else []


def read(run, path, saved=None):
    if saved is not None:
        path.write_bytes(saved)
    return json.loads(run("slippi", "read", path, "--json").output)


def test_a_replay_gives_the_ports_from_first_to_last(run, tmp_path):
    found = read(run, tmp_path / "a.slp", replay((4, 1, 2), (FOX, SHEIK, FOX, FOX)))
    assert (found["order"], found["characters"]) == (
        [4, 1, 2],
        {"1": "Fox", "2": "Sheik", "4": "Fox"},
    )


@pytest.mark.parametrize(
    ("saved", "reason"),
    [
        (replay(method=7, quitter=1), "quit"),
        (replay(teams=True), "teams"),
        (replay(version=12), "too old"),
        (replay(method=0), "did not end"),
        (replay()[:300], "cannot be read"),
        (b"", "cannot be read"),
        (b"Not a replay at all", "cannot be read"),
    ],
    ids=range(7),
)
def test_what_is_passed_over_says_why(run, tmp_path, saved, reason):
    found = read(run, tmp_path / "a.slp", saved)
    assert found["order"] is None
    assert reason in found["reason"]


@pytest.mark.skipif(not EXPECTED, reason="The public replays are not beside the project.")
def test_each_public_replay_gets_its_right_outcome(run):
    for expected in EXPECTED:
        found = read(run, PUBLIC / expected["file"])
        order = None if expected["is_teams"] else expected["finishing_order_ports"]
        assert (found["order"], found["characters"]) == (order, expected["characters"])
        assert bool(found["reason"]) == (order is None)


@pytest.mark.parametrize("command", ["read", "watch"])
def test_without_the_extra_it_says_how_to_install_it(run, monkeypatch, command):
    monkeypatch.setattr(reading, "find_spec", lambda name: None)
    assert 'pip install ".[slippi]"' in run("slippi", command, "anything").stderr


def test_old_replays_are_ignored_and_a_growing_one_is_tried_again(tmp_path):
    (tmp_path / "old.slp").write_bytes(replay())
    folder, path, saved = Folder(tmp_path), tmp_path / "2026-12" / "new.SLP", replay((1, 2))
    path.parent.mkdir()
    (tmp_path / "old.slp").rename(tmp_path / "renamed.slp")
    for second, size in enumerate([0, 5, 400, len(saved) - 3]):
        path.write_bytes(saved[:size])
        assert list(folder.look([tmp_path], second)) == []
    path.write_bytes(saved)
    assert [found.order for _, found in folder.look([path], 5)] == [(1, 2)]
    assert list(folder.look([tmp_path], 6)) == []


def test_one_that_stops_growing_is_noted_once_and_still_read_if_it_goes_on(tmp_path):
    folder, path = Folder(tmp_path), tmp_path / "paused.slp"
    path.write_bytes(replay()[:400])
    looks = [list(folder.look([path], n * SECONDS_TO_GIVE_UP)) for n in range(3)]
    assert [len(found) for found in looks] == [0, 1, 0]
    path.write_bytes(replay())
    assert next(folder.look([path], 999))[1].order == (2, 1)
