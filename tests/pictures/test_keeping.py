"""A table's pictures: their limit, and how they go wherever the table goes."""

import io
import json
from hashlib import blake2b
from zipfile import ZIP_STORED, ZipFile

import pytest

from tests.pictures.samples import halves, saved
from tests.tables.sitting import HOST, Sitting
from tests.transfers.zipping import unzipped, zipped
from warptable.engine.capabilities.secrets import ANYBODY
from warptable.kit.files import MEBIBYTE, FileError
from warptable.kit.pictures import prepare
from warptable.tables import pictures, play, transaction
from warptable.tables.errors import TableError
from warptable.tables.store import Store
from warptable.tables.transfers import archive, moving
from warptable.tables.transfers.bundle import read_bundle
from warptable.tables.transfers.exporting import export
from warptable.tables.transfers.replaying import read_record_or_bundle, replay
from warptable.tables.transfers.workspace import SCRATCH, workspace
from warptable.web.snapshot import Snapshot

A, B, C = (prepare(saved(halves((shade, 0, 0))), "map", 64) for shade in (0, 100, 200))


def hang(sitting, *hung):
    for picture in hung:
        with sitting.store.writing() as db:
            command = {"do": "hang", "picture": picture.id}
            table = play.answer(db, sitting.code, db.tokens(HOST, sitting.code), 0, command)
            pictures.add(db, table, [picture])


def held(store, code=None):
    with store.reading() as db:
        rows = db.execute("SELECT id, body FROM pictures WHERE code = coalesce(?, code)", [code])
        return dict(rows)


def by_id(*hung):
    return {picture.id: picture.saved for picture in hung}


def exported(sitting, form="bundle"):
    with sitting.store.reading() as db:
        return export(db, sitting.code, form)


def imported(store, file, report=lambda share: None):
    with workspace(store) as folder:
        table = replay(read_record_or_bundle(file, "table"), folder / SCRATCH, lambda share: None)
        return moving.move_in(store, folder / SCRATCH, table, report)


@pytest.fixture
def sitting(store):
    sitting = Sitting(store, "album")
    hang(sitting, A, B)
    return sitting


def test_a_snapshot_knows_the_ids_and_a_board_game_makes_no_query(store, sitting):
    race, queries = Sitting(store).table, []
    with store.reading() as db:
        assert Snapshot(db, db.table(sitting.code), ANYBODY).pictures == {A.id, B.id}
        execute = db.execute
        db.execute = lambda query, *more: queries.append(query) or execute(query, *more)
        assert Snapshot(db, race, ANYBODY).pictures == frozenset()
    assert not any("pictures" in query for query in queries)


@pytest.mark.parametrize(
    ("limit", "most"), [("MOST_PICTURES", 2), ("MOST_BYTES", len(A.saved + B.saved) + 50)]
)
def test_a_full_table_drops_its_oldest_unused_picture_or_else_refuses(
    store, sitting, monkeypatch, limit, most
):
    monkeypatch.setattr(pictures, limit, most)
    with pytest.raises(TableError, match=r"would have over .* pictures"):
        hang(sitting, C)
    assert (held(store), sitting.table.step) == (by_id(A, B), 2)
    sitting.answer(HOST, {"do": "clear"})
    hang(sitting, C)
    assert held(store) == by_id(B, C)


def test_the_most_that_a_table_holds_fits_in_a_bundle():
    parts = sum(archive.LARGEST_PARTS.values()) + pictures.MOST_BYTES
    assert parts + MEBIBYTE <= archive.LARGEST_BUNDLE
    assert pictures.MOST_PICTURES * 2 < archive.MOST_ENTRIES


def test_they_are_restored_and_erased_with_their_table(store, sitting, monkeypatch):
    store.write(lambda db: (db.delete(sitting.code), db.purge_deleted(), db.restore(sitting.code)))
    assert held(store) == by_id(A, B)
    monkeypatch.setattr(transaction, "SECONDS_KEPT_AFTER_DELETING", -1)
    store.write(lambda db: (db.delete(sitting.code), db.purge_deleted()))
    assert held(store) == {}


def test_a_backup_a_rescue_and_a_repair_keep_them(store, sitting, tmp_path):
    store.back_up(tmp_path / "copy")
    with Store(tmp_path / "copy") as copy:
        assert held(copy) == by_id(A, B)
    store.path.unlink()
    store.write(lambda db: db.execute("UPDATE tables SET body = x'00'"))
    assert "repaired" in sitting.table.repair
    assert held(store) == by_id(A, B)


def test_a_bundle_carries_those_that_its_record_names(store, sitting):
    hang(sitting, C)
    sitting.undo(HOST)
    bundle = exported(sitting).saved
    with ZipFile(io.BytesIO(bundle)) as files:
        methods = {each.filename: each.compress_type for each in files.infolist()[2:]}
    assert methods == {f"pictures/{each.id}.webp": ZIP_STORED for each in (A, B)}
    assert held(store, imported(store, bundle).code) == by_id(A, B)


def test_a_rezipped_bundle_that_lacks_a_picture_and_has_strays_imports(store, sitting):
    files = unzipped(exported(sitting).saved)
    del files[f"pictures/{A.id}.webp"]
    files |= {"pictures/Thumbs.db": b"?", f"pictures/{C.id}.webp": C.saved}
    table = imported(store, zipped({f"Friday/{name}": each for name, each in files.items()}))
    assert (table.position.state.hung, held(store, table.code)) == ((A.id, B.id), by_id(B))


def test_a_record_warns_that_it_has_no_pictures_and_replays_without_them(store, sitting):
    record, warning = exported(sitting, "record")
    assert "leaves out this table's pictures" in warning
    table = imported(store, record)
    assert (table.position.state.hung, held(store, table.code)) == ((A.id, B.id), {})
    sitting.code = table.code
    assert exported(sitting, "record").warning == ""


def test_a_damaged_picture_is_left_out_of_a_bundle_until_it_is_uploaded_again(store, sitting):
    store.write(lambda db: db.execute("UPDATE pictures SET body = x'00' WHERE id = ?", [A.id]))
    assert read_bundle(exported(sitting).saved).pictures == by_id(B)
    hang(sitting, A)
    assert read_bundle(exported(sitting).saved).pictures == by_id(A, B)


@pytest.mark.parametrize(
    ("file", "words"),
    [
        (b"<html><script>", "It is text"),
        (saved(halves()), "not a still WebP"),
        (saved(halves(size=(4097, 2)), "WEBP"), "at most 4,096 pixels a side"),
        (A.saved[:-20], "damaged or cut short"),
    ],
    ids=["a page", "a PNG", "too wide", "cut short"],
)
def test_a_bundles_picture_must_be_sound_even_if_its_id_is_right(sitting, file, words):
    name, files = f"map-{blake2b(file, digest_size=12).hexdigest()}", unzipped(exported(sitting)[0])
    record = json.loads(files["record.json"].replace(A.id.encode(), name.encode()))
    with pytest.raises(FileError, match=f"pictures/{name}.webp: .*{words}"):
        read_bundle(zipped(files | {"record.json": record, f"pictures/{name}.webp": file}))


def test_a_bundle_cannot_pass_one_picture_off_as_another_or_hold_too_many(sitting, monkeypatch):
    files = unzipped(exported(sitting).saved)
    with pytest.raises(FileError, match="has been changed since it was exported"):
        read_bundle(zipped(files | {f"pictures/{A.id}.webp": C.saved}))
    monkeypatch.setattr(pictures, "MOST_PICTURES", 1)
    with pytest.raises(FileError, match="It has over 1 pictures"):
        read_bundle(zipped(files))


def test_an_import_that_is_cut_short_leaves_no_picture(store, sitting, monkeypatch):
    monkeypatch.setattr(moving, "BYTES_AT_A_TIME", 1)

    def count():
        with store.reading() as db:
            return db.execute("SELECT count(*) FROM pictures").fetchone()[0]

    def stop_after_one(share):
        if count() == 3:
            raise TableError("Stopped.")

    with pytest.raises(TableError, match="Stopped"):
        imported(store, exported(sitting).saved, stop_after_one)
    assert count() == 2


def test_the_commands_carry_them(run, store, sitting, tmp_path):
    assert "Export a bundle" in run("tables", "export", sitting.code, tmp_path / "a.json").output
    run("tables", "export", sitting.code, tmp_path / "a.warptable")
    link = run("tables", "import", tmp_path / "a.warptable").output.splitlines()[-1]
    assert held(store, link.split("/")[-2]) == by_id(A, B)
