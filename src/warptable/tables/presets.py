"""Options saved under a name. Anyone may use one, and only its maker may change it.

A club has presets of its own, apart from the server's. The club counts as their maker.
"""

from collections.abc import Mapping
from typing import Any

import msgspec

from warptable.engine.lookalikes import look_alike
from warptable.engine.names import matching, read_name
from warptable.engine.wording import listing, quote, suggestion
from warptable.kit.plugin import Plugin
from warptable.kit.registry import with_stand_ins
from warptable.tables.errors import NotAllowedError, TableError
from warptable.tables.model import Preset
from warptable.tables.transaction import Transaction, browser_key

MOST_PRESETS = 50


def listed(db: Transaction, game: Plugin, browser: str = "", club: str = "") -> dict[str, Preset]:
    rows = db.execute(
        "SELECT name, options, browser = ? FROM presets WHERE game = ? ORDER BY name",
        [browser_key(club or browser), _shelf(game, club)],
    )
    return {name: Preset(msgspec.json.decode(body), bool(own)) for name, body, own in rows}


def load(db: Transaction, game: Plugin, name: str, club: str = "") -> dict[str, Any]:
    presets = listed(db, game, club=club)
    found = matching(name, presets)
    if len(found) == 1:
        return presets[found[0]].options
    if found:
        raise TableError(f"The preset {quote(name)} could be {listing(map(quote, found), 'or')}.")
    others = suggestion(name, presets) if presets else "Save one on the set-up page."
    raise TableError(f"There is no preset called {quote(name)}. {others}")


def save(
    db: Transaction,
    game: Plugin,
    browser: str,
    name: str,
    options: Mapping[str, object],
    replacing: str = "",
    club: str = "",
) -> str:
    """Save a preset, unless one has that name in any letter case and is not the one to replace.

    Gives the name of the preset that is in the way, to be asked about, or else nothing.
    """
    name = read_name(name, "preset's name")
    body = msgspec.json.encode(with_stand_ins(game, options).options)
    presets = listed(db, game, browser, club)
    # Older stores can hold several that look alike.
    alike = [name] if name in presets else [each for each in presets if look_alike(each, name)]
    if alike:
        in_the_way = max(alike, key=lambda each: presets[each].own)
        if presets[in_the_way].own and in_the_way != replacing:
            return in_the_way
        forget(db, game, browser, in_the_way, club)
    elif len(presets) >= MOST_PRESETS:
        raise TableError(f"There are {MOST_PRESETS} presets already. Forget one first.")
    db.execute(
        "INSERT INTO presets VALUES (?, ?, ?, ?)",
        [_shelf(game, club), name, browser_key(club or browser), body],
    )
    return ""


def forget(db: Transaction, game: Plugin, browser: str, name: str, club: str = "") -> None:
    preset = listed(db, game, browser, club).get(name)
    if preset and not preset.own:
        raise NotAllowedError(f"The preset {quote(name)} was saved from another browser.")
    db.execute("DELETE FROM presets WHERE game = ? AND name = ?", [_shelf(game, club), name])


def forget_a_clubs(db: Transaction, club: str) -> None:
    db.execute("DELETE FROM presets WHERE game LIKE ?", [f"{club}/%"])


def _shelf(game: Plugin, club: str) -> str:
    return f"{club}/{game.id}" if club else game.id
