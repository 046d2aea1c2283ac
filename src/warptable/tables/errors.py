"""Why a table refused."""

from warptable.engine.errors import WarptableError


class TableError(WarptableError):
    """The table cannot do that as it stands."""


class NoSuchTableError(TableError):
    pass


class NotAllowedError(TableError):
    """Someone else could, but not whoever asked."""


class StaleError(TableError):
    """The table has moved on since the asker last saw it."""


class StoreError(WarptableError):
    """The data folder, its database or one table in it cannot be read or written."""


class UnsavableError(TableError):
    """What came of it could not have been read back, so it was not saved."""


class DamagedTableError(StoreError):
    """One table's rows are not as they were written."""

    def __init__(self, code: str, cause: object) -> None:
        super().__init__(code, str(cause))
        self.code = code

    def __str__(self) -> str:
        return f"Table {self.code} cannot be opened: {self.args[1]}"


class RepairedError(StoreError):
    """A change met damage and was not made. The table is repaired, so it can be tried again."""


def not_saved(cause: Exception) -> StoreError:
    return StoreError(f"That could not be saved, so nothing changed: {cause}.")
