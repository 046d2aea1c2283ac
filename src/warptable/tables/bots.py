"""Seats that bots play."""

from random import Random

from msgspec import UNSET

from warptable.tables.model import Table
from warptable.tables.play import take_turn
from warptable.tables.transaction import Transaction


def bot_to_play(table: Table) -> str | None:
    prompt = None if table.in_lobby else table.position.prompt
    return None if prompt is None or prompt.seat is None else table.seats[prompt.seat].bot


def think(table: Table, bot: str) -> object:
    """The bot's answer. It is given no part of the dice seed, and the table rolls for it."""
    position = table.position
    prompt = position.pending()
    if prompt.kind == "chance":
        return UNSET
    random = Random(f"{table.code}/{table.step}")
    return position.game.bots[bot](position.game, position.state, prompt, random)


def answer_as_bot(db: Transaction, code: str, seq: int, given: object) -> Table:
    """An undo or a hand-over while the bot was thinking drops its answer."""
    table = db.table(code)
    if table.seq != seq or not bot_to_play(table):
        return table
    return take_turn(db, table, given, by="bot")
