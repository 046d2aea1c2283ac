"""Finds the installed games, and sets one up."""

from collections.abc import Mapping
from functools import cache, lru_cache
from importlib.metadata import EntryPoint, entry_points

from msgspec import Struct

from warptable.engine.errors import SetupError
from warptable.engine.game import AnyGame
from warptable.engine.names import read_players
from warptable.engine.options import read_options
from warptable.engine.wording import quote, span, suggestion


@cache
def _registered() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group="warptable.games")}


def all_games() -> list[type[AnyGame]]:
    return [find_game(game_id) for game_id in _registered()]


def find_game(game_id: object) -> type[AnyGame]:
    if not isinstance(game_id, str) or game_id not in _registered():
        raise SetupError(f"There is no game {quote(game_id)}. {suggestion(game_id, _registered())}")
    return _load(_registered()[game_id])


@cache
def _load(entry: EntryPoint) -> type[AnyGame]:
    game: type[AnyGame] = entry.load()
    return game


def set_up(game_id: object, players: object, options: Mapping[str, object]) -> AnyGame:
    game = find_game(game_id)
    names = read_players(players)
    settled = read_options(game.options_type, options)
    if len(names) not in game.player_counts:
        raise SetupError(
            f"{game.title} is for {span(game.player_counts)} players, not {len(names)}."
        )
    return rules_for(game, names, settled)


def with_stand_ins(game: type[AnyGame], options: Mapping[str, object]) -> AnyGame:
    """The game with stand-ins for players, to check or preview options before anyone has joined."""
    fewest = game.players_for(read_options(game.options_type, options)).start
    return set_up(game.id, [f"Player {seat + 1}" for seat in range(fewest)], options)


@lru_cache(maxsize=512)
def rules_for(game: type[AnyGame], players: tuple[str, ...], options: Struct) -> AnyGame:
    """A table is read many times an answer, and a game may work out a whole board as it starts."""
    return game(players, options)
