"""A bundle as a zip: its limits, and reading the files in it. Nothing is unpacked to disk."""

import io
import zlib
from collections.abc import Iterable, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from warptable.kit.files import MEBIBYTE, FileError
from warptable.kit.pictures import PICTURE_ID
from warptable.tables.pictures import excess

ENDING = ".warptable"
TABLE_FILE, RECORD_FILE = "table.json", "record.json"
PICTURES = "pictures"

LARGEST_BUNDLE = 256 * MEBIBYTE
"""Both as it is and unpacked."""
LARGEST_PARTS = {TABLE_FILE: MEBIBYTE, RECORD_FILE: 128 * MEBIBYTE}
MOST_ENTRIES = 5000

_ENTRY_MARK = b"PK\x01\x02"
_HAS_A_PASSWORD = 0x1
DAMAGE = (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError)


class Contents(NamedTuple):
    table: bytes
    record: bytes
    pictures: dict[str, bytes]
    """By id. They have not been checked."""


def picture_file(picture_id: str) -> str:
    return f"{PICTURES}/{picture_id}.webp"


def pack(table: bytes, record: bytes, pictures: Iterable[tuple[str, bytes]]) -> bytes:
    packed = io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        archive.writestr(TABLE_FILE, table)
        archive.writestr(RECORD_FILE, record)
        for picture_id, saved in pictures:
            archive.writestr(picture_file(picture_id), saved, ZIP_STORED)
    return packed.getvalue()


def unpack(saved: bytes, *, may_be_wrapped: bool = True) -> Contents:
    """A bundle's files, from whichever folder of the zip has them."""
    must_be_small_enough(saved, MOST_ENTRIES)
    try:
        with ZipFile(io.BytesIO(saved)) as archive:
            entries = _entries(archive)
            inner = [entry for entry in entries if _path(entry).suffix == ENDING]
            if may_be_wrapped and inner and not _named(TABLE_FILE, entries):
                return unpack(_read(archive, _only(inner)), may_be_wrapped=False)
            table, record = _parts(entries)
            pictures = _pictures(entries, _path(table).parent)
            return Contents(
                _read(archive, table),
                _read(archive, record),
                {picture_id: _read(archive, entry) for picture_id, entry in pictures.items()},
            )
    except FileError:
        raise
    except DAMAGE:
        raise FileError(
            "It is a zip file that is damaged or cut short. Copy or export it again."
        ) from None


def must_be_small_enough(saved: bytes, most_entries: int) -> None:
    if len(saved) > LARGEST_BUNDLE:
        raise FileError(f"It is larger than {LARGEST_BUNDLE // MEBIBYTE} MiB.")
    # Counted in the bytes, as opening a zip lists every entry, however few its header admits to.
    if saved.count(_ENTRY_MARK) > most_entries:
        raise FileError(f"It has more than {most_entries:,} files in it.")


def must_unpack_small_enough(archive: ZipFile) -> None:
    if sum(entry.file_size for entry in archive.infolist()) > LARGEST_BUNDLE:
        raise FileError(f"Unpacked, it is larger than {LARGEST_BUNDLE // MEBIBYTE} MiB.")


def plain_path(name: str) -> PurePosixPath:
    """A name in a zip, whichever system wrote it."""
    return PurePosixPath(name.replace("\\", "/").lower())


def _entries(archive: ZipFile) -> list[ZipInfo]:
    """Its files, less the hidden copies that macOS adds."""
    must_unpack_small_enough(archive)
    return [
        entry
        for entry in archive.infolist()
        if not entry.filename.endswith(("/", "\\"))
        and "__macosx" not in _path(entry).parts
        and not _path(entry).name.startswith("._")
    ]


def _parts(entries: Sequence[ZipInfo]) -> tuple[ZipInfo, ZipInfo]:
    if not (tables := _named(TABLE_FILE, entries)):
        raise FileError(
            f"It is a zip file, not a record or a bundle: it has no {TABLE_FILE}. "
            "If the file that you want is inside, unpack it first."
        )
    table = _only(tables)
    records = [entry for entry in entries if _path(entry) == _path(table).with_name(RECORD_FILE)]
    if not records:
        raise FileError(f"The bundle has no {RECORD_FILE} beside its {TABLE_FILE}.")
    parts = table, _only(records)
    for entry, (name, most) in zip(parts, LARGEST_PARTS.items(), strict=True):
        if entry.file_size > most:
            raise FileError(f"Unpacked, its {name} is larger than {most // MEBIBYTE} MiB.")
    return parts


def _pictures(entries: Sequence[ZipInfo], folder: PurePosixPath) -> dict[str, ZipInfo]:
    """By id. Other files are passed over, such as the thumbnails that Windows leaves."""
    found = {
        path.stem: entry
        for entry in entries
        if PICTURE_ID.fullmatch((path := _path(entry)).stem)
        and path == folder / picture_file(path.stem)
    }
    if too_much := excess(entry.file_size for entry in found.values()):
        raise FileError(f"It has {too_much}.")
    return found


def _read(archive: ZipFile, entry: ZipInfo) -> bytes:
    """No more than the header promised. If there is more, the checksum fails."""
    if entry.flag_bits & _HAS_A_PASSWORD:
        raise FileError("It has a password. Zip it again without one.")
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # Others unpack without a bound.
        raise FileError("It is compressed in an unusual way. Zip it again with Deflate.")
    with archive.open(entry) as file:
        return file.read(entry.file_size + 1)


def _named(name: str, entries: Sequence[ZipInfo]) -> list[ZipInfo]:
    return [entry for entry in entries if _path(entry).name == name]


def _only(entries: Sequence[ZipInfo]) -> ZipInfo:
    if len(entries) > 1:
        raise FileError("It has more than one table in it. Import one bundle at a time.")
    return entries[0]


def _path(entry: ZipInfo) -> PurePosixPath:
    return plain_path(entry.filename)
