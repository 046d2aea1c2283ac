"""The files that each browser keeps for a game, such as characters."""

from warptable.tables.errors import TableError
from warptable.tables.transaction import Transaction, browser_key

MOST_OF_A_KIND = 200


class StoredUserFiles:
    def __init__(self, db: Transaction, browser: str, game_id: str) -> None:
        self._execute, self._owner = db.execute, (browser_key(browser), game_id)

    def files(self, kind: str) -> dict[str, bytes]:
        rows = self._execute(
            "SELECT key, body FROM shelves WHERE (browser, game, kind) = (?, ?, ?) ORDER BY rowid",
            [*self._owner, kind],
        )
        return dict(rows)

    def put(self, kind: str, key: str, saved: bytes) -> None:
        if len(self.files(kind).keys() | {key}) > MOST_OF_A_KIND:
            raise TableError(f"There are {MOST_OF_A_KIND} saved already. Delete one first.")
        self._execute(
            """INSERT INTO shelves VALUES (?, ?, ?, ?, ?)
               ON CONFLICT (browser, game, kind, key) DO UPDATE SET body = excluded.body""",
            [*self._owner, kind, key, saved],
        )

    def remove(self, kind: str, key: str) -> None:
        self._execute(
            "DELETE FROM shelves WHERE (browser, game, kind, key) = (?, ?, ?, ?)",
            [*self._owner, kind, key],
        )


def all_user_files(db: Transaction) -> list[tuple[str, str, bytes]]:
    """The game, kind and contents of every browser's files, less those kept only for undoing."""
    query = "SELECT game, kind, body FROM shelves WHERE kind NOT LIKE '%-history' ORDER BY rowid"
    return db.execute(query).fetchall()
