"""Every kind of file, in every place that is not for it, is named, with where it goes."""

import json
import tomllib
from pathlib import Path

import pytest

import warptable
from tests.games.smash.slippi.replays import replay
from tests.transfers.zipping import parts, zipped
from tests.web.visiting import Person

RELEASED = Path(__file__).parents[1] / "released"


def released(name):
    return (RELEASED / name).read_bytes()


def as_json(name):
    return json.dumps(tomllib.loads(released(name).decode())).encode("utf-16")


FILES = {
    "record": (released("world.json"), "a record", "tables import"),
    "bundle": (zipped(parts()), "a bundle", "tables import"),
    "character": (released("character.toml"), "a Mario World character", "rpg sheet"),
    "character in JSON": (as_json("character.toml"), "a Mario World character", "rpg sheet"),
    "pack": (released("pack.toml"), "a Mario World pack", "--pack"),
    "pack in JSON": (as_json("pack.toml"), "a Mario World pack", "--pack"),
    "board": (released("board.toml"), "a board for The Girder Climb", "--board"),
    "board in JSON": (as_json("board.toml"), "a board for The Girder Climb", "--board"),
    "replay": (replay(), "a Slippi replay", "slippi read"),
    "database": (released("warptable.sqlite3"), "a Warptable database", "--data"),
    "picture": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "a picture", ""),
    "photo": (b"\xff\xd8\xff\xe0\0\x10JFIF\0", "a picture", ""),
    "PDF": (b"%PDF-1.7\n1 0 obj\n", "a PDF", ""),
    "zip": (zipped({"letter.txt": b"Dear Peach"}), "a zip file", "unpack it"),
}
COMMANDS = {
    "replay FILE": "record",
    "tables import FILE": "record bundle",
    "rpg sheet FILE": "character",
    "rpg check FILE": "pack",
    "rpg odds goomba FILE": "character",
    "rpg fight FILE --vs goomba": "character",
    "rpg sheet goomba --pack FILE": "pack",
    "play kong Ann Bob --board FILE": "board",
    "sim kong --board FILE": "board",
    "sim rpg --pack FILE": "pack",
    "sim rpg --party FILE": "character",
    "sim rpg --enemy FILE": "character",
}
UPLOADS = [
    ("/import", "record", {}, "record bundle"),
    ("/w/rpg/import", "character", {}, "character"),
    ("/w/rpg/packs", "pack", {}, "pack"),
    ("/new/kong", "board-file", {"board": "girders"}, "board"),
    ("/new/kong/form", "board-file", {"board": "girders"}, "board"),
    ("TABLE/do/answer", "pack", {"do": "add-pack"}, "pack"),
    ("TABLE/do/answer", "character", {"do": "bring"}, "character"),
    ("TABLE/do/answer", "character", {"do": "summon"}, "character"),
]


def all_but(wanted):
    return [file for kind, file in FILES.items() if kind.split()[0] not in wanted.split()]


def assert_named(refusal, name, goes, wanted):
    found, _, rest = refusal.partition(", not ")
    assert f"It is {name}" in found
    assert wanted.split()[0] in rest.partition(".")[0]
    assert goes in rest


@pytest.mark.parametrize(("command", "wanted"), COMMANDS.items())
def test_in_a_terminal(run, tmp_path, command, wanted):
    for saved, name, goes in all_but(wanted):
        (file := tmp_path / "mine.txt").write_bytes(saved)
        refused = run(*(file if word == "FILE" else word for word in command.split()))
        assert refused.exit_code == 1
        assert "mine.txt" in refused.stderr
        assert_named(refused.stderr, name, goes, wanted)


@pytest.mark.parametrize(("path", "field", "form", "wanted"), UPLOADS)
def test_on_a_page(server, path, field, form, wanted):
    gm = Person(server).host("Kip", game="rpg")
    path, form = path.replace("TABLE", gm.page), form | {"dice": "real", "seq": 0}
    for saved, name, goes in all_but(wanted):
        refused = gm.request("POST", path, data=form, files={field: ("mine", saved)})
        assert_named(refused.json()["detail"], name, goes, wanted)


def test_in_the_api_it_is_400_unless_it_is_json(client):
    for saved, name, goes in all_but("record"):
        refused = client.post("/api/tables", content=saved)
        assert refused.status_code == (422 if saved.startswith(b"\xff\xfe") else 400)
        assert_named(refused.json()["detail"], name, goes, "record")


@pytest.mark.parametrize(
    ("do", "field"), [("add-pack", "pack"), ("bring", "character"), ("summon", "character")]
)
def test_in_a_campaigns_command(server, do, field):
    gm, match = Person(server).host("Kip", game="rpg"), warptable.start("rpg", ["Kip"])
    for saved, name, goes in all_but(field):
        if saved.startswith((b"\xff\xfe", b'{\n  "')):
            command = {"do": do, field: json.loads(saved)}
            with pytest.raises(warptable.MalformedAnswerError) as refused:
                match.answer(command)
            assert_named(str(refused.value), name, goes, field)
            sent = gm.do("answer", seq=0, answer=json.dumps(command))
            assert sent.json()["detail"] == str(refused.value)


def test_a_file_of_the_right_kind_is_told_its_own_mistakes(run, tmp_path):
    (file := tmp_path / "mine.toml").write_text('name = "Ours"\n[[race]]\nname = "Toad"\n')
    assert 'Did you mean "races"' in run("rpg", "check", file).stderr
    file.write_text('name = "Tess"\nrace = "koopa"\nitems = [{ name = "Food" }]\n')
    assert 'no field "name"' in run("rpg", "sheet", file).stderr
