"""A large state is stored in parts, at any depth, and comes back as it was."""

import json
import sqlite3
import zlib
from contextlib import closing
from types import SimpleNamespace

import msgspec
import pytest
from msgspec import Raw, Struct
from msgspec.structs import replace

from warptable.tables import read_back, schema
from warptable.tables.errors import UnsavableError
from warptable.tables.state_chunks import damaged_parts, join_state, split_state

WALLS = tuple(range(10_000))


@pytest.fixture
def execute():
    with closing(sqlite3.connect(":memory:")) as connection:
        schema.migrate(connection)
        yield connection.execute


def split(execute, stage):
    return split_state(execute, "CODE", Raw(msgspec.json.encode({"stage": stage})))


def stored(execute):
    return execute("SELECT sum(length(body)) FROM parts").fetchone()[0]


def test_a_move_does_not_store_the_walls_again(execute):
    split(execute, {"grid": {"walls": WALLS, "seen": 1}, "at": 1})
    before = stored(execute)
    row = split(execute, {"grid": {"walls": WALLS, "seen": 2}, "at": 2})
    assert stored(execute) - before + len(row) < 300 < before


@pytest.mark.parametrize(
    "stage",
    [
        {"z": WALLS, "y": 1, "x": {"b": WALLS, "a": None}, "w": "[" * 300},
        {str(number): "x" * 300 for number in range(100, 0, -1)},
        [WALLS, {}],
        json.loads('{"in":' * 200 + json.dumps(WALLS) + "}" * 200),
    ],
    ids=["nested", "many keys", "a list", "deep"],
)
def test_a_field_comes_back_in_its_own_order_from_a_few_parts(execute, stage):
    joined = join_state(execute, "CODE", split(execute, stage))
    assert bytes(joined) == msgspec.json.encode({"stage": stage})
    assert execute("SELECT count(*) FROM parts").fetchone()[0] < 6


def test_a_state_that_was_split_only_at_the_top_still_opens(execute):
    execute("INSERT INTO parts VALUES ('CODE', 'abc', ?)", [zlib.compress(b'[{},{"a":"b"}]')])
    joined = join_state(execute, "CODE", Raw(b'[{"day":1},{"notes":"abc"}]'))
    assert bytes(joined) == b'{"day":1,"notes":[{},{"a":"b"}]}'


@pytest.mark.parametrize("row", [1, 2, 3])
def test_damage_at_any_depth_is_found_and_splitting_again_mends_it(execute, row):
    stage = {"grid": {"walls": WALLS}}
    saved = split(execute, stage)
    execute("UPDATE parts SET body = x'00' WHERE rowid = ?", [row])
    with pytest.raises(msgspec.DecodeError, match="missing or damaged"):
        join_state(execute, "CODE", saved)
    ((key, _),) = damaged_parts(execute, "CODE")
    execute("DELETE FROM parts WHERE hash = ?", [key])
    split(execute, stage)
    assert bytes(join_state(execute, "CODE", saved)) == msgspec.json.encode({"stage": stage})


class Grid(Struct, frozen=True):
    walls: tuple[int, ...] = WALLS
    seen: int = 0


class Stage(Struct, frozen=True):
    grid: Grid | None = Grid()


class State(Struct, frozen=True):
    stage: Stage = Stage()


def read_back_with(**changes):
    def position(state):
        return SimpleNamespace(state=state, prompt=None, save=lambda: msgspec.json.encode(state))

    after = State(Stage(replace(Grid(), **changes)))
    return read_back.encoded_state(position(after), position(State()))


def test_only_what_changed_within_a_field_is_read_back(monkeypatch):
    checked, round_trip = [], read_back._round_trip
    monkeypatch.setattr(read_back, "_round_trip", lambda *a: checked.append(a[2]) or round_trip(*a))
    read_back_with(seen=1)
    assert checked == ["stage, grid, seen", "next prompt"]
    with pytest.raises(UnsavableError, match="In the stage, grid, seen: Expected `int`"):
        read_back_with(seen="all")
