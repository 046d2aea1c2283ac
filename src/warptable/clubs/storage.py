"""The SQL that reads and writes clubs, and the list of each one's tables."""

import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import msgspec
from msgspec.structs import replace

from warptable.clubs.model import CODE_LENGTH, Club, NoSuchClubError
from warptable.engine.wording import quote
from warptable.tables.errors import StoreError
from warptable.tables.tokens import new_code
from warptable.tables.transaction import Transaction, browser_key

Links: TypeAlias = Mapping[str, int]
"""The id of the member who has each seat of a table, by the seat's name."""

_ITS_TABLES = """FROM club_tables JOIN tables USING (code)
                 WHERE club = ? AND code NOT IN (SELECT code FROM deleted)"""


class Listed(NamedTuple):
    code: str
    updated: float
    derived_at: float | None
    """What `updated` was when the saved result was derived."""
    links: bytes


def load(db: Transaction, code: str) -> Club:
    row = db.execute("SELECT CAST(body AS BLOB) FROM clubs WHERE club = ?", [code]).fetchone()
    if not row:
        raise NoSuchClubError(f"There is no club with the code {quote(code)}.")
    try:
        return _decoded(row[0])
    except (msgspec.DecodeError, UnicodeError) as error:
        raise StoreError(
            f"Club {code} is damaged: {error}. Its tables are not. A backup has the club as it was."
        ) from error


def save(db: Transaction, club: Club) -> Club:
    club = replace(club, updated=time.time())
    body = msgspec.json.encode(club)
    db.execute("INSERT OR REPLACE INTO clubs VALUES (?, ?, ?)", [club.code, club.updated, body])
    return club


def erase(db: Transaction, code: str) -> None:
    db.execute("DELETE FROM club_tables WHERE club = ?", [code])
    db.execute("DELETE FROM clubs WHERE club = ?", [code])


def unused_code(db: Transaction, wanted: str = "") -> str:
    code = wanted or new_code(CODE_LENGTH)
    while db.execute("SELECT 1 FROM clubs WHERE club = ?", [code]).fetchone():
        code = new_code(CODE_LENGTH)
    return code


def clubs(db: Transaction, browser: str | None = None) -> Iterator[Club]:
    """All that can be read, or those that know this browser. The last changed comes first."""
    rows = db.execute(
        "SELECT club FROM clubs WHERE instr(CAST(body AS TEXT), ?) ORDER BY updated DESC",
        ["{" if browser is None else browser_key(browser)],
    )
    for (code,) in rows.fetchall():
        with suppress(StoreError):
            yield load(db, code)


def club_of(db: Transaction, table_code: str) -> Club | None:
    """A table plays on by itself if its club is damaged."""
    row = db.execute("SELECT club FROM club_tables WHERE code = ?", [table_code]).fetchone()
    with suppress(StoreError, NoSuchClubError):
        return load(db, row[0]) if row else None
    return None


def tables_of(db: Transaction, code: str) -> list[Listed]:
    rows = db.execute(f"SELECT code, updated, derived_at, members {_ITS_TABLES}", [code])
    return list(map(Listed._make, rows))


def listed_as(db: Transaction, code: str, table_code: str) -> list[Listed]:
    """One table's row of `tables_of`, if it has one."""
    query = f"SELECT code, updated, derived_at, members {_ITS_TABLES} AND code = ?"
    return list(map(Listed._make, db.execute(query, [code, table_code])))


def hosted_outside_clubs(db: Transaction, browser: str) -> list[str]:
    """The tables that this browser hosts and that are in no club, the last played first."""
    rows = db.execute(
        """SELECT code FROM keyrings JOIN tables USING (code)
           WHERE browser = ? AND code NOT IN (SELECT code FROM club_tables)
           AND code NOT IN (SELECT code FROM deleted)
           AND token = CASE WHEN json_valid(CAST(body AS TEXT))
               THEN json_extract(CAST(body AS TEXT), '$.host_token') END
           ORDER BY updated DESC""",
        [browser_key(browser)],
    )
    return [code for (code,) in rows]


def count_tables(db: Transaction, code: str) -> int:
    number: int = db.execute(f"SELECT count(*) {_ITS_TABLES}", [code]).fetchone()[0]
    return number


def last_change(db: Transaction, code: str, apart_from: str) -> tuple[int, float | None]:
    """It differs whenever any of its other tables is played, added or deleted."""
    query = f"SELECT count(*), max(updated) {_ITS_TABLES} AND code != ?"
    number, updated = db.execute(query, [code, apart_from]).fetchone()
    return number, updated


def last_called(db: Transaction, code: str) -> tuple[str, float] | None:
    """The table that everyone was last brought to, and when."""
    row: tuple[str, float] | None = db.execute(
        """SELECT code, called FROM club_tables JOIN chains ON table_code = code
           WHERE club = ? AND code NOT IN (SELECT code FROM deleted)
           ORDER BY called DESC LIMIT 1""",
        [code],
    ).fetchone()
    return row


def read_links(saved: bytes) -> Links:
    return msgspec.json.decode(saved, type=dict[str, int])


def links_of(db: Transaction, table_code: str) -> Links:
    row = db.execute("SELECT members FROM club_tables WHERE code = ?", [table_code]).fetchone()
    return read_links(row[0]) if row else {}


def all_links(db: Transaction, code: str) -> dict[str, Links]:
    """Those of deleted tables too, which may be brought back."""
    rows = db.execute("SELECT code, members FROM club_tables WHERE club = ?", [code])
    return {table_code: read_links(saved) for table_code, saved in rows}


def link(db: Transaction, code: str, table_code: str, links: Links) -> None:
    """Put a table in a club, or change who had its seats."""
    db.execute(
        """INSERT INTO club_tables (code, club, members) VALUES (?, ?, ?)
           ON CONFLICT (code) DO UPDATE SET club = excluded.club, members = excluded.members""",
        [table_code, code, msgspec.json.encode(links)],
    )


def unlink(db: Transaction, code: str, table_code: str) -> None:
    db.execute("DELETE FROM club_tables WHERE club = ? AND code = ?", [code, table_code])


def saved_result(db: Transaction, table_code: str) -> bytes:
    query = "SELECT CAST(result AS BLOB) FROM club_tables WHERE code = ?"
    row = db.execute(query, [table_code]).fetchone()
    return (row and row[0]) or b""


def save_result(db: Transaction, table_code: str, derived_at: float, result: bytes) -> None:
    query = "UPDATE club_tables SET derived_at = ?, result = ? WHERE code = ?"
    db.execute(query, [derived_at, result, table_code])


def give_token(db: Transaction, keys: Iterable[str], table_code: str, token: str) -> None:
    for key in keys:
        db.execute("INSERT OR IGNORE INTO keyrings VALUES (?, ?, ?)", [key, table_code, token])


def take_tokens(db: Transaction, code: str, keys: Iterable[str]) -> None:
    query = """DELETE FROM keyrings WHERE browser = ?
               AND code IN (SELECT code FROM club_tables WHERE club = ?)"""
    for key in keys:
        db.execute(query, [key, code])


def holders(db: Transaction, table_code: str, token: str) -> list[str]:
    query = "SELECT browser FROM keyrings WHERE code = ? AND token = ?"
    return [key for (key,) in db.execute(query, [table_code, token])]


def give_every_host_token(db: Transaction, code: str, browser: str) -> None:
    db.execute(
        """INSERT OR IGNORE INTO keyrings
           SELECT ?, code, json_extract(CAST(body AS TEXT), '$.host_token')
           FROM club_tables JOIN tables USING (code)
           WHERE club = ? AND json_valid(CAST(body AS TEXT))""",
        [browser_key(browser), code],
    )


@lru_cache(maxsize=64)
def _decoded(body: bytes) -> Club:
    return msgspec.json.decode(body, type=Club)
