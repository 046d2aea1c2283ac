"""How long a table lingers over its animations and its bots' turns."""

from collections.abc import Collection

from msgspec import Struct

from warptable.engine.wording import listing, quote
from warptable.tables.errors import TableError
from warptable.tables.hosting import hosted
from warptable.tables.model import Table
from warptable.tables.transaction import Transaction


class Pace(Struct, frozen=True):
    name: str
    share: float
    """Of the full time that motion and bots' pauses take. At 0, nothing is acted out."""


RELAXED, QUICK, INSTANT = PACES = Pace("relaxed", 1), Pace("quick", 0.35), Pace("instant", 0)
_BY_NAME = {pace.name: pace for pace in PACES}


def pace_of(table: Table) -> Pace:
    """The host's choice. Until they make one, a table is quick if people must wait for bots."""
    return _BY_NAME.get(table.pace) or (QUICK if any(s.bot for s in table.seats) else RELAXED)


def set_pace(db: Transaction, code: str, tokens: Collection[str], name: str) -> Table:
    table = hosted(db, code, tokens)
    if name not in _BY_NAME:
        raise TableError(f"There is no pace {quote(name)}. Choose {listing(_BY_NAME, 'or')}.")
    return db.save(table.but(pace=name))
