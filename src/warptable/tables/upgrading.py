"""Runs each game's upgrades on the tables that an older release saved."""

import sqlite3
from collections.abc import Iterable, Iterator

import msgspec
from msgspec import Raw

from warptable.engine.errors import SetupError
from warptable.kit.registry import find_plugin
from warptable.kit.upgrades import Json, Upgrade
from warptable.tables.rows import DAMAGE
from warptable.tables.state_chunks import join_state, split_state
from warptable.tables.transaction import Transaction

_FORMATS = """SELECT code, json_extract(text, '$.game_id'), json_extract(text, '$.state_format')
              FROM (SELECT code, CAST(body AS TEXT) AS text FROM tables) WHERE json_valid(text)"""
_FAILED = "failed upgrade"


def outdated_tables(connection: sqlite3.Connection) -> dict[str, int]:
    """The format of each table that has upgrades waiting, unless they have already failed."""
    failed = set(
        connection.execute("SELECT code, key FROM damaged_rows WHERE source = ?", [_FAILED])
    )
    return {
        code: version
        for code, game_id, version in connection.execute(_FORMATS).fetchall()
        if _upgrades(game_id, version) and (code, str(version)) not in failed
    }


def upgrade_tables(connection: sqlite3.Connection) -> None:
    """Upgrade them all, inside the caller's transaction.

    One that is damaged is left as it is, and is repaired when it is first read.
    """
    for code, version in outdated_tables(connection).items():
        connection.execute("SAVEPOINT upgrade")
        try:
            _SavedTable(connection, code).upgrade()
        except (*DAMAGE, sqlite3.IntegrityError):
            connection.execute("ROLLBACK TO upgrade")
            Transaction(connection).keep_damaged(code, _FAILED, str(version), None)
        connection.execute("RELEASE upgrade")


def _upgrades(game_id: object, version: object) -> tuple[Upgrade, ...]:
    try:
        return find_plugin(game_id).upgrades[version - 1 :] if isinstance(version, int) else ()
    except SetupError:
        return ()  # Its game is not installed now, and may be again.


class _SavedTable:
    """One table's rows, as plain JSON."""

    def __init__(self, connection: sqlite3.Connection, code: str) -> None:
        self._execute, self._code = connection.execute, code
        (body,) = self._execute("SELECT body FROM tables WHERE code = ?", [code]).fetchone()
        self._fields: Json = msgspec.json.decode(body)

    def upgrade(self) -> None:
        fields = self._fields
        for upgrade in _upgrades(fields["game_id"], fields["state_format"]):
            # Old steps go below zero, so that new ones can be written while those are read.
            self._flip_step_numbers()
            if (steps := upgrade(fields, self._old_steps)) is None:
                self._flip_step_numbers()
            else:
                self._replace_steps(steps)
            fields["state_format"] += 1
        self._execute("DELETE FROM spares WHERE code = ?", [self._code])
        self._execute(
            "UPDATE tables SET body = ? WHERE code = ?", [msgspec.json.encode(fields), self._code]
        )

    def _flip_step_numbers(self) -> None:
        self._execute("UPDATE steps SET number = -1 - number WHERE code = ?", [self._code])

    def _old_steps(self) -> Iterator[Json]:
        number = -1
        query = "SELECT CAST(body AS BLOB) FROM steps WHERE code = ? AND number = ?"
        while row := self._execute(query, [self._code, number]).fetchone():
            step = msgspec.json.decode(row[0])
            state = join_state(self._execute, self._code, Raw(msgspec.json.encode(step["state"])))
            yield step | {"state": msgspec.json.decode(state)}
            number -= 1

    def _replace_steps(self, steps: Iterable[Json]) -> None:
        """What pointed at an old step now points at the last step that was added after it."""
        fields, old, moved = self._fields, 0, {}
        for number, step in enumerate(steps):
            old = step.get("number", old)
            moved[old] = number
            state = split_state(self._execute, self._code, Raw(msgspec.json.encode(step["state"])))
            body = msgspec.json.encode(step | {"number": number, "state": state})
            self._execute("INSERT INTO steps VALUES (?, ?, ?)", [self._code, number, body])
            if old == fields["step"]:
                fields["state"] = state
        self._execute("DELETE FROM steps WHERE code = ? AND number < 0", [self._code])
        if not moved and fields["state"] is None:
            return  # It is still in its lobby.
        fields["step"], fields["last_step"] = moved[fields["step"]], moved[fields["last_step"]]
        notices = self._execute("SELECT id, after_step FROM notices WHERE code = ?", [self._code])
        for notice, after in notices.fetchall():
            self._execute("UPDATE notices SET after_step = ? WHERE id = ?", [moved[after], notice])
