"""The database's layout. Its `user_version` counts the migrations that it has had."""

import sqlite3

from warptable.tables.errors import StoreError

# Released migrations never change. A new layout is one more entry.
MIGRATIONS = (
    (
        "CREATE TABLE tables (code TEXT PRIMARY KEY, updated REAL NOT NULL, body BLOB NOT NULL)",
        """CREATE TABLE steps (
            code TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
            number INTEGER NOT NULL,
            body BLOB NOT NULL,
            PRIMARY KEY (code, number))""",
        """CREATE TABLE notices (
            id INTEGER PRIMARY KEY,
            code TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
            after_step INTEGER NOT NULL,
            text TEXT NOT NULL)""",
        "CREATE INDEX notices_by_step ON notices (code, after_step)",
        """CREATE TABLE keyrings (
            browser TEXT NOT NULL,
            code TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
            token TEXT NOT NULL,
            PRIMARY KEY (browser, code, token))""",
        "CREATE INDEX keyrings_by_table ON keyrings (code)",
        """CREATE TABLE presets (
            game TEXT NOT NULL,
            name TEXT NOT NULL,
            browser TEXT NOT NULL,
            options BLOB NOT NULL,
            PRIMARY KEY (game, name))""",
        """CREATE TABLE parts (
            code TEXT NOT NULL REFERENCES tables ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
            hash TEXT NOT NULL,
            body BLOB NOT NULL,
            PRIMARY KEY (code, hash))""",
        """CREATE TABLE readings (
            code TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
            id TEXT NOT NULL,
            PRIMARY KEY (code, id))""",
        """CREATE TABLE shelves (
            browser TEXT NOT NULL,
            game TEXT NOT NULL,
            kind TEXT NOT NULL,
            key TEXT NOT NULL,
            body BLOB NOT NULL,
            PRIMARY KEY (browser, game, kind, key))""",
    ),
    ("ALTER TABLE notices ADD COLUMN for_guests BLOB",),
    (
        """CREATE TABLE deleted (
            code TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
            at REAL NOT NULL)""",
        """CREATE TABLE spares (
            code TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
            body BLOB NOT NULL)""",
        """CREATE TABLE damaged_rows (
            code TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
            at REAL NOT NULL,
            source TEXT NOT NULL,
            key TEXT NOT NULL,
            body BLOB)""",
        "CREATE INDEX damaged_rows_by_table ON damaged_rows (code)",
        "CREATE TABLE imports (code TEXT PRIMARY KEY)",
    ),
    (
        """CREATE TABLE pictures (
            code TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
            id TEXT NOT NULL,
            body BLOB NOT NULL,
            PRIMARY KEY (code, id))""",
    ),
    (
        # A row outlives its table, so that the table's address still leads to the others.
        """CREATE TABLE chains (
            table_code TEXT PRIMARY KEY,
            chain TEXT NOT NULL,
            made REAL NOT NULL,
            called REAL NOT NULL)""",
        "CREATE INDEX chains_by_chain ON chains (chain, called)",
        # A rematch has always had the host's token of the game before it.
        """INSERT INTO chains
           SELECT code, chain, number, number FROM (
               SELECT code, number, min(code) OVER same AS chain, count(*) OVER same AS size
               FROM (SELECT code, rowid AS number, CAST(body AS TEXT) AS text FROM tables)
               WHERE json_valid(text)
               WINDOW same AS (PARTITION BY coalesce(json_extract(text, '$.host_token'), code)))
           WHERE size > 1""",
    ),
    (
        "CREATE TABLE clubs (club TEXT PRIMARY KEY, updated REAL NOT NULL, body BLOB NOT NULL)",
        """CREATE TABLE club_tables (
            code TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
            club TEXT NOT NULL,
            members BLOB NOT NULL,
            derived_at REAL,
            result BLOB)""",
        "CREATE INDEX club_tables_by_club ON club_tables (club, code, derived_at, members)",
    ),
)


def version_of(connection: sqlite3.Connection) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > len(MIGRATIONS):
        raise StoreError(
            "The tables in this data folder were saved by a newer Warptable. "
            "Update Warptable to open them."
        )
    return version


def migrate(connection: sqlite3.Connection) -> None:
    """Bring the layout up to date, inside the caller's transaction."""
    for migration in MIGRATIONS[version_of(connection) :]:
        for statement in migration:
            connection.execute(statement)
    connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
