"""What bots answer: their own seats, the chores that players leave to them, and hints."""

from collections.abc import Collection
from random import Random

from msgspec import UNSET, Struct

from warptable.engine.game import AnyGame
from warptable.engine.position import Position
from warptable.kit.registry import rules_for
from warptable.tables.errors import TableError
from warptable.tables.model import Table
from warptable.tables.play import must_have_started, take_turn
from warptable.tables.tokens import Actor
from warptable.tables.transaction import Transaction


class Question(Struct, frozen=True):
    """All that a bot is given, which is what players can see. The dice seed is no part of it."""

    game: type[AnyGame]
    players: tuple[str, ...]
    options: Struct
    state: bytes
    bot: str
    seed: str

    @classmethod
    def at(cls, table: Table, bot: str) -> "Question":
        seed = f"{table.code}/{table.step}"
        return cls(
            table.game_type, table.names, table.settled_options, bytes(table.state), bot, seed
        )

    def think(self) -> object:
        position = Position.load(rules_for(self.game, self.players, self.options), self.state)
        prompt = position.pending()
        if prompt.kind == "chance":
            return UNSET
        return {**self.game.bots, **self.game.helpers}[self.bot](
            position.game, position.state, prompt, Random(self.seed)
        )


def bot_to_play(table: Table) -> str | None:
    prompt = None if table.in_lobby else table.position.prompt
    if prompt is None or prompt.seat is None:
        return table.position.game.helper_for(table.position.state) if prompt else None
    seat = table.seats[prompt.seat]
    return seat.bot or (table.game_type.chores.get(prompt.topic) if seat.leaves_chores else None)


def adviser(table: Table, tokens: Collection[str]) -> str:
    """The bot that would give whoever holds these tokens a hint."""
    must_have_started(table)
    prompt = table.position.pending()
    if prompt.kind != "choice" or not table.game_type.bots:
        raise TableError("There is no hint for this.")
    Actor.at(table, tokens).must_be_asked(prompt)
    return list(table.game_type.bots)[-1]


def answer_as_bot(db: Transaction, code: str, seq: int, given: object) -> Table:
    """An undo or a hand-over while the bot was thinking drops its answer."""
    table = db.table(code)
    if table.seq != seq or not bot_to_play(table):
        return table
    if given is not UNSET and given not in table.position.pending().options:
        return table  # A command has changed what can be done, so it thinks again.
    return take_turn(db, table, given, by="bot", follow_up=True)
