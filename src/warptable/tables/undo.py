"""Undo and redo. Both go to a saved state, and never back through the rules."""

from collections.abc import Collection

from warptable.engine.wording import count, quote
from warptable.tables.errors import NotAllowedError, StaleError, TableError
from warptable.tables.model import Step, Table
from warptable.tables.play import move_to, must_be_current
from warptable.tables.tokens import Actor
from warptable.tables.transaction import Transaction


def undo(
    db: Transaction, code: str, tokens: Collection[str], seq: int, step: int | None = None
) -> Table:
    """Commands leave `seq` alone, so a page also names the `step` that it showed."""
    table = db.table(code)
    actor = Actor.at(table, tokens)
    actor.must_take_part()
    must_be_current(table, seq)
    if step not in (None, table.step):
        raise StaleError("Someone has just done something else, so nothing was undone.")
    undone = steps_to_undo(db, table, actor)

    if actor.is_host or actor.seat is None:
        text = f"The host took back {_describe(table, undone)}."
    else:
        text = f"{table.names[actor.seat]} took back {_describe(table, undone, 'their')}."
    if any(each.drawn for each in undone):
        text += " The table's dice will fall the same way again."
    (before,) = db.steps(code, undone[0].number - 1, undone[0].number - 1)
    table = db.save(move_to(table, before))
    db.add_notice(table, text)
    return table


def steps_to_undo(db: Transaction, table: Table, actor: Actor) -> list[Step]:
    """What an undo would take back, oldest first. The host's goes to anyone's last answer."""
    if table.seats and all(seat.bot for seat in table.seats):
        raise TableError("Only bots are playing, and they would play it again. Take a seat first.")
    undone: list[Step] = []
    for step in db.steps_back(table.code, table.step):
        if step.number == 0:
            break
        undone.insert(0, step)
        if actor.is_host:
            if step.by_a_person and (step.seat is None or not table.seats[step.seat].bot):
                return undone
        elif step.by == actor.seat and not step.drawn:
            return undone
        elif step.kind == "chance" and (step.drawn or step.by != "table"):
            raise NotAllowedError("Only the host can undo past a roll.")
        elif step.kind in ("report", "command"):  # These cannot simply be asked for again.
            raise NotAllowedError(f"Only the host can undo past someone else's {step.kind}.")
    raise TableError("There is nothing to undo.")


def redo(db: Transaction, code: str, tokens: Collection[str], seq: int) -> Table:
    table = db.table(code)
    Actor.at(table, tokens).must_be_host()
    must_be_current(table, seq)
    redone: list[Step] = []
    for step in db.steps(code, table.step + 1, table.last_step):
        if redone and step.by_a_person:
            break
        redone.append(step)
    if not redone:
        raise TableError("There is nothing to redo.")

    table = db.save(move_to(table, redone[-1]))
    db.add_notice(table, f"The host put back {_describe(table, redone)}.")
    return table


def _describe(table: Table, steps: list[Step], whose: str = "") -> str:
    first, *rest = steps
    whose = whose or ("the" if first.seat is None else f"{table.names[first.seat]}'s")
    what = (
        f"{whose} { {'chance': 'roll', 'command': 'last change'}.get(first.kind or '', 'answer') }"
    )
    if isinstance(first.answer, int | str) and first.topic not in table.game_type.secret_topics:
        what += (
            f" {quote(first.answer)}" if isinstance(first.answer, str) else f" of {first.answer}"
        )
    if later := sum(step.by != "table" for step in rest):
        what += f" and {count(later, 'later answer')}"
    return what
