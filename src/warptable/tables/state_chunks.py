"""Large states are stored a field at a time, and each different field only once.

So a campaign's notes and packs are not copied into every one of its steps.
"""

import sqlite3
import zlib
from collections.abc import Callable
from hashlib import blake2b

import msgspec
from msgspec import Raw

SMALL_STATE, SMALL_FIELD = 2000, 200

Execute = Callable[..., sqlite3.Cursor]
_FIELDS = msgspec.json.Decoder(dict[str, Raw])
_SPLIT = msgspec.json.Decoder(tuple[dict[str, Raw], dict[str, str]])


def split_state(execute: Execute, code: str, state: Raw) -> Raw:
    """Store a large state's large fields, and give an array of the rest and their hashes."""
    if len(state) <= SMALL_STATE:
        return state
    small, hashes = {}, {}
    for name, field in _FIELDS.decode(state).items():
        if len(field) <= SMALL_FIELD:
            small[name] = field
            continue
        key = hashes[name] = _key(bytes(field))
        if not execute("SELECT 1 FROM parts WHERE code = ? AND hash = ?", [code, key]).fetchone():
            execute("INSERT INTO parts VALUES (?, ?, ?)", [code, key, zlib.compress(bytes(field))])
    return Raw(msgspec.json.encode((small, hashes)))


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
        row = execute(query, [code, key]).fetchone()
        try:
            fields[name] = Raw(zlib.decompress(row[0]))
        except (TypeError, zlib.error):
            raise msgspec.DecodeError(f'Its "{name}" are missing or damaged.') from None
    return Raw(msgspec.json.encode(fields))
