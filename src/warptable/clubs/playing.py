"""What a club is playing, and so where a screen of one of its tables, or of any, should be."""

import time

from msgspec.structs import replace

from warptable.clubs import storage
from warptable.clubs.model import SECONDS_BETWEEN_NIGHTS, Club
from warptable.tables import chains
from warptable.tables.model import Table
from warptable.tables.transaction import Transaction

SECONDS_FOR_THE_END_SCREEN = 60


def on_show(db: Transaction, club: Club) -> str | None:
    """The table that the club's TV shows: one that is being played tonight, or has just ended."""
    code, called = storage.last_called(db, club.code) or ("", 0)
    if called <= club.set_aside:
        return None
    idle = time.time() - (db.last_updated(code) or 0)
    if idle < SECONDS_FOR_THE_END_SCREEN:
        return code
    return code if idle < SECONDS_BETWEEN_NIGHTS and not db.table(code).finished else None


def in_play(db: Transaction, club: Club) -> Table | None:
    table = db.table(code) if (code := on_show(db, club)) else None
    return None if table is None or table.finished else table


def set_aside(db: Transaction, club: Club) -> Club:
    """Go back to the night so far. A game that is not over can be carried on later."""
    _, called = storage.last_called(db, club.code) or ("", 0)
    return storage.save(db, replace(club, set_aside=max(called, club.set_aside)))


def lead(db: Transaction, code: str) -> str:
    """Where everyone from this table is now: "t/CODE", "c/CODE" between a club's games, or ""."""
    current = chains.current(db, code)
    club = storage.club_of(db, code)
    if not club and current and current != code:
        club = storage.club_of(db, current)
    if club:
        return f"t/{shown}" if (shown := on_show(db, club)) else f"c/{club.code}"
    return f"t/{current}" if current else ""
