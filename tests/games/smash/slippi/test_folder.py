from tests.games.smash.slippi.replays import never_closed, replay
from warptable.games.smash.slippi.folder import SECONDS_OF_QUIET, SECONDS_TO_GIVE_UP, Folder


def orders(folder, now):
    return [reading.order for _, reading in folder.look(now)]


def test_old_replays_are_ignored_and_a_growing_one_is_tried_again(tmp_path):
    (tmp_path / "old.slp").write_bytes(replay())
    folder, path, saved = Folder(tmp_path), tmp_path / "2026-12" / "new.SLP", replay((1, 2))
    path.parent.mkdir()
    (tmp_path / "old.slp").rename(tmp_path / "renamed.slp")
    (tmp_path / "._new.slp").write_bytes(b"What macOS leaves on a share")
    for second, size in enumerate([0, 5, 400, len(saved) - 15]):
        path.write_bytes(saved[:size])
        assert orders(folder, second) == []
    path.write_bytes(saved)
    assert orders(folder, 5) == [(1, 2)]
    assert orders(folder, 6) == []


def test_one_that_stops_growing_is_noted_once_and_still_read_if_it_goes_on(tmp_path):
    folder, path = Folder(tmp_path), tmp_path / "paused.slp"
    path.write_bytes(never_closed(replay())[:400])
    looks = [orders(folder, now) for now in (0, SECONDS_OF_QUIET, SECONDS_TO_GIVE_UP, 200)]
    assert looks == [[], [], [None], []]
    path.write_bytes(replay())
    assert orders(folder, 999) == [(2, 1)]


def test_a_finished_match_that_is_never_closed_is_read_and_closing_it_adds_nothing(tmp_path):
    folder, path = Folder(tmp_path), tmp_path / "open.slp"
    path.write_bytes(never_closed(replay()))
    assert [orders(folder, now) for now in (0, SECONDS_OF_QUIET)] == [[], [(2, 1)]]
    path.write_bytes(replay())
    assert orders(folder, 10) == []


def test_a_share_that_drops_out_loses_no_new_replay_and_repeats_no_old_one(tmp_path):
    (share := tmp_path / "share").mkdir()
    (share / "old.slp").write_bytes(replay())
    folder = Folder(share)
    (share / "new.slp").write_bytes(never_closed(replay((1, 2))))
    assert orders(folder, 0) == []
    share.rename(tmp_path / "away")
    assert (orders(folder, 1), folder.is_there) == ([], False)
    (tmp_path / "away").rename(share)
    assert (orders(folder, 2), orders(folder, 9), folder.is_there) == ([], [(1, 2)], True)
