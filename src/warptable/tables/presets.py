"""Options saved under a name. Anyone may use one, and only its maker may change it."""

from collections.abc import Mapping
from typing import Any

import msgspec

from warptable.engine.names import matching, read_name
from warptable.engine.wording import quote, suggestion
from warptable.kit.plugin import Plugin
from warptable.kit.registry import with_stand_ins
from warptable.tables.errors import NotAllowedError, TableError
from warptable.tables.model import Preset
from warptable.tables.transaction import Transaction, browser_key

MOST_PRESETS = 50


def listed(db: Transaction, game: Plugin, browser: str = "") -> dict[str, Preset]:
    rows = db.execute(
        "SELECT name, options, browser = ? FROM presets WHERE game = ? ORDER BY name",
        [browser_key(browser), game.id],
    )
    return {name: Preset(msgspec.json.decode(body), bool(own)) for name, body, own in rows}


def load(db: Transaction, game: Plugin, name: str) -> dict[str, Any]:
    presets = listed(db, game)
    for found in matching(name, presets):
        return presets[found].options
    others = suggestion(name, presets) if presets else "Save one on the set-up page."
    raise TableError(f"There is no preset called {quote(name)}. {others}")


def save(
    db: Transaction, game: Plugin, browser: str, name: str, options: Mapping[str, object]
) -> None:
    name = read_name(name, "preset's name")
    forget(db, game, browser, name)
    if len(listed(db, game)) >= MOST_PRESETS:
        raise TableError(f"There are {MOST_PRESETS} presets already. Forget one first.")
    body = msgspec.json.encode(with_stand_ins(game, options).options)
    db.execute(
        "INSERT INTO presets VALUES (?, ?, ?, ?)", [game.id, name, browser_key(browser), body]
    )


def forget(db: Transaction, game: Plugin, browser: str, name: str) -> None:
    preset = listed(db, game, browser).get(name)
    if preset and not preset.own:
        raise NotAllowedError(f"The preset {quote(name)} was saved from another browser.")
    db.execute("DELETE FROM presets WHERE game = ? AND name = ?", [game.id, name])
