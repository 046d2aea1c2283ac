"""A bundle carries a whole table, however it was zipped, and a bad one is refused unopened."""

import json
import re
import struct
import tracemalloc
from random import Random
from zipfile import ZIP_BZIP2, ZIP_STORED

import pytest

import warptable
from tests.transfers.zipping import RECORD, SEATS, SETTING, parts, unzipped, zipped
from warptable import WarptableError
from warptable.engine.records import Record
from warptable.kit.files import MEBIBYTE, record_text
from warptable.tables import hosting, play, roster, seats
from warptable.tables.line_up import Player
from warptable.tables.transfers import archive, bundle, exporting
from warptable.tables.transfers.bundle import read_bundle


@pytest.fixture
def climb(store):
    """A named table with real dice, a bot, a phone that a bot minds, and a latecomer."""
    with store.writing() as db:
        table = hosting.open_lobby(db, "kong", [Player("", "greedy")], {"hand": 0}, "real")
        code, host = table.code, [table.host_token]
        roster.join(db, code, "phone", "Zoë", "teal")
        hosting.start(db, code, host)
        seats.let_a_bot_mind(db, code, host, "Zoë")
        for roll in (6, 1):
            play.answer(db, code, host, db.table(code).seq, roll)
        roster.set_door(db, code, host, is_open=True)
        roster.join(db, code, "late phone", "かぎ", "pink")
        return hosting.rename(db, code, host, "Friday <night>")


def imported(run, store, file, *flags):
    result = run("tables", "import", file, *flags)
    code, token = re.fullmatch(r"http.*/t/(\w+)/key#(.*)", result.stdout.splitlines()[-1]).groups()
    with store.reading() as db:
        table = db.table(code)
    assert table.host_token == token
    return table


def test_a_table_comes_back_with_its_name_dice_and_seats(run, store, climb, tmp_path):
    run("tables", "export", climb.code, tmp_path / "ours.WARPTABLE")
    copy = imported(run, store, tmp_path / "ours.WARPTABLE")
    assert (copy.title, copy.dice, copy.latecomers) == ("Friday <night>", "real", 1)
    assert [(s.name, s.colour, s.holder, s.bot, s.token) for s in copy.seats] == [
        ("Greedy Bot", "red", "bot", "greedy", None),
        ("Zoë", "teal", "host", None, None),
        ("かぎ", "pink", "host", None, None),
    ]
    assert copy.position.summary() == climb.position.summary()
    assert not {copy.code, copy.seed, copy.host_token} & {climb.code, climb.seed, climb.host_token}


def test_a_bundle_has_a_plain_record_and_no_secret(run, climb, tmp_path):
    run("tables", "export", climb.code, tmp_path / "ours.warptable")
    files = unzipped((tmp_path / "ours.warptable").read_bytes())
    assert list(files) == ["table.json", "record.json"]
    assert files["record.json"] == run("tables", "export", climb.code).stdout_bytes
    for secret in (climb.seed, climb.host_token, *(s.token for s in climb.seats if s.token)):
        assert secret.encode() not in b"".join(files.values())


def test_what_is_in_a_file_tells_a_record_from_a_bundle(run, store, tmp_path):
    (tmp_path / "a.warptable").write_text(json.dumps(RECORD))
    (tmp_path / "b.json").write_bytes(zipped(parts()))
    assert imported(run, store, tmp_path / "a.warptable").dice == "table"
    assert imported(run, store, tmp_path / "b.json").dice == "real"
    assert imported(run, store, tmp_path / "b.json", "--dice", "table").dice == "table"


@pytest.mark.parametrize("answers", [0, 1, 20, 21, 45])
def test_a_record_written_in_pieces_is_the_record_written_whole(store, answers):
    notes = [{"do": "note", "text": f'[] "é" {n}'} for n in range(answers)]
    record = {"game": "rpg", "players": [], "answers": notes}
    whole = warptable.replay(record).record()
    with store.writing() as db:
        code = hosting.open_table(db, Record(**record), "real").code
        assert exporting.export(db, code, "record") == (record_text(whole).encode(), "")
        assert json.loads(exporting.export(db, code, "compact record").saved) == whole


def test_a_table_too_large_for_a_record_says_so_and_goes_as_a_bundle(run, store, tmp_path):
    items = [{"name": f"Relic {n}", "text": "é" * 1000} for n in range(500)]
    answers = [{"do": "add-pack", "pack": {"name": "Relics", "items": items}}] * 9
    with store.writing() as db:
        table = hosting.open_table(db, Record(game="rpg", players=[], answers=answers), "real")
    warned = run("tables", "export", table.code, tmp_path / "long.json").stderr
    assert "larger than 8 MiB, so it is too long to import" in warned
    assert f"{table.code}.warptable" in warned
    assert run("tables", "export", table.code, tmp_path / "long.warptable").stderr == ""
    again = imported(run, store, tmp_path / "long.warptable")
    assert again.position.state == table.position.state


def test_a_bundle_holds_more_answers_than_a_record():
    long = parts() | {"record.json": RECORD | {"answers": [1] * 50_001}}
    assert len(read_bundle(zipped(long))[1].answers) == 50_001


@pytest.mark.parametrize("limit", ["MOST_ANSWERS", "MOST_VALUES"])
def test_no_bundle_is_written_that_would_be_refused(run, climb, tmp_path, monkeypatch, limit):
    monkeypatch.setattr(bundle, limit, 2)
    refused = run("tables", "export", climb.code, tmp_path / "ours.warptable")
    assert "more than a bundle holds" in refused.stderr
    assert not (tmp_path / "ours.warptable").exists()


MACOS = {"Ours/": b"", "Ours/.DS_Store": b"\0", "__MACOSX/Ours/._table.json": b"\0\5"}
REZIPPED = {
    "by macOS": zipped(MACOS | parts("Ours/")),
    "by PowerShell": zipped(parts("Games\\Ours\\")),
    "with no compression": zipped(parts(), ZIP_STORED),
    "in capitals": zipped({name.upper(): each for name, each in parts().items()}),
    "with more in it": zipped(parts() | {"pictures/map.png": b"\x89PNG", "../Thumbs.db": b""}),
    "whole": zipped({"ours.warptable": zipped(parts()), "__MACOSX/._ours.warptable": b"\0"}),
    "after Notepad": zipped(
        {
            name: json.dumps(each, ensure_ascii=False).encode("utf-16")
            for name, each in parts().items()
        }
    ),
}


@pytest.mark.parametrize("how", REZIPPED)
def test_a_bundle_that_was_zipped_again_reads_the_same(how):
    assert read_bundle(REZIPPED[how]) == read_bundle(zipped(parts()))


def with_header(saved, offset, shape, value):
    """With one field changed in the directory's last entry."""
    changed = bytearray(saved)
    struct.pack_into(shape, changed, saved.rindex(b"PK\x01\x02") + offset, value)
    return bytes(changed)


FLAGS, SIZE = (8, "<H"), (24, "<I")
BAD = {
    "cut short": lambda: zipped(parts())[:-30],
    "no table.json": lambda: zipped({"letter.txt": b"Dear Peach"}),
    "no record.json": lambda: zipped({"table.json": SETTING}),
    "more than one table": lambda: zipped(parts("a/") | parts("b/")),
    "more than 5,000 files": lambda: zipped(parts() | {str(n): b"" for n in range(5000)}),
    "password": lambda: with_header(zipped(parts()), *FLAGS, 1),
    "unusual way": lambda: zipped(parts(), ZIP_BZIP2),
    "Unpacked, it is larger than 256 MiB": lambda: with_header(zipped(parts()), *SIZE, 2**31),
    "record.json is larger than 128 MiB": lambda: with_header(zipped(parts()), *SIZE, 2**27 + 1),
    "damaged": lambda: with_header(zipped(parts() | {"record.json": bytes(2**26)}), *SIZE, 99),
    "10,000,000 commas": lambda: zipped(parts() | {"record.json": b"[]," * 5_000_001}),
    "format 2.*Update Warptable": lambda: zipped(parts(format=2, pictures=[])),
    'no colour "tael"': lambda: zipped(parts(seats=[{"name": "Zoë", "colour": "tael"}])),
    "table.json: In dice": lambda: zipped(parts(dice="loaded")),
    "longer than 40": lambda: zipped(parts(name="x" * 41)),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_bundle_is_refused_in_little_memory(cause):
    saved = BAD[cause]()
    read_bundle(zipped(parts()))  # The first file read loads chardet.
    tracemalloc.start()
    try:
        with pytest.raises(WarptableError, match=cause):
            read_bundle(saved)
        assert tracemalloc.get_traced_memory()[1] < 48 * MEBIBYTE
    finally:
        tracemalloc.stop()


def test_a_bundle_over_the_limit_is_not_opened(monkeypatch):
    monkeypatch.setattr(archive, "LARGEST_BUNDLE", MEBIBYTE)
    with pytest.raises(WarptableError, match="It is larger than 1 MiB"):
        read_bundle(zipped(parts()) + bytes(MEBIBYTE))


def test_a_bundle_with_any_byte_spoilt_is_refused_or_reads_the_same():
    saved, random = zipped(parts()), Random(1)
    outcomes = set()
    for place in [*range(len(saved))] * 4:
        try:
            outcomes.add(
                repr(read_bundle(saved[:place] + random.randbytes(1) + saved[place + 1 :]))
            )
        except WarptableError:
            outcomes.add("refused")
    assert outcomes == {"refused", repr(read_bundle(saved))}


@pytest.mark.parametrize(
    ("changed", "cause"),
    [
        (SEATS[:1], 'a seat for each player: "Zoë" and "Bob"'),
        ([SEATS[0], {"name": "Cy", "colour": "red"}], "a seat for each player"),
        ([SEATS[0], SEATS[1] | {"bot": "greedy"}], 'no bot called "greedy"'),
    ],
)
def test_seats_that_do_not_fit_the_game_make_no_table(run, tmp_path, changed, cause):
    (tmp_path / "ours.zip").write_bytes(zipped(parts(seats=changed)))
    assert cause in run("tables", "import", tmp_path / "ours.zip").stderr
    assert "No tables" in run("tables").stdout
