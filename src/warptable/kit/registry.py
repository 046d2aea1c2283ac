"""Finds the installed games, and sets one up."""

import logging
from collections.abc import Mapping
from functools import cache, lru_cache
from importlib.metadata import EntryPoint, entry_points

from msgspec import Struct

from warptable.engine.capabilities.secrets import HOST, Viewer
from warptable.engine.errors import SetupError
from warptable.engine.game import AnyGame
from warptable.engine.names import read_players
from warptable.engine.options import describe, labelling, read_options
from warptable.engine.wording import quote, span, suggestion
from warptable.kit.plugin import Plugin, PluginError
from warptable.kit.presenter import AnyPresenter


def all_plugins() -> list[Plugin]:
    """Every installed game that loads. One that does not is logged, and spoils no other."""
    loaded = (_load(entry) for entry in _registered().values())
    return [plugin for plugin in loaded if isinstance(plugin, Plugin)]


def find_plugin(game_id: object) -> Plugin:
    if not isinstance(game_id, str) or game_id not in _registered():
        raise SetupError(f"There is no game {quote(game_id)}. {suggestion(game_id, _registered())}")
    if isinstance(plugin := _load(_registered()[game_id]), str):
        raise PluginError(plugin)
    return plugin


def set_up(game_id: object, players: object, options: Mapping[str, object]) -> AnyGame:
    """A game's rules for these players and options, which are all checked."""
    plugin = find_plugin(game_id)
    names = read_players(players)
    settled = read_options(plugin.rules.options_type, options)
    if len(names) not in (counts := plugin.rules.player_counts):
        raise SetupError(f"{plugin.title} is for {span(counts)} players, not {len(names)}.")
    return rules_for(plugin.rules, names, settled)


def with_stand_ins(plugin: Plugin, options: Mapping[str, object]) -> AnyGame:
    """The game with stand-ins for players, to check or preview options before anyone has joined."""
    fewest = plugin.rules.players_for(read_options(plugin.rules.options_type, options)).start
    return set_up(plugin.id, [f"Player {seat + 1}" for seat in range(fewest)], options)


@lru_cache(maxsize=512)
def rules_for(game: type[AnyGame], players: tuple[str, ...], options: Struct) -> AnyGame:
    """The rules for checked players and options. It is cached, as a game may build a board."""
    with labelling(describe(game.options_type).values()):
        return game(players, options)


def presenter_for(game: AnyGame, viewer: Viewer = HOST) -> AnyPresenter:
    return find_plugin(game.id).presenter(game, viewer)


@cache
def _registered() -> dict[str, EntryPoint]:
    # In name order, because the order of installed packages differs from one computer to the next.
    entries = sorted(entry_points(group="warptable.games"), key=lambda entry: entry.name)
    return {entry.name: entry for entry in entries}


@cache
def _load(entry: EntryPoint) -> Plugin | str:
    """The plug-in, or else why it cannot be used."""
    try:
        plugin = entry.load()
    except Exception as error:  # noqa: BLE001 (it is someone else's code)
        why = str(error) if isinstance(error, PluginError) else f"{type(error).__name__}: {error}"
    else:
        if not isinstance(plugin, Plugin):
            why = f"Its entry point must name a Plugin, and {entry.value} is not one."
        elif plugin.id != entry.name:
            why = f"Its entry point must have the same name as its rules' id, {quote(plugin.id)}."
        else:
            return plugin
    problem = f"The game {quote(entry.name)} cannot be loaded. {why}"
    logging.getLogger(__name__).warning(problem)
    return problem
