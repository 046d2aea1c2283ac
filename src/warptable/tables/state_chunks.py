"""Large states are stored a field at a time, and each different field only once.

So a campaign's notes and packs are not copied into every one of its steps. A field that is a large
object is split in the same way, so moving a figure does not store the map's walls again.

A split object is `[small fields, hashes of large fields]`. A hash names a part that holds the
field, and a hash in a list of its own names a part that holds the field split in turn.
"""

import sqlite3
import zlib
from collections.abc import Callable
from hashlib import blake2b

import msgspec
from msgspec import Raw

SMALL_STATE, SMALL_FIELD = 2000, 200
LARGE_OBJECT, MOST_FIELDS, DEEPEST = 16_000, 64, 4
"""Each part costs a query to read, so a mapping with many keys stays in one."""

Execute = Callable[..., sqlite3.Cursor]
_FIELDS = msgspec.json.Decoder(dict[str, Raw])
_SPLIT = msgspec.json.Decoder(tuple[dict[str, Raw], dict[str, str | tuple[str]]])


def split_state(execute: Execute, code: str, state: Raw) -> Raw:
    """Store a large state's large fields, and give an array of the rest and their hashes."""
    if len(state) <= SMALL_STATE:
        return state
    return Raw(_split(execute, code, _FIELDS.decode(state), depth=0))


def _split(execute: Execute, code: str, fields: dict[str, Raw], depth: int) -> bytes:
    small: dict[str, Raw | None] = {}
    hashes: dict[str, str | tuple[str]] = {}
    for name, field in fields.items():
        if len(field) <= SMALL_FIELD:
            small[name] = field
            continue
        if depth:
            small[name] = None  # It may be a mapping, whose order must be kept.
        if depth < DEEPEST and (inner := _fields_to_split(field)):
            hashes[name] = (_keep(execute, code, _split(execute, code, inner, depth + 1)),)
        else:
            hashes[name] = _keep(execute, code, bytes(field))
    return msgspec.json.encode((small, hashes))


def _fields_to_split(field: Raw) -> dict[str, Raw]:
    if len(field) < LARGE_OBJECT or memoryview(field)[0] != ord("{"):
        return {}
    fields = _FIELDS.decode(field)
    return fields if len(fields) <= MOST_FIELDS else {}


def _keep(execute: Execute, code: str, part: bytes) -> str:
    key = _key(part)
    if not execute("SELECT 1 FROM parts WHERE code = ? AND hash = ?", [code, key]).fetchone():
        execute("INSERT INTO parts VALUES (?, ?, ?)", [code, key, zlib.compress(part)])
    return key


def damaged_parts(execute: Execute, code: str) -> list[tuple[str, bytes]]:
    """The key and body of each of a table's parts that is not what was stored under that key."""
    rows = execute("SELECT hash, CAST(body AS BLOB) FROM parts WHERE code = ?", [code])
    return [(key, body) for key, body in rows if not _is_whole(key, body)]


def _is_whole(key: str, body: bytes) -> bool:
    try:
        return _key(zlib.decompress(body)) == key
    except zlib.error:
        return False


def _key(field: bytes) -> str:
    return blake2b(field, digest_size=12).hexdigest()


def join_state(execute: Execute, code: str, split: Raw) -> Raw:
    """The whole state again. One that was never split is an object, and comes back as it is."""
    if bytes(split)[:1] != b"[":
        return split
    fields, hashes = _SPLIT.decode(split)
    for name, key in hashes.items():
        query = "SELECT CAST(body AS BLOB) FROM parts WHERE code = ? AND hash = ?"
        row = execute(query, [code, key if isinstance(key, str) else key[0]]).fetchone()
        try:
            part = Raw(zlib.decompress(row[0]))
        except (TypeError, zlib.error):
            raise msgspec.DecodeError(f'Its "{name}" are missing or damaged.') from None
        fields[name] = part if isinstance(key, str) else join_state(execute, code, part)
    return Raw(msgspec.json.encode(fields))
