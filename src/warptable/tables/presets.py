"""Options saved under a name. Anyone may use one, and only its maker may change it."""

from collections.abc import Mapping
from typing import Any

from warptable.engine.names import matching, read_name
from warptable.engine.wording import quote, suggestion
from warptable.kit.plugin import Plugin
from warptable.kit.registry import with_stand_ins
from warptable.tables.errors import NotAllowedError, TableError
from warptable.tables.transaction import Transaction

MOST_PRESETS = 50


def load(db: Transaction, game: Plugin, name: str) -> dict[str, Any]:
    presets = db.presets(game.id)
    for found in matching(name, presets):
        return presets[found].options
    others = suggestion(name, presets) if presets else "Save one on the set-up page."
    raise TableError(f"There is no preset called {quote(name)}. {others}")


def save(
    db: Transaction, game: Plugin, browser: str, name: str, options: Mapping[str, object]
) -> None:
    name = read_name(name, "preset's name")
    forget(db, game, browser, name)
    if len(db.presets(game.id)) >= MOST_PRESETS:
        raise TableError(f"There are {MOST_PRESETS} presets already. Forget one first.")
    db.save_preset(game.id, name, browser, with_stand_ins(game, options).options)


def forget(db: Transaction, game: Plugin, browser: str, name: str) -> None:
    preset = db.presets(game.id, browser).get(name)
    if preset and not preset.own:
        raise NotAllowedError(f"The preset {quote(name)} was saved from another browser.")
    db.delete_preset(game.id, name)
