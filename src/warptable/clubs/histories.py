"""Keeps each club's history in step with its tables, and reads again only those that changed."""

from collections.abc import Sequence
from contextlib import suppress
from threading import Lock
from typing import NamedTuple

import msgspec
from cachetools import LRUCache

from warptable.clubs import storage
from warptable.clubs.games import Game
from warptable.clubs.history import History
from warptable.clubs.results import Result, read_result, result_of
from warptable.clubs.seating import linked
from warptable.clubs.storage import Listed
from warptable.engine.errors import WarptableError
from warptable.tables.store import Store
from warptable.tables.transaction import Transaction

CLUBS_REMEMBERED = 16


class _Remembered(NamedTuple):
    listed: list[Listed]
    games: dict[Listed, Game]
    history: History


class Histories:
    """Whoever changes a table, in whichever process, its time of saving shows it."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._lock = Lock()
        self._remembered: LRUCache[str, _Remembered] = LRUCache(CLUBS_REMEMBERED)

    def of(self, code: str) -> History:
        """With this season's ladders worked out. The first time, a long history takes seconds."""
        with self._lock:
            with self._store.reading() as db:
                club, listed = storage.load(db, code), storage.tables_of(db, code)
            was = self._remembered.get(code)
            if was and was.listed == listed and was.history.club == club:
                return was.history

            known = was.games if was else {}
            games = {row: known[row] for row in listed if row in known}
            games |= self._read(code, [row for row in listed if row not in known])
            read = {game.code for game in games.values()}
            unreadable = [row.code for row in listed if row.code not in read]
            history = History(club, [*games.values()], unreadable, was.history if was else None)
            history.ladders(history.this_season)
            self._remembered[code] = _Remembered(listed, games, history)
            return history

    def derive(self, code: str, table_code: str) -> None:
        """Save one result now, so that a program's thousands do not all wait for the next page."""
        with self._store.reading() as db:
            rows = storage.listed_as(db, code, table_code)
        self._read(code, rows)

    def warm_up(self) -> None:
        """Spare the first visitor the wait."""
        with suppress(WarptableError):
            with self._store.reading() as db:
                codes = [club.code for club in storage.clubs(db)]
            for code in codes[:CLUBS_REMEMBERED]:
                self.of(code)

    def _read(self, code: str, rows: Sequence[Listed]) -> dict[Listed, Game]:
        """A transaction for each, so that tables in play wait for none of this."""
        games, derived = {}, {}
        for row in rows:
            with suppress(WarptableError), self._store.reading() as db:
                is_current = row.derived_at == row.updated
                if is_current and (result := read_result(storage.saved_result(db, row.code))):
                    games[row] = Game.of(row.code, result, storage.read_links(row.links))
                else:
                    derived[row] = result_of(db, db.table(row.code))
        if derived:
            games |= self._store.write(lambda db: _keep(db, code, derived))
        return games


def _keep(db: Transaction, code: str, derived: dict[Listed, Result]) -> dict[Listed, Game]:
    """Save results. Anyone who has joined a table since it began is looked for by name."""
    club, games = storage.load(db, code), {}
    for row, result in derived.items():
        if (now_in := storage.club_of(db, row.code)) and now_in.code == code:
            people = (each.name for each in result.entrants if not each.is_a_bot)
            known = storage.links_of(db, row.code)
            links = {**known, **linked(club, people, known)}
            storage.link(db, code, row.code, links)
            storage.save_result(db, row.code, row.updated, msgspec.json.encode(result))
            kept = row._replace(derived_at=row.updated, links=msgspec.json.encode(links))
            games[kept] = Game.of(row.code, result, links)
    return games
