import json
from hashlib import sha256

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.games.smash.slippi.replays import (
    FOX,
    PUBLIC,
    SHEIK,
    TIME_MATCH,
    frame,
    never_closed,
    replay,
)
from warptable.games.smash.slippi import replay_file
from warptable.games.smash.slippi.reading import Reading, read_replay
from warptable.games.smash.slippi.replay_file import FIRST_EVENT, OPENING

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
        (never_closed(replay())[:-1], "cannot be read"),
        (b"", "cannot be read"),
        (b"Not a replay at all", "cannot be read"),
    ],
    ids=range(8),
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
        assert not found["ties"]
        if expected["end_method"]:
            saved = (PUBLIC / expected["file"]).read_bytes()
            assert read_replay(never_closed(saved)) == read_replay(saved)


ALIVE = frame(1, (1, 0), (1, 0), (1, 0))
TIME = {"method": 1}


@pytest.mark.parametrize(
    ("match", "places"),
    [
        pytest.param({"places": [0, 0, 255, 255]}, [(1, 2)], id="the same placement"),
        pytest.param(
            {"order": (1, 2, 3, 4), "places": [1, 3, 1, 0]}, [(4,), (1, 3), (2,)], id="lower down"
        ),
        pytest.param({"frames": [frame(9, (0, 0), (0, 0))]}, [(1, 2)], id="both out at once"),
        pytest.param(
            {"frames": [frame(8, (0, 0), (1, 0)), frame(9, (0, 0), (0, 0))]},
            [(2,), (1,)],
            id="a frame apart",
        ),
        pytest.param(
            {
                "order": (3, 2, 1),
                "frames": [
                    ALIVE,
                    frame(2, (0, 0), (1, 0), (1, 0)),
                    frame(3, (0, 0), (0, 0), (0, 0)),
                ],
            },
            [(2, 3), (1,)],
            id="the last two of three",
        ),
        pytest.param(
            {"frames": [frame(9, (0, 0), (0, 0)), frame(9, (0, 0), (1, 0))]},
            [(2,), (1,)],
            id="rolled back",
        ),
        pytest.param(TIME | {"frames": [frame(9, (2, 150), (1, 0))]}, [(1,), (2,)], id="stocks"),
        pytest.param(TIME | {"frames": [frame(9, (2, 40), (2, 41))]}, [(1,), (2,)], id="percent"),
        pytest.param(TIME | {"frames": [frame(9, (2, 40.9), (2, 40.1))]}, [(1, 2)], id="as shown"),
        pytest.param(
            TIME | {"frames": [frame(9, (2, 10), (2, 20)), frame(9, (2, 99), is_nana=True)]},
            [(1,), (2,)],
            id="not Nana's",
        ),
        pytest.param(
            TIME | {"rules": TIME_MATCH, "frames": [frame(9, (0, 0), (0, 99))]},
            [(2,), (1,)],
            id="a match for points",
        ),
        pytest.param(
            TIME | {"order": (1, 3, 2), "frames": [frame(9, (1, 0), (2, 0), (1, 90))]},
            [(2,), (1,), (3,)],
            id="three by stocks",
        ),
    ],
)
def test_places_and_ties_follow_the_last_frames(match, places):
    assert read_replay(replay(**match)).places == places


def test_a_tie_is_shown_as_one(run, tmp_path):
    (path := tmp_path / "a.slp").write_bytes(replay((1, 2, 3), places=[1, 1, 0, 255]))
    assert run("slippi", "read", path).output.splitlines() == [
        "1. Port 3, Dr. Mario",
        "2. Port 1, Dr. Mario, tied",
        "2. Port 2, Dr. Mario, tied",
        "It is a tie, so someone must confirm it.",
    ]


def test_a_match_has_the_id_that_tables_remember_whether_or_not_its_file_was_closed():
    saved = replay()
    remembered = sha256(saved[: saved.index(b"U\x08metadata")]).hexdigest()[:32]
    with_no_length = OPENING + bytes(4) + saved[FIRST_EVENT:]
    for copy in (saved, saved[:-3], never_closed(saved), with_no_length):
        assert (read_replay(copy).id, read_replay(copy).order) == (remembered, (2, 1))


def test_a_file_of_too_many_events_is_given_up_on(monkeypatch):
    monkeypatch.setattr(replay_file, "MOST_EVENTS", 5)
    assert "cannot be read" in read_replay(replay(frames=[ALIVE] * 2)).reason


WHOLE = replay((1, 2, 3), method=1, frames=[ALIVE])
SPOTS = st.integers(0, 40) | st.integers(len(WHOLE) - 280, len(WHOLE)) | st.integers(0, len(WHOLE))
DAMAGE = st.tuples(SPOTS, st.integers(0, 4) | st.just(9999), st.binary(max_size=4))


@settings(max_examples=300)
@given(st.sampled_from([WHOLE, never_closed(WHOLE)]), st.lists(DAMAGE, min_size=1, max_size=4))
def test_any_damage_gives_an_order_or_a_reason_that_a_table_takes(saved, damage):
    for at, lost, junk in damage:
        saved = saved[:at] + junk + saved[at + lost :]
    reading = read_replay(saved)
    assert bool(reading.order) != bool(reading.reason)
    assert msgspec.json.decode(msgspec.json.encode(reading), type=Reading) == reading
