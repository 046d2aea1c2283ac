"""Bots at a table: whose turn it is, what they are told, and taking their answers."""

from collections.abc import Collection
from random import Random

from msgspec import UNSET, Struct

from warptable.engine.capabilities.secrets import HOST, Viewer
from warptable.engine.position import Position
from warptable.engine.prompts import Prompt
from warptable.kit.registry import find_plugin, rules_for
from warptable.tables.errors import TableError
from warptable.tables.model import Table
from warptable.tables.play import must_have_started, take_turn, under_the_newest_rules
from warptable.tables.secrets import position_for
from warptable.tables.tokens import Actor
from warptable.tables.transaction import Transaction


class BotRequest(Struct, frozen=True):
    """All that a bot is given, which is what the one it plays for may know. It can be pickled."""

    game_id: str
    starters: tuple[str, ...]
    options: Struct
    state: bytes
    prompt: Prompt
    bot: str
    seed: str

    @classmethod
    def at(cls, table: Table, bot: str) -> "BotRequest":
        prompt = table.position.pending()
        seen = position_for(
            table.position, HOST if prompt.is_for_the_host else Viewer(seat=prompt.seat)
        )
        seed = f"{table.code}/{table.step}"
        return cls(table.game_id, table.starters, seen.game.options, seen.save(), prompt, bot, seed)

    def think(self) -> object:
        """The bot's answer. For a chance it gives none, and the table rolls."""
        if self.prompt.kind == "chance":
            return UNSET
        plugin = find_plugin(self.game_id)
        assert plugin.bots
        seen = Position.load(rules_for(plugin.rules, self.starters, self.options), self.state)
        return plugin.bots.by_name[self.bot](seen.game, seen.state, self.prompt, Random(self.seed))


def bot_to_play(table: Table, seen: Position | None = None) -> str | None:
    """The bot that answers the table's prompt, if any, or as far as `seen` shows."""
    bots = table.plugin.bots
    if not bots or table.in_lobby or not (prompt := (seen or table.position).prompt):
        return None
    seat = None if prompt.seat is None else table.seats[prompt.seat]
    return bots.to_play(
        seen or table.position, seat.bot if seat else None, bool(seat and seat.autoplay)
    )


def adviser(table: Table, tokens: Collection[str]) -> str:
    """The bot that would give whoever holds these tokens a hint."""
    must_have_started(table)
    prompt = table.position.pending()
    if prompt.kind != "choice" or not table.plugin.opponents:
        raise TableError("There is no hint for this.")
    Actor.at(table, tokens).must_be_asked(prompt)
    return table.plugin.opponents[-1]


def answer_as_bot(db: Transaction, asked: Table, given: object) -> Table:
    """Play a bot's answer to the table as it was `asked`, unless the table has overtaken it."""
    table = db.table(asked.code)
    if table.seq != asked.seq or not bot_to_play(table):
        return table
    table = under_the_newest_rules(db, table)
    is_listed = given is UNSET or given in table.position.pending().options
    if table.step != asked.step and not is_listed:
        return db.save(table)  # A command has changed what can be done, so it thinks again.
    return take_turn(db, table, given, by="bot", follow_up=True)
