"""Undo and redo. Both go to a saved state, and never back through the rules."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from warptable.engine.capabilities.roster import CALL_TIME, JOIN, LEAVE
from warptable.engine.capabilities.secrets import ANYBODY, HOST, Secrets, Viewer
from warptable.engine.wording import count, quote
from warptable.tables import chains
from warptable.tables.errors import NotAllowedError, StaleError, TableError
from warptable.tables.model import Step, Table
from warptable.tables.play import must_be_current
from warptable.tables.secrets import position_for, steps_for, viewer_key
from warptable.tables.steps import move_to
from warptable.tables.tokens import Actor
from warptable.tables.transaction import Transaction

_ROSTER_WORDS = {JOIN: "{}'s joining", LEAVE: "{}'s leaving", CALL_TIME: "the call of time"}


def undo(
    db: Transaction, code: str, tokens: Collection[str], seq: int, step: int | None = None
) -> Table:
    """Take back the last answer. Commands leave `seq` alone, so a page also names its `step`."""
    table = db.table(code)
    actor = Actor.at(table, tokens)
    actor.must_take_part()
    must_be_current(table, seq)
    if step not in (None, table.step):
        raise StaleError("Someone has just done something else, so nothing was undone.")
    if table.finished:
        _reopen(db, table, actor)
    undone = steps_to_undo(table, db.steps_back(code, table.step), actor)
    (before,) = db.steps(code, undone[0].number - 1, undone[0].number - 1)
    earlier = db.save(move_to(table, before))
    by = None if actor.is_host else actor.seat
    _announce(db, _Rewind(earlier, table, undone, by, is_undo=True))
    return earlier


def steps_to_undo(table: Table, steps_back: Iterable[Step], actor: Actor) -> list[Step]:
    """What an undo would take back, oldest first. The host's goes to anyone's last answer."""
    if table.seats and all(seat.bot for seat in table.seats):
        raise TableError("Only bots are playing, and they would play it again. Take a seat first.")
    undone: list[Step] = []
    for step in steps_back:
        if step.number == 0:
            break
        undone.insert(0, step)
        if actor.is_host:
            if step.by_a_person and not _would_a_bot_play_it(table, step):
                return undone
        elif step.by == actor.seat and not step.drawn:
            return undone
        elif _is_a_roll_that_stands(table, step):
            raise _only_the_host(table, "a roll")
        elif step.kind in ("report", "command") and step.by != "table":
            # These cannot simply be asked for again.
            raise _only_the_host(table, f"someone else's {step.kind}")
    raise TableError("There is nothing to undo.")


def redo(db: Transaction, code: str, tokens: Collection[str], seq: int) -> Table:
    """Put back the next undone answer, with all that followed it unasked."""
    table = db.table(code)
    Actor.at(table, tokens).must_be_host()
    must_be_current(table, seq)
    redone: list[Step] = []
    for number in range(table.step + 1, table.last_step + 1):
        (step,) = db.steps(code, number, number)
        if redone and step.by_a_person:
            break
        redone.append(step)
    if not redone:
        raise TableError("There is nothing to redo.")

    later = db.save(move_to(table, redone[-1]))
    _announce(db, _Rewind(table, later, redone, None, is_undo=False))
    return later


def _reopen(db: Transaction, table: Table, actor: Actor) -> None:
    """Undoing a win brings everyone back from a rematch, so that is for the host."""
    if chains.current(db, table.code) != table.code and not actor.is_host:
        raise NotAllowedError("The rematch has begun, so only the host can undo this game.")
    chains.call_to(db, table.code)


def _only_the_host(table: Table, obstacle: str) -> NotAllowedError:
    """In a game with secrets, what stands in the way may be one of them."""
    past = "from here" if table.rules.has(Secrets) else f"past {obstacle}"
    return NotAllowedError(f"Only the host can undo {past}.")


def _is_a_roll_that_stands(table: Table, step: Step) -> bool:
    """What the table drew unasked, for everyone and in the open, is no player's luck."""
    is_for_everyone = step.seat is None and not table.rules.has(Secrets)
    return step.kind == "chance" and (step.by != "table" or (step.drawn and not is_for_everyone))


def _would_a_bot_play_it(table: Table, step: Step) -> bool:
    return step.kind != "command" and step.seat is not None and bool(table.seats[step.seat].bot)


class _Rewind(NamedTuple):
    earlier: Table
    later: Table
    steps: Sequence[Step]
    by: int | None
    """The seat that asked for it. With none, the host did."""
    is_undo: bool


def _announce(db: Transaction, rewind: _Rewind) -> None:
    """Each viewer's notice is worded from only what that viewer may know."""
    for_guests = None
    if rewind.later.rules.has(Secrets):
        guests = [ANYBODY, *(Viewer(seat=seat) for seat in range(len(rewind.later.seats)))]
        for_guests = {viewer_key(guest): _notice(rewind, guest) for guest in guests}
    now = rewind.earlier if rewind.is_undo else rewind.later
    db.add_notice(now, _notice(rewind, HOST), for_guests)


def _notice(rewind: _Rewind, viewer: Viewer) -> str:
    table = rewind.later
    steps = list(steps_for(table.rules, rewind.steps, viewer))
    before, after = (position_for(each.position, viewer) for each in (rewind.earlier, table))
    if not steps and before.state == after.state:
        return ""
    who = "The host" if rewind.by is None else table.names[rewind.by]
    what = (
        _describe(table, steps, "" if rewind.by is None else "their")
        if steps
        else "the last change"
    )
    if not rewind.is_undo:
        return f"{who} put back {what}."
    dice = " The table's dice will fall the same way again." * any(step.drawn for step in steps)
    return f"{who} took back {what}.{dice}"


def _describe(table: Table, steps: Sequence[Step], whose: str) -> str:
    first, *rest = steps
    answer = first.answer
    whose = whose or ("the" if first.seat is None else f"{table.names[first.seat]}'s")
    what = (
        f"{whose} { {'chance': 'roll', 'command': 'last change'}.get(first.kind or '', 'answer') }"
    )
    if first.kind == "command" and answer and answer["do"] in _ROSTER_WORDS:
        what = _ROSTER_WORDS[answer["do"]].format(answer.get("player"))
    elif isinstance(answer, int | str):
        what += f" {quote(answer)}" if isinstance(answer, str) else f" of {answer}"
    if later := sum(step.by != "table" for step in rest):
        what += f" and {count(later, 'later answer')}"
    return what
