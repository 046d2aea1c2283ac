"""All of the SQL that reads and writes tables."""

import sqlite3
import time
from collections.abc import Iterator, Mapping
from hashlib import sha256

import msgspec
from msgspec.structs import replace

from warptable.engine.wording import quote
from warptable.tables.errors import NoSuchTableError, StoreError
from warptable.tables.model import NO_STATE, Notice, Preset, Step, Table
from warptable.tables.state_chunks import join_state, split_state
from warptable.tables.tokens import new_code

DAMAGE = (msgspec.DecodeError, ValueError, LookupError, TypeError, AssertionError)
"""What reading a row can raise if it is not as it was written."""
_TABLE = msgspec.json.Decoder(Table)
_STEP = msgspec.json.Decoder(Step)


class Transaction:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._execute = connection.execute

    def table(self, code: str) -> Table:
        row = self._execute("SELECT body FROM tables WHERE code = ?", [code]).fetchone()
        if row is None:
            raise NoSuchTableError(f"There is no table with the code {quote(code)}.")
        try:
            table = _TABLE.decode(row[0])
            table = replace(table, state=join_state(self._execute, code, table.state))
            if table.state_format > table.plugin.state_format:
                raise StoreError(f"Table {code} was saved by a newer Warptable. Update to open it.")
            table.finished  # noqa: B018 (decodes the state, so that damage shows here)
        except StoreError:
            raise
        except DAMAGE as error:
            raise StoreError(f"Table {code} cannot be opened: {error}") from error
        return table

    def codes(self) -> list[str]:
        """Every table's, the last played first."""
        return [code for (code,) in self._execute("SELECT code FROM tables ORDER BY updated DESC")]

    def last_updated(self, code: str) -> float | None:
        row = self._execute("SELECT updated FROM tables WHERE code = ?", [code]).fetchone()
        return row[0] if row else None

    def exists(self, code: str) -> bool:
        return self.last_updated(code) is not None

    def unused_code(self) -> str:
        while self.exists(code := new_code()):
            pass
        return code

    def save(self, table: Table) -> Table:
        table = table.but(updated=time.time())
        split = replace(table, state=split_state(self._execute, table.code, table.state))
        self._execute(
            """INSERT INTO tables VALUES (?, ?, ?)
               ON CONFLICT (code) DO UPDATE SET updated = excluded.updated, body = excluded.body""",
            [table.code, table.updated, msgspec.json.encode(split)],
        )
        return table

    def delete(self, code: str) -> None:
        if not self._execute("DELETE FROM tables WHERE code = ?", [code]).rowcount:
            raise NoSuchTableError(f"There is no table with the code {quote(code)}.")

    def steps(self, code: str, first: int, last: int, *, states: bool = True) -> list[Step]:
        """The steps from `first` to `last`. A log needs no states, and is quicker without."""
        rows = self._execute(
            "SELECT body FROM steps WHERE code = ? AND number BETWEEN ? AND ? ORDER BY number",
            [code, first, last],
        )
        try:
            steps = [_STEP.decode(body) for (body,) in rows]
            return [
                replace(
                    step, state=join_state(self._execute, code, step.state) if states else NO_STATE
                )
                for step in steps
            ]
        except DAMAGE as error:
            raise StoreError(f"The log of table {code} is damaged: {error}") from error

    def steps_back(self, code: str, last: int, batch: int = 1) -> Iterator[Step]:
        """From this step back to the opening, read in batches only as far as the caller goes."""
        for number in range(last, -1, -batch):
            yield from reversed(self.steps(code, number - batch + 1, number, states=False))

    def add_step(self, code: str, step: Step) -> None:
        """Add a step, in place of any undone ones that waited for a redo."""
        self._execute("DELETE FROM steps WHERE code = ? AND number >= ?", [code, step.number])
        step = replace(step, state=split_state(self._execute, code, step.state))
        self._execute(
            "INSERT INTO steps VALUES (?, ?, ?)", [code, step.number, msgspec.json.encode(step)]
        )

    def notices(self, code: str, first: int, last: int) -> list[Notice]:
        rows = self._execute(
            """SELECT after_step, text, for_guests FROM notices
               WHERE code = ? AND after_step BETWEEN ? AND ? ORDER BY id""",
            [code, first, last],
        )
        return [
            Notice(after, text, guests and msgspec.json.decode(guests))
            for after, text, guests in rows
        ]

    def add_notice(
        self, table: Table, text: str, for_guests: Mapping[str, str] | None = None
    ) -> None:
        """Add a notice after the table's step. Later ones move back, so an undo hides none."""
        self._execute(
            "UPDATE notices SET after_step = :step WHERE code = :code AND after_step > :step",
            {"code": table.code, "step": table.step},
        )
        self._execute(
            "INSERT INTO notices (code, after_step, text, for_guests) VALUES (?, ?, ?, ?)",
            [table.code, table.step, text, for_guests and msgspec.json.encode(for_guests)],
        )

    def give_token(self, browser: str, code: str, token: str) -> None:
        self._execute(
            "INSERT OR IGNORE INTO keyrings VALUES (?, ?, ?)", [_hashed(browser), code, token]
        )

    def mark_seen(self, code: str, reading: str) -> bool:
        """Remember a reading's id, and say whether it was new."""
        added = self._execute("INSERT OR IGNORE INTO readings VALUES (?, ?)", [code, reading])
        return bool(added.rowcount)

    def copy_to_rematch(self, from_code: str, to_code: str) -> None:
        """Give a rematch the same people's tokens, and the ids of the results already seen."""
        self._execute(
            "INSERT INTO readings SELECT ?, id FROM readings WHERE code = ?", [to_code, from_code]
        )
        self._execute(
            "INSERT INTO keyrings SELECT browser, ?, token FROM keyrings WHERE code = ?",
            [to_code, from_code],
        )

    def tokens(self, browser: str, code: str) -> list[str]:
        rows = self._execute(
            "SELECT token FROM keyrings WHERE browser = ? AND code = ?", [_hashed(browser), code]
        )
        return [token for (token,) in rows]

    def browser_codes(self, browser: str) -> list[str]:
        """The tables that this browser has had a token for, the last played first."""
        rows = self._execute(
            """SELECT code FROM tables WHERE code IN (SELECT code FROM keyrings WHERE browser = ?)
               ORDER BY updated DESC""",
            [_hashed(browser)],
        )
        return [code for (code,) in rows]

    def presets(self, game_id: str, browser: str = "") -> dict[str, Preset]:
        rows = self._execute(
            "SELECT name, options, browser = ? FROM presets WHERE game = ? ORDER BY name",
            [_hashed(browser), game_id],
        )
        return {name: Preset(msgspec.json.decode(body), bool(own)) for name, body, own in rows}

    def save_preset(self, game_id: str, name: str, browser: str, options: object) -> None:
        self._execute(
            "INSERT OR REPLACE INTO presets VALUES (?, ?, ?, ?)",
            [game_id, name, _hashed(browser), msgspec.json.encode(options)],
        )

    def delete_preset(self, game_id: str, name: str) -> None:
        self._execute("DELETE FROM presets WHERE game = ? AND name = ?", [game_id, name])

    def user_files(self, browser: str, game_id: str, kind: str) -> dict[str, bytes]:
        rows = self._execute(
            "SELECT key, body FROM shelves WHERE (browser, game, kind) = (?, ?, ?) ORDER BY rowid",
            [_hashed(browser), game_id, kind],
        )
        return dict(rows)

    def save_user_file(
        self, browser: str, game_id: str, kind: str, key: str, body: bytes | None
    ) -> None:
        place = [_hashed(browser), game_id, kind, key]
        if body is None:
            self._execute(
                "DELETE FROM shelves WHERE (browser, game, kind, key) = (?, ?, ?, ?)", place
            )
        else:
            self._execute(
                """INSERT INTO shelves VALUES (?, ?, ?, ?, ?)
                   ON CONFLICT (browser, game, kind, key) DO UPDATE SET body = excluded.body""",
                [*place, body],
            )

    def all_user_files(self) -> list[tuple[str, str, bytes]]:
        return self._execute("SELECT game, kind, body FROM shelves ORDER BY rowid").fetchall()


def _hashed(browser: str) -> str:
    """What is stored in place of a cookie, which would open tables in other data folders too."""
    return sha256(browser.encode(errors="replace")).hexdigest()
