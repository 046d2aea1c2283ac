"""Each limit in docs/limits.md holds, and its refusal names it."""

import json
import tracemalloc

import anyio
import pytest
from litestar.exceptions import ServiceUnavailableException

import warptable
from tests.games.smash.slippi.replays import replay
from tests.games.smash.slippi.test_at_the_table import drop, melee
from warptable.kit.files import LARGEST_FILE, MEBIBYTE, FileError, read_data
from warptable.kit.registry import find_plugin
from warptable.tables import presets
from warptable.tables.errors import TableError
from warptable.tables.user_files import StoredUserFiles
from warptable.web import workers


def record(game, players=("A", "B"), **more):
    return json.dumps({"game": game, "players": players, **more})


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"[" * 1_000_000, "nested too deeply"),
        (b" " * (LARGEST_FILE + 1), "larger than 8 MiB"),
        (record("world", answers=[1] * 50_001), "more than 50,000"),
        (record("world", ["A"] * 500_000), "called"),
        (record("kong", options={"board": {"girders": [{}] * 99_999}}), "the most is 10"),
    ],
    ids=range(5),
)
def test_a_record(client, body, cause):
    assert cause in client.post("/api/tables", content=body).json()["detail"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a." * 5000 + "a = 1", "32 dots at most"),
        ("x = {" + "\"a\" . 'b'." * 3000 + "a = 1}", "32 dots at most"),
        ("a = " + "[" * 100_000, "nested too deeply"),
        ('name = "' + '\\"' * 300_000 + "\n", "not valid TOML"),
    ],
    ids=range(4),
)
def test_toml_is_refused_in_little_memory(text, cause):
    read_data(b"a = 1")  # The first file read loads chardet, whatever is in it.
    tracemalloc.start()
    try:
        with pytest.raises(FileError, match=cause):
            read_data(text.encode())
        assert tracemalloc.get_traced_memory()[1] < 16 * MEBIBYTE
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("most", "command"),
    [
        (150, lambda n: {"do": "summon", "creature": "goomba"}),
        (500, lambda n: {"do": "note", "text": f"Note {n}"}),
        (100, lambda n: {"do": "save-encounter", "name": f"Fight {n}"}),
        (20, lambda n: {"do": "add-pack", "pack": {"name": f"Pack {n}"}}),
    ],
    ids=["figures", "notes", "encounters", "packs"],
)
def test_a_campaign(most, command):
    match = warptable.start("rpg", ["Ann"])
    for number in range(most):
        match.answer(command(number))
    with pytest.raises(warptable.AnswerError, match=f" {most} "):
        match.answer(command(most))


def test_presets_and_a_browsers_shelf(store):
    with store.writing() as db:
        shelf = StoredUserFiles(db, "browser", "rpg")
        for most, save in (
            (50, lambda name: presets.save(db, find_plugin("world"), "browser", name, {})),
            (200, lambda name: shelf.put("character", name, b"")),
        ):
            for number in [*range(most), 0]:  # One that is there already can be saved again.
                save(f"n{number}")
            with pytest.raises(TableError, match=f" {most} "):
                save("one more")


def test_replays(server):
    host = melee(server)
    assert drop(host, bytes(33 * MEBIBYTE)) == 413
    too_many = [("replay", (f"{number}.slp", replay())) for number in range(51)]
    assert "more than 50" in host.request("POST", f"{host.page}/replay", files=too_many).text
    said = [drop(host, replay(method=1, seed=seed)) for seed in range(51)]
    assert ["50 are waiting" in each for each in said] == [False] * 50 + [True]


def test_the_labs_queue(monkeypatch):
    async def for_ever(job, limiter):
        async with limiter:
            await anyio.sleep_forever()

    async def crowd():
        lab = workers.Lab()
        async with anyio.create_task_group() as jobs:
            for _ in range(1 + 12):
                jobs.start_soon(lab.run, int)
                await anyio.wait_all_tasks_blocked()
            with anyio.fail_after(30), pytest.raises(ServiceUnavailableException, match="busy"):
                await lab.run(int)
            jobs.cancel_scope.cancel()

    monkeypatch.setattr(workers, "in_a_worker", for_ever)
    anyio.run(crowd)
