import csv
import io
import json
import shutil
import time
from zipfile import ZipFile

import pytest

from tests.clubs.meeting import Meeting, race, smash
from warptable.clubs import hosting, members, storage
from warptable.clubs.histories import Histories
from warptable.clubs.spreadsheet import results_csv
from warptable.clubs.transfers import export_club
from warptable.kit.registry import find_plugin
from warptable.tables import backups, presets, seats
from warptable.tables.store import Store


def rezipped(saved, change=lambda files: files):
    """As someone's computer would pack it again: in a folder, and with its own litter."""
    with ZipFile(io.BytesIO(saved)) as old:
        files = change({name: old.read(name) for name in old.namelist()})
    with ZipFile(packed := io.BytesIO(), "w") as new:
        new.writestr("__MACOSX/Fridays/._club.json", "")
        for name, body in sorted(files.items(), reverse=True):
            new.writestr(f"Fridays/{name}", body)
    return packed.getvalue()


def with_fields(**fields):
    return lambda files: files | {"club.json": json.dumps(json.loads(files["club.json"]) | fields)}


def facts(history):
    """All that it shows, apart from its tables' codes."""
    seasons = range(1, history.this_season + 1)
    return (
        [(member.name, member.colour) for member in history.club.members],
        [(history.people_in(game), game.places, round(game.at)) for game in history.finished],
        [[ladder.rungs for ladder in history.ladders(season)] for season in seasons],
        [(cup.cup.name, cup.scores) for cup in history.cups],
        [*map(history.season_name, seasons), len(history.unfinished)],
    )


@pytest.fixture
def club(tmp_path):
    with Store(tmp_path / "first") as store:
        club = Meeting(store)
        club.play(race("Ann", "Bob"))
        club.play(race("Gone", "Guest"), guests=True)
        club.do(members.add, "Gone")
        club.do(hosting.close_season, "Autumn")
        club.do(hosting.begin_cup, "Star Cup", 2)
        club.play(smash(["Ann", "Bob", "Gone"], ["Bob", "Gone", "Ann"]), at=time.time() + 1)
        club.play({"game": "rpg", "players": ["Ann"]})
        club.do(members.change, club.id_of("Ann"), "Zoë", "teal")
        club.do(members.remove, club.id_of("Gone"))
        world = find_plugin("world")
        store.write(lambda db: presets.save(db, world, "", "Hard", {"lives": 2}, club=club.code))
        yield club


def test_a_club_arrives_whole_on_another_server_with_its_code_and_no_secret(club, run, tmp_path):
    file, first = tmp_path / "fridays.warpclub", club.history.club
    assert run("clubs", "export", club.code, file, "--data", tmp_path / "first").exit_code == 0
    assert first.token not in ZipFile(file).read("club.json").decode()
    file.write_bytes(rezipped(file.read_bytes()))
    link = run("clubs", "import", file).output.split()[-1]
    assert link in run("clubs").output
    with Store(tmp_path / "data") as there:
        arrived = Histories(there).of(club.code)
        with there.reading() as db:
            assert presets.load(db, find_plugin("world"), "Hard", club.code)["lives"] == 2
            assert presets.listed(db, find_plugin("world")) == {}
    assert facts(arrived) == facts(club.history)
    assert (arrived.club.last_id, arrived.club.token != first.token) == (first.last_id, True)
    assert club.code not in run("clubs", "import", file).output
    assert "It is a whole club" in run("tables", "import", file).stderr


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (with_fields(format=2), "Update Warptable"),
        (with_fields(name=" "), "cannot be blank"),
        (with_fields(members=[{"id": 1, "name": "A", "colour": "mauve"}]), "no colour"),
        (with_fields(cups=[{"name": "A", "games": 2, "began": 10**20}]), "began"),
        (with_fields(presets=[{"game": "world", "name": "A", "options": []}]), "preset"),
        (with_fields(presets=[{"game": "world", "name": "", "options": {}}]), "blank"),
        (lambda files: files | {"games/3-smash.warptable": b"PK\3\4"}, "3-smash.warptable"),
        (lambda files: {"club.json": files["club.json"]}, "missing"),
    ],
)
def test_a_wrong_file_is_explained_and_leaves_nothing_behind(club, run, tmp_path, change, words):
    file = tmp_path / "wrong.warpclub"
    file.write_bytes(rezipped(export_club(club.store.path, club.code), change))
    assert words in run("clubs", "import", file).stderr
    assert ("No tables" in run("tables").output, "No clubs" in run("clubs").output) == (True, True)


def test_a_seat_that_a_bot_only_minded_is_still_its_members_after_an_import(club, run, tmp_path):
    table = club.play({"game": "kong", "players": ["Zoë", "Bob"]})
    club.store.write(lambda db: seats.let_a_bot_mind(db, table.code, [table.host_token], "Bob"))
    (file := tmp_path / "club.warpclub").write_bytes(export_club(club.store.path, club.code))
    run("clubs", "import", file, "--data", tmp_path / "second")
    with Store(tmp_path / "second") as second:
        arrived = Histories(second).of(club.code)
    climb = next(game for game in arrived.games if game.result.game_id == "kong")
    assert climb.who == (club.id_of("Zoë"), club.id_of("Bob"))


def test_a_file_that_is_cut_short_or_is_one_tables_says_so(club, run, tmp_path):
    saved, file = export_club(club.store.path, club.code), tmp_path / "wrong.warpclub"
    file.write_bytes(saved[: len(saved) // 2])
    assert "cut short" in run("clubs", "import", file).stderr
    file.write_bytes(ZipFile(io.BytesIO(saved)).read("games/1-world.warptable"))
    assert "It is a bundle" in run("clubs", "import", file).stderr


def test_no_name_becomes_a_formula_in_a_spreadsheet(store):
    club, names = Meeting(store), ["=1+1", "@SUM(A1)", "\u200b＝2", '-"x",;+3']
    club.play(smash(names, names))
    text = results_csv(club.history).decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert [(row["player"][:2], row["points"]) for row in rows] == [
        *(("'=", "10"), ("'@", "7"), ("'\u200b", "5"), ("'-", "4"))
    ]
    for separator in ",;":
        cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
        assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]


def test_a_backup_has_the_club_and_an_older_copy_put_in_its_place_loses_nothing(club, tmp_path):
    copy = backups.make(club.store.path, "test")
    shutil.copytree(copy, tmp_path / "copy")
    with Store(tmp_path / "copy") as older:
        assert facts(Histories(older).of(club.code)) == facts(club.history)
    club.do(members.merge, club.id_of("Bob"), club.id_of("Zoë"))
    club.play(race("Cy", "Zoë"))
    before = facts(club.history)
    (copy / club.store.path.name).replace(club.store.path)
    club.store.keep_in_place()
    assert facts(club.history) == before


def test_deleting_a_club_leaves_its_tables(club):
    club.do(hosting.delete)
    with club.store.reading() as db:
        assert (len(db.codes()), list(storage.clubs(db))) == (4, [])
