"""The files that a browser has saved on a game's own pages, which its options can take."""

from itertools import islice

from msgspec import Struct

from warptable.engine.options import describe
from warptable.kit.pages import NoSuchPageError
from warptable.kit.plugin import Plugin
from warptable.tables.transaction import Transaction
from warptable.tables.user_files import StoredUserFiles

MOST_ON_OFFER = 5


def on_offer(db: Transaction, game: Plugin, browser: str) -> dict[str, list[Struct]]:
    """For each option, the latest few."""
    files = StoredUserFiles(db, browser, game.id)
    return {
        name: [each for _, each in islice(game.set_up.saved_files(option, files), MOST_ON_OFFER)]
        for name, option in describe(game.rules.options_type).items()
        if option.form == "file"
    }


def options_with(db: Transaction, game: Plugin, browser: str, key: str) -> dict[str, Struct]:
    """The file that has this key, as the option that takes it."""
    files = StoredUserFiles(db, browser, game.id)
    for name, option in describe(game.rules.options_type).items():
        saved = game.set_up.saved_files(option, files) if option.form == "file" else ()
        if chosen := next((each for its_key, each in saved if its_key == key), None):
            return {name: chosen}
    raise NoSuchPageError("This browser has no such file, or it has mistakes to be mended first.")
