"""Seats for those who were named at set-up."""

from collections.abc import Collection, Sequence
from itertools import count
from typing import NamedTuple

from warptable.engine.errors import SetupError
from warptable.engine.game import AnyGame
from warptable.engine.names import read_players
from warptable.engine.wording import quote, span, suggestion
from warptable.tables.model import COLOURS, Holder, Seat


class Player(NamedTuple):
    name: str
    bot: str = ""
    """A bot needs no name."""


def seat_players(
    game: type[AnyGame], players: Sequence[Player], holder: Holder
) -> tuple[Seat, ...]:
    if len(players) > len(COLOURS):
        raise SetupError(
            f"{game.title} is for {span(game.player_counts)} players, not {len(players)}."
        )
    names = [player.name for player in players]
    for number, (name, bot) in enumerate(players):
        if bot:
            must_have_bot(game, bot)
            names[number] = name or bot_name(bot, names)
    return tuple(
        Seat(name, colour, "bot", bot=player.bot) if player.bot else Seat(name, colour, holder)
        for name, colour, player in zip(read_players(names), COLOURS, players, strict=False)
    )


def must_have_bot(game: type[AnyGame], bot: str) -> None:
    if bot not in game.bots:
        others = f" {suggestion(bot, game.bots)}" if game.bots else ""
        raise SetupError(f"{game.title} has no bot called {quote(bot)}.{others}")


def bot_name(bot: str, taken: Collection[str]) -> str:
    names = (
        f"{bot.capitalize()} Bot {number if number > 1 else ''}".strip() for number in count(1)
    )
    return next(name for name in names if name not in taken)
