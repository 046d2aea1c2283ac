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
