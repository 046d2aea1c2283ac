"""The pictures that a table holds. Its states name them by id, and play on without them."""

from collections.abc import Iterable, Sequence

from warptable.kit.files import MEBIBYTE
from warptable.kit.pictures import Picture, is_whole, named_in
from warptable.tables.errors import TableError
from warptable.tables.model import Table
from warptable.tables.transaction import Transaction

MOST_PICTURES, MOST_BYTES = 1000, 120 * MEBIBYTE
"""For one table. With the largest record, they still fit in a bundle."""


def held_by(db: Transaction, table: Table) -> frozenset[str]:
    if not table.plugin.read_upload:
        return frozenset()
    rows = db.execute("SELECT id FROM pictures WHERE code = ?", [table.code])
    return frozenset(picture_id for (picture_id,) in rows)


def holds(db: Transaction, code: str, picture_id: str) -> bool:
    query = "SELECT 1 FROM pictures WHERE code = ? AND id = ?"
    return bool(db.execute(query, [code, picture_id]).fetchone())


def read(db: Transaction, code: str, picture_id: str) -> bytes | None:
    """One that is damaged counts as missing."""
    query = "SELECT CAST(body AS BLOB) FROM pictures WHERE code = ? AND id = ?"
    row = db.execute(query, [code, picture_id]).fetchone()
    return row[0] if row and is_whole(picture_id, row[0]) else None


def put(db: Transaction, code: str, picture_id: str, saved: bytes) -> None:
    """One that is there already is replaced, which mends it and makes it the newest."""
    db.execute("INSERT OR REPLACE INTO pictures VALUES (?, ?, ?)", [code, picture_id, saved])


def add(db: Transaction, table: Table, pictures: Sequence[Picture]) -> None:
    """Keep these. To make room, the oldest that the table's state no longer names are dropped."""
    for picture in pictures:
        put(db, table.code, picture.id, picture.saved)
    query = "SELECT id, length(body) FROM pictures WHERE code = ? ORDER BY rowid"
    sizes: dict[str, int] = dict(db.execute(query, [table.code]))
    if not excess(sizes.values()):
        return
    in_use = {*named_in(bytes(table.state), sizes), *(picture.id for picture in pictures)}
    if too_much := excess(size for each, size in sizes.items() if each in in_use):
        raise TableError(f"This table would have {too_much}. Remove one that it no longer needs.")
    for picture_id in [each for each in sizes if each not in in_use]:
        if excess(sizes.values()):
            db.execute("DELETE FROM pictures WHERE code = ? AND id = ?", [table.code, picture_id])
            del sizes[picture_id]


def excess(sizes: Iterable[int]) -> str:
    """Which limit pictures of these sizes are past, if any."""
    each = list(sizes)
    if len(each) > MOST_PICTURES:
        return f"over {MOST_PICTURES:,} pictures"
    return f"over {MOST_BYTES // MEBIBYTE} MiB of pictures" if sum(each) > MOST_BYTES else ""
