"""A table and its rematches, which are one chain.

Everyone is at the table of the chain that they were last called to, unless that has been deleted.
"""

import time

from warptable.tables.transaction import Transaction

_LAST_BY = """SELECT table_code FROM chains JOIN tables ON code = table_code
              WHERE chain = (SELECT chain FROM chains WHERE table_code = ?)
              AND code NOT IN (SELECT code FROM deleted) ORDER BY {} DESC LIMIT 1"""


def current(db: Transaction, code: str) -> str | None:
    """The table where everyone from this one is now. It is None if no such table is left."""
    return _last_by(db, code, "called")


def newest(db: Transaction, code: str) -> str | None:
    return _last_by(db, code, "made")


def is_gone(db: Transaction, code: str) -> bool:
    """Was there such a table, which has since been deleted or erased?"""
    in_a_chain = db.execute("SELECT 1 FROM chains WHERE table_code = ?", [code]).fetchone()
    return (bool(in_a_chain) or db.body(code) is not None) and not db.exists(code)


def call_to(db: Transaction, code: str) -> None:
    """Bring everyone to this table. The call is the latest, even if the clock has gone back."""
    (latest,) = db.execute("SELECT coalesce(max(called), 0) FROM chains").fetchone()
    db.execute(
        """INSERT INTO chains VALUES (:code, :code, :now, :now)
           ON CONFLICT (table_code) DO UPDATE SET called = :now""",
        {"code": code, "now": max(time.time(), latest + 0.001)},
    )


def extend(db: Transaction, code: str, rematch: str) -> None:
    """Add a rematch to a table's chain, and bring everyone to it."""
    db.execute("INSERT OR IGNORE INTO chains VALUES (:code, :code, 0, 0)", {"code": code})
    call_to(db, rematch)
    db.execute(
        """UPDATE chains SET chain = (SELECT chain FROM chains WHERE table_code = ?)
           WHERE table_code = ?""",
        [code, rematch],
    )


def _last_by(db: Transaction, code: str, column: str) -> str | None:
    row = db.execute(_LAST_BY.format(column), [code]).fetchone()
    return row[0] if row else code if db.exists(code) else None
