"""Answering a table's prompt."""

from collections.abc import Collection
from typing import Literal

import msgspec
from msgspec import UNSET, Raw
from msgspec.structs import replace

from warptable.engine.errors import IllegalAnswerError, MalformedAnswerError
from warptable.engine.position import Played
from warptable.tables.dice import draw
from warptable.tables.errors import StaleError, TableError
from warptable.tables.model import Step, Table
from warptable.tables.tokens import Actor
from warptable.tables.transaction import Transaction


def answer(
    db: Transaction,
    code: str,
    tokens: Collection[str],
    seq: int,
    given: object = UNSET,
    *,
    follow_up: bool = False,
) -> Table:
    """Answer prompt `seq` for whoever holds these tokens. Given no answer, the table rolls.

    With `follow_up`, the table's dice go on to any that follow. Programs see every one of those.
    """
    table = db.table(code)
    actor = Actor.at(table, tokens)
    actor.must_take_part()
    must_have_started(table)
    game, state = table.position.game, table.position.state
    if game.is_command(given):
        if actor.is_host or actor.seat is None:
            return take_turn(db, table, given, by="host", follow_up=follow_up)
        return take_turn(
            db, table, game.signed(given, actor.seat), by=actor.seat, follow_up=follow_up
        )

    must_be_current(table, seq)
    prompt = table.position.pending()
    actor.must_be_asked(prompt)

    if given is UNSET and prompt.kind != "chance":
        raise MalformedAnswerError(f'"{prompt.topic}" is not left to chance. Give an answer.')
    if given is not UNSET and prompt.kind == "chance" and table.dice == "table":
        raise IllegalAnswerError("This table rolls its own dice, so a roll cannot be typed in.")
    if given is not UNSET and game.is_for_the_host(game.read(state, prompt, given)):
        actor.must_be_host()
        return take_turn(db, table, given, by="host", follow_up=follow_up)
    if prompt.kind == "report":
        table = replace(table, offers=table.offers[1:])  # That was its match, entered by hand.
    if actor.seat is not None and prompt.seat in (actor.seat, None):
        return take_turn(db, table, given, by=actor.seat, follow_up=follow_up)
    return take_turn(db, table, given, by="host", follow_up=follow_up)


def must_be_current(table: Table, seq: int) -> None:
    must_have_started(table)
    if seq != table.seq:
        raise StaleError(
            "The table has moved on: that was already answered or undone, so this did not count."
            if seq < table.seq
            else f"The table has not reached that prompt. It is at seq {table.seq}."
        )


def must_have_started(table: Table) -> None:
    if table.in_lobby:
        raise TableError("The game has not started yet.")


def take_turn(
    db: Transaction,
    table: Table,
    given: object,
    by: int | Literal["host", "bot", "table"],
    *,
    follow_up: bool,
) -> Table:
    drawn = given is UNSET
    if drawn:
        given = draw(table.seed, table.draws, table.position.pending())
    played = table.position.play(given)
    table = add_step(db, table, played, by, drawn=drawn)
    # With real dice, a host who has the table roll one of a run has it roll the rest.
    is_lent_the_dice = drawn and by == "host" and played.prompt.topic in table.game_type.follow_ups
    follow_up &= table.dice == "table" or is_lent_the_dice
    return db.save(answer_unasked(db, table, follow_up=follow_up))


def answer_unasked(db: Transaction, table: Table, *, follow_up: bool) -> Table:
    """Answer what nobody need be asked: prompts with one option, and dice that follow others."""
    topics = table.game_type.follow_ups if follow_up else frozenset()
    while (prompt := table.position.prompt) and (prompt.is_forced or prompt.topic in topics):
        drawn = not prompt.is_forced
        given = draw(table.seed, table.draws, prompt) if drawn else prompt.options[0]
        table = add_step(db, table, table.position.play(given), by="table", drawn=drawn)
    return table


def add_step(
    db: Transaction,
    table: Table,
    played: Played,
    by: int | Literal["host", "bot", "table"],
    *,
    drawn: bool = False,
) -> Table:
    game, before = table.position.game, table.position.state
    is_command = game.is_command(played.answer)
    step = Step(
        number=table.step + 1,
        state=Raw(played.position.save()),
        draws=table.draws + (played.prompt.kind == "chance" and not is_command),
        kind="command" if is_command else played.prompt.kind,
        topic="" if is_command else played.prompt.topic,
        seat=(by if isinstance(by, int) else None) if is_command else played.prompt.seat,
        answer=played.answer,
        events=Raw(msgspec.json.encode(played.events)),
        by=by,
        drawn=drawn,
    )
    db.add_step(table.code, step)
    is_still_asked = is_command and game.question(before) == game.question(played.position.state)
    moved = replace(
        move_to(table, step), last_step=step.number, seq=table.seq + (not is_still_asked)
    )
    moved.__dict__["position"] = played.position  # Saves decoding the state that was just encoded.
    return moved


def move_to(table: Table, step: Step) -> Table:
    return replace(table, step=step.number, state=step.state, draws=step.draws, seq=table.seq + 1)
