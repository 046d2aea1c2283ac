"""The files that each browser keeps for a game, such as characters."""

from warptable.tables.errors import TableError
from warptable.tables.transaction import Transaction

MOST_OF_A_KIND = 200


class StoredUserFiles:
    def __init__(self, db: Transaction, browser: str, game_id: str) -> None:
        self._db, self._browser, self._game_id = db, browser, game_id

    def files(self, kind: str) -> dict[str, bytes]:
        return self._db.user_files(self._browser, self._game_id, kind)

    def put(self, kind: str, key: str, saved: bytes) -> None:
        if len(self.files(kind).keys() | {key}) > MOST_OF_A_KIND:
            raise TableError(f"There are {MOST_OF_A_KIND} saved already. Delete one first.")
        self._db.save_user_file(self._browser, self._game_id, kind, key, saved)

    def remove(self, kind: str, key: str) -> None:
        self._db.save_user_file(self._browser, self._game_id, kind, key, None)
