"""The SQL that reads and writes tables, their logs and their tokens."""

import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from hashlib import sha256
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from warptable.engine.game import AnyGame
from warptable.engine.wording import quote
from warptable.tables.decoded_tables import DecodedTables
from warptable.tables.errors import DamagedTableError, NoSuchTableError
from warptable.tables.model import Notice, Step, Table
from warptable.tables.read_back import encoded
from warptable.tables.rows import (
    DAMAGE,
    TABLE,
    NewerTableError,
    checked_table,
    read_step,
    read_table,
    spare_of,
)
from warptable.tables.state_chunks import split_state
from warptable.tables.tokens import new_code

T = TypeVar("T")

DAYS_KEPT_AFTER_DELETING = 30
SECONDS_KEPT_AFTER_DELETING = DAYS_KEPT_AFTER_DELETING * 24 * 3600
STEPS_CHECKED_ON_OPENING = 200
_NOT_DELETED = "code NOT IN (SELECT code FROM deleted)"


def no_such_table(code: str) -> NoSuchTableError:
    return NoSuchTableError(f"There is no table with the code {quote(code)}.")


class Transaction:
    """Given a way to `repair`, it reads past damage. Otherwise it raises `DamagedTableError`.

    The end of a table's log is checked when it is first read, unless it is among the `checked`.
    """

    def __init__(
        self,
        connection: sqlite3.Connection,
        repair: Callable[[DamagedTableError], None] | None = None,
        checked: set[str] | None = None,
        decoded: DecodedTables | None = None,
    ) -> None:
        self.execute, self._repair, self._checked = connection.execute, repair, checked
        self._decoded = decoded
        self._rules: dict[str, type[AnyGame]] = {}

    def table(self, code: str) -> Table:
        return self._past_damage(code, lambda: self._table(code, _NOT_DELETED))

    def deleted_table(self, code: str) -> Table:
        """One of those that `deleted` lists."""
        return self._past_damage(code, lambda: self._table(code))

    def codes(self) -> list[str]:
        """Every table's, the last played first."""
        rows = self.execute(f"SELECT code FROM tables WHERE {_NOT_DELETED} ORDER BY updated DESC")
        return [code for (code,) in rows]

    def last_updated(self, code: str) -> float | None:
        query = f"SELECT updated FROM tables WHERE code = ? AND {_NOT_DELETED}"
        row = self.execute(query, [code]).fetchone()
        return row[0] if row else None

    def last_updated_of(self, codes: Iterable[str]) -> dict[str, float]:
        query = f"""SELECT code, updated FROM tables
                    WHERE code IN (SELECT value FROM json_each(?)) AND {_NOT_DELETED}"""
        return dict(self.execute(query, [msgspec.json.encode(list(codes)).decode()]))

    def exists(self, code: str) -> bool:
        return self.last_updated(code) is not None

    def unused_code(self) -> str:
        """One that not even a deleted table has, nor an erased one that still leads to others."""
        taken = """SELECT 1 FROM tables WHERE code = :code
                   UNION ALL SELECT 1 FROM imports WHERE code = :code
                   UNION ALL SELECT 1 FROM chains WHERE table_code = :code"""
        while self.execute(taken, {"code": (code := new_code())}).fetchone():
            pass
        return code

    def importing_codes(self) -> list[str]:
        """Those that are kept for tables which are still being moved in."""
        return [code for (code,) in self.execute("SELECT code FROM imports")]

    def save(self, table: Table) -> Table:
        table = table.but(updated=time.time())
        split = replace(table, state=split_state(self.execute, table.code, table.state))
        body = encoded(split, Table, "table")
        table.settled_options  # noqa: B018 (refuses options that could not be read back)
        self.execute(
            """INSERT INTO tables VALUES (?, ?, ?)
               ON CONFLICT (code) DO UPDATE SET updated = excluded.updated, body = excluded.body""",
            [table.code, table.updated, body],
        )
        self.execute(
            """INSERT INTO spares VALUES (?, ?)
               ON CONFLICT (code) DO UPDATE SET body = excluded.body WHERE body != excluded.body""",
            [table.code, spare_of(table)],
        )
        if self._decoded:
            self._decoded.keep(body, table)
        return table

    def delete(self, code: str) -> None:
        """Hide a table. It can be restored until it is purged."""
        if not self.exists(code):
            raise no_such_table(code)
        self.execute("INSERT INTO deleted VALUES (?, ?)", [code, time.time()])

    def deleted(self, browser: str | None = None) -> dict[str, float]:
        """Until when each deleted table can be restored: all of them, or one browser's."""
        rows = self.execute(
            """SELECT code, at + :kept FROM deleted WHERE at + :kept > :now
               AND (:browser IS NULL
                    OR code IN (SELECT code FROM keyrings WHERE browser = :browser))
               ORDER BY at DESC""",
            {
                "kept": SECONDS_KEPT_AFTER_DELETING,
                "now": time.time(),
                "browser": None if browser is None else browser_key(browser),
            },
        )
        return dict(rows)

    def restore(self, code: str) -> None:
        if code not in self.deleted():
            raise NoSuchTableError(
                f"No table with the code {quote(code)} was deleted in the last "
                f"{DAYS_KEPT_AFTER_DELETING} days."
            )
        self.execute("DELETE FROM deleted WHERE code = ?", [code])

    def purge_deleted(self) -> None:
        """Erase the tables that can no longer be restored."""
        self.execute(
            "DELETE FROM tables WHERE code IN (SELECT code FROM deleted WHERE at <= ?)",
            [time.time() - SECONDS_KEPT_AFTER_DELETING],
        )

    def keep_damaged(self, code: str, source: str, key: str, body: bytes | None) -> None:
        """Keep a row of the SQL table `source` that a repair is about to replace."""
        self.execute(
            "INSERT INTO damaged_rows VALUES (?, ?, ?, ?, ?)",
            [code, time.time(), source, key, body],
        )

    def steps(self, code: str, first: int, last: int, *, states: bool = True) -> list[Step]:
        """The steps from `first` to `last`. A log needs no states, and is quicker without."""
        return self._past_damage(code, lambda: self._steps(code, max(first, 0), last, states))

    def steps_back(self, code: str, last: int, batch: int = 1) -> Iterator[Step]:
        """From this step back to the opening, read in batches only as far as the caller goes."""
        for number in range(last, -1, -batch):
            yield from reversed(self.steps(code, number - batch + 1, number, states=False))

    def add_step(self, code: str, step: Step) -> None:
        """Add a step, in place of any undone ones that waited for a redo."""
        self.execute("DELETE FROM steps WHERE code = ? AND number >= ?", [code, step.number])
        step = replace(step, state=split_state(self.execute, code, step.state))
        body = encoded(step, Step, "log")
        self.execute("INSERT INTO steps VALUES (?, ?, ?)", [code, step.number, body])

    def notices(self, code: str, first: int, last: int) -> list[Notice]:
        rows = self.execute(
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
        self.execute(
            "UPDATE notices SET after_step = :step WHERE code = :code AND after_step > :step",
            {"code": table.code, "step": table.step},
        )
        self.execute(
            "INSERT INTO notices (code, after_step, text, for_guests) VALUES (?, ?, ?, ?)",
            [table.code, table.step, text, for_guests and msgspec.json.encode(for_guests)],
        )

    def give_token(self, browser: str, code: str, token: str) -> None:
        self.execute(
            "INSERT OR IGNORE INTO keyrings VALUES (?, ?, ?)", [browser_key(browser), code, token]
        )

    def mark_seen(self, code: str, reading: str) -> bool:
        """Remember a reading's id, and say whether it was new."""
        added = self.execute("INSERT OR IGNORE INTO readings VALUES (?, ?)", [code, reading])
        return bool(added.rowcount)

    def copy_to_rematch(self, from_code: str, to_code: str) -> None:
        """Give a rematch the same people's tokens, the pictures, and the ids of results seen."""
        self.execute(
            "INSERT INTO pictures SELECT ?, id, body FROM pictures WHERE code = ?",
            [to_code, from_code],
        )
        self.execute(
            "INSERT INTO readings SELECT ?, id FROM readings WHERE code = ?", [to_code, from_code]
        )
        self.execute(
            "INSERT INTO keyrings SELECT browser, ?, token FROM keyrings WHERE code = ?",
            [to_code, from_code],
        )

    def tokens(self, browser: str, code: str) -> list[str]:
        rows = self.execute(
            "SELECT token FROM keyrings WHERE browser = ? AND code = ?",
            [browser_key(browser), code],
        )
        return [token for (token,) in rows]

    def keyrings(self, code: str) -> dict[str, list[str]]:
        """Every browser's tokens for a table, by `browser_key`."""
        rows = self.execute("SELECT browser, token FROM keyrings WHERE code = ?", [code])
        keyrings: dict[str, list[str]] = {}
        for browser, token in rows.fetchall():
            keyrings.setdefault(browser, []).append(token)
        return keyrings

    def browser_codes(self, browser: str) -> list[str]:
        """The tables that this browser has had a token for, the last played first."""
        rows = self.execute(
            f"""SELECT code FROM tables WHERE code IN (SELECT code FROM keyrings WHERE browser = ?)
                AND {_NOT_DELETED} ORDER BY updated DESC""",
            [browser_key(browser)],
        )
        return [code for (code,) in rows]

    def hosted_codes(self, browser: str) -> set[str]:
        """The tables whose host's token this browser has, found without opening each one."""
        rows = self.execute(
            """SELECT code FROM keyrings JOIN tables USING (code)
               WHERE browser = ? AND token = CASE WHEN json_valid(CAST(body AS TEXT))
                   THEN json_extract(CAST(body AS TEXT), '$.host_token') END""",
            [browser_key(browser)],
        )
        return {code for (code,) in rows}

    def body(self, code: str) -> bytes | None:
        """A table's row as it is stored, which every change to the table alters."""
        query = "SELECT CAST(body AS BLOB) FROM tables WHERE code = ?"
        row = self.execute(query, [code]).fetchone()
        return row[0] if row else None

    def _table(self, code: str, condition: str = "TRUE") -> Table:
        query = f"SELECT CAST(body AS BLOB) FROM tables WHERE code = ? AND {condition}"
        if not (row := self.execute(query, [code]).fetchone()):
            raise no_such_table(code)
        table = self._decode(code, row[0] or b"")
        self._rules[code] = table.plugin.rules
        if self._checked is not None and code not in self._checked:
            query = "SELECT count(*) FROM steps WHERE code = ?"
            (found,) = self.execute(query, [code]).fetchone()
            if found != (0 if table.in_lobby else table.last_step + 1):
                raise ValueError("Its log is not as long as it should be.")
            if found:
                first = max(table.step - STEPS_CHECKED_ON_OPENING, 0)
                self._steps(code, first, table.last_step, states=False)
            self._checked.add(code)
        return table

    def _decode(self, code: str, body: bytes) -> Table:
        if self._decoded and (table := self._decoded.find(code, body)):
            return checked_table(table, code)
        table = read_table(self.execute, code, body)
        if self._decoded:
            self._decoded.keep(body, table)
        return table

    def _steps(self, code: str, first: int, last: int, states: bool) -> list[Step]:
        if code not in self._rules:
            self._rules[code] = self._row(code).plugin.rules
        rows = self.execute(
            """SELECT CAST(body AS BLOB) FROM steps
               WHERE code = ? AND number BETWEEN ? AND ? ORDER BY number""",
            [code, first, last],
        ).fetchall()
        rules = self._rules[code]
        steps = [read_step(self.execute, code, rules, body, with_state=states) for (body,) in rows]
        if len(steps) <= last - first:
            row = self._row(code)
            last = -1 if row.in_lobby else min(last, row.last_step)
        if [step.number for step in steps] != list(range(first, last + 1)):
            raise ValueError("A step is missing from its log.")
        return steps

    def _row(self, code: str) -> Table:
        if (body := self.body(code)) is None:
            raise no_such_table(code)
        return TABLE.decode(body)

    def _past_damage(self, code: str, read: Callable[[], T]) -> T:
        try:
            return _reporting_damage(code, read)
        except DamagedTableError as damage:
            if not self._repair:
                raise
            self._repair(damage)
        self._rules.pop(code, None)
        return _reporting_damage(code, read)


def _reporting_damage(code: str, read: Callable[[], T]) -> T:
    try:
        return read()
    except (NewerTableError, NoSuchTableError):
        raise
    except DAMAGE as error:
        raise DamagedTableError(code, error) from error


def browser_key(browser: str) -> str:
    """What is stored in place of a cookie, which would open tables in other data folders too."""
    return sha256(browser.encode(errors="replace")).hexdigest()
