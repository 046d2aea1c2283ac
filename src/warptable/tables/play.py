"""Answering a table's prompt, and what the table then does unasked."""

import time
from collections.abc import Collection

from msgspec import UNSET
from msgspec.structs import replace

from warptable.engine.capabilities.answers import HostOnlyAnswers, follow_up_topics
from warptable.engine.capabilities.commands import is_command, signed
from warptable.engine.capabilities.revisions import UPDATE_RULES, newest_revision, revision_of
from warptable.engine.capabilities.roster import JOIN, Roster
from warptable.engine.errors import AnswerError, IllegalAnswerError, MalformedAnswerError
from warptable.kit.wrong_files import must_carry_the_right_files
from warptable.tables.dice import draw
from warptable.tables.errors import NotAllowedError, StaleError, TableError
from warptable.tables.model import Table
from warptable.tables.result_memory import memory_of, with_memory
from warptable.tables.secrets import position_for
from warptable.tables.steps import By, add_step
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
    if is_command(given):
        must_carry_the_right_files(table.game_id, given)
        if actor.is_host or actor.seat is None:
            return take_turn(db, table, given, by="host", follow_up=follow_up)
        command = signed(given, table.names[actor.seat])
        return take_turn(db, table, command, by=actor.seat, follow_up=follow_up)

    must_be_current(table, seq)
    prompt = table.position.pending()
    if not actor.may_answer(prompt):
        # The real prompt may be a secret, so the refusal is worded from the one they were shown.
        actor.must_be_asked(position_for(table.position, actor.viewer).pending())
        raise NotAllowedError("The table is not ready for that. Try again in a moment.")

    if given is UNSET and prompt.kind != "chance":
        raise MalformedAnswerError(f'"{prompt.topic}" is not left to chance. Give an answer.')
    if given is not UNSET and prompt.kind == "chance" and table.dice == "table":
        raise IllegalAnswerError("This table rolls its own dice, so a roll cannot be typed in.")
    if given is not UNSET and _is_for_the_host(table, given):
        actor.must_be_host()
        return take_turn(db, table, given, by="host", follow_up=follow_up)
    if prompt.kind == "report" and (results := table.plugin.results):
        table = with_memory(table, results.after_a_report_by_hand(memory_of(table)))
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


def take_turn(db: Transaction, table: Table, given: object, by: By, *, follow_up: bool) -> Table:
    """Play an answer that its giver may give, then all that follows unasked, and save the table."""
    if not (is_command(given) and given["do"] == UPDATE_RULES):
        table = under_the_newest_rules(db, table)
    drawn = given is UNSET
    if drawn:
        given = draw(table.seed, table.draws, table.position.pending())
    played = table.position.play(given)
    table = add_step(db, table, played, by, drawn=drawn)
    # With real dice, whoever has the table roll one of a run that is theirs has it roll the rest.
    is_their_run = by == "host" or played.prompt.seat is None
    is_lent_the_dice = (
        drawn and is_their_run and played.prompt.topic in follow_up_topics(table.rules)
    )
    table = answer_unasked(
        db, table, follow_up=follow_up and (table.dice == "table" or is_lent_the_dice)
    )
    clock = table.clock.after_an_answer(time.time(), is_the_last=table.finished)
    return seat_the_admitted(db, table.but(clock=clock), follow_up=follow_up)


def under_the_newest_rules(db: Transaction, table: Table) -> Table:
    """Log `update-rules` if the game is under an old revision. It makes no answer stale."""
    position = table.position
    newest = newest_revision(position.game)
    if position.prompt is None or revision_of(position.game, position.state) >= newest:
        return table
    return add_step(db, table, position.play({"do": UPDATE_RULES, "to": newest}), by="table")


def answer_unasked(db: Transaction, table: Table, *, follow_up: bool) -> Table:
    """Answer what nobody need be asked: prompts with one option, and dice that follow others."""
    topics = follow_up_topics(table.rules) if follow_up else frozenset()
    while (prompt := table.position.prompt) and (
        prompt.is_forced or (prompt.kind == "chance" and prompt.topic in topics)
    ):
        drawn = not prompt.is_forced
        given = draw(table.seed, table.draws, prompt) if drawn else prompt.options[0]
        table = add_step(db, table, table.position.play(given), by="table", drawn=drawn)
    return table


def seat_the_admitted(db: Transaction, table: Table, *, follow_up: bool) -> Table:
    """Join the first whom the host has let in, if the rules now allow it, and save the table."""
    admitted = next((each for each in table.arrivals if each.status == "admitted"), None)
    roster = Roster.of(table.rules) if admitted and not table.finished else None
    if not admitted or not roster or roster.why_not_yet(table.position.state):
        return db.save(table)
    joining = {"do": JOIN, "player": admitted.name}
    try:
        table.position.play(joining)
    except AnswerError:  # The game has filled up meanwhile, so the host is asked again.
        arrivals = (replace(a, status="asking") if a == admitted else a for a in table.arrivals)
        return seat_the_admitted(db, table.but(arrivals=tuple(arrivals)), follow_up=follow_up)
    return take_turn(db, table, joining, by="host", follow_up=follow_up)


def _is_for_the_host(table: Table, given: object) -> bool:
    position = table.position
    rules = HostOnlyAnswers.of(position.game)
    return rules is not None and rules.is_for_the_host(
        position.game.read(position.state, position.pending(), given)
    )
