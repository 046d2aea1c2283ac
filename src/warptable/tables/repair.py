"""Repairs a damaged table, so that it opens, plays on, undoes and exports.

A damaged step is made again by replaying its answer. A lost answer is looked for among the backups
and the prompt's options. If it is not found, it is left out, and later answers are replayed for as
long as each does what it did before. If that would give up many, they are kept as they were saved,
and the log has a gap. Every row that is replaced is kept in `damaged_rows`.
"""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import reduce
from pathlib import Path

import msgspec
from msgspec.structs import replace

from warptable.engine.game import AnyGame
from warptable.engine.position import Position
from warptable.engine.wording import count
from warptable.kit.registry import rules_for
from warptable.tables.errors import DamagedTableError, StoreError
from warptable.tables.model import LOST, NO_STATE, Step, Table
from warptable.tables.read_back import encoded_state
from warptable.tables.rows import DAMAGE, TABLE, read_step, read_table
from warptable.tables.salvage import salvage_step, salvage_table, steps_in_backups
from warptable.tables.state_chunks import damaged_parts, join_state
from warptable.tables.steps import move_to, step_after
from warptable.tables.transaction import Transaction

FOR_GUESTS = "This table was damaged, and has been repaired."
MOST_GIVEN_UP = 20
"""A log with a gap does not replay, so a few answers are given up rather than leave one."""

Reached = tuple[Step, Position]


def repair(
    connection: sqlite3.Connection, damage: DamagedTableError, backups: Sequence[Path]
) -> int:
    """Repair a table inside the caller's transaction, and count the answers that were lost.

    If too little is left, it raises.
    """
    try:
        return _Repair(connection, damage.code, backups).run()
    except DAMAGE as error:
        older = f" It may be whole in the backup {backups[0].parent}." if backups else ""
        raise StoreError(f"{str(damage).rstrip('.')}.{older}") from error


class _Repair:
    def __init__(self, connection: sqlite3.Connection, code: str, backups: Sequence[Path]) -> None:
        self._db, self._execute = Transaction(connection), connection.execute
        self._code, self._backups = code, backups
        query = "SELECT CAST(body AS BLOB) FROM tables WHERE code = ?"
        (self._body,) = self._execute(query, [code]).fetchone()
        self._rows = self._step_rows()
        if not (salvaged := salvage_table(self._execute, code, self._body, self._rows)):
            raise ValueError("Its settings are lost.")
        self._table, self._added_by_upgrades = salvaged
        self._end = max(self._rows, default=0)
        self._moved: dict[int, int] = {}
        """The new number of each old step that has been kept."""
        self._found: dict[int, Step] = {}
        """Lost steps whose answers have been found again."""
        self._gaps = 0

    def run(self) -> int:
        if self._is_whole():
            return 0  # Another process, or another thread, has just repaired it.
        self._db.keep_damaged(self._code, "tables", "", self._body)
        for key, body in damaged_parts(self._execute, self._code):
            self._db.keep_damaged(self._code, "parts", key, body)
            self._execute("DELETE FROM parts WHERE code = ? AND hash = ?", [self._code, key])
        table, lost = self._table, 0
        if self._rows or table.last_step or self._present_state() not in (None, b"null"):
            self._rebuild_log()
            lost = self._gaps or self._left_out
            table = self._at_its_last_good_step()
        has_later_ones = max(self._moved, default=0) > self._first_lost
        words = _words(lost, has_later_ones=has_later_ones, has_gaps=bool(self._gaps))
        self._db.add_notice(self._db.save(table.but(repair=words)), words, {"": FOR_GUESTS})
        return lost

    def _is_whole(self) -> bool:
        try:
            table = read_table(self._execute, self._code, self._body)
        except DAMAGE:
            return False
        length = 0 if table.in_lobby else table.last_step + 1
        return len(self._rows) == length and all(map(self._whole, range(length)))

    @property
    def _last_played(self) -> int:
        """A count that is far past the end of the log is itself damaged."""
        step = self._table.step
        return step if 0 <= step <= 2 * self._end + 1000 else self._end

    @property
    def _left_out(self) -> int:
        return sum(number not in self._moved for number in range(1, self._last_played + 1))

    @property
    def _first_lost(self) -> int:
        return next(n for n in range(len(self._moved) + 1) if n not in self._moved)

    def _write_log(self, steps: Iterator[tuple[int, Step]]) -> None:
        self._execute("DELETE FROM steps WHERE code = ?", [self._code])
        self._moved.clear()
        for old, step in steps:
            self._db.add_step(self._code, step)
            self._moved[old] = step.number

    def _rebuild_log(self) -> None:
        self._write_log(self._good_steps())
        if self._left_out > MOST_GIVEN_UP and self._whole(self._last_played):
            self._write_log(self._steps_with_gaps())
        now = self._step_rows()
        for number, body in self._rows.items():
            if now.get(number) != body:
                self._db.keep_damaged(self._code, "steps", str(number), body)
        notices = self._execute("SELECT id, after_step FROM notices WHERE code = ?", [self._code])
        for notice, after in notices.fetchall():
            moved = self._new_number(after)
            self._execute("UPDATE notices SET after_step = ? WHERE id = ?", [moved, notice])

    def _good_steps(self) -> Iterator[tuple[int, Step]]:
        """Each step of the repaired log, with the number that it had."""
        last = self._whole(0) or self._opening()
        yield 0, last[0]
        for added in self._added_by_upgrades or ():
            last = _replayed(last, added)
            yield 0, last[0]
        has_a_gap = False
        for number in range(1, max(self._end, self._last_played) + 1):
            if not has_a_gap and (whole := self._whole(number)):
                last = whole
            elif saved := self._answer_of(number):
                try:
                    last = _replayed(last, saved)
                except DAMAGE:
                    return
                if has_a_gap and not _did_the_same(last[0], saved):
                    return
            elif found := self._find_lost(last, number):
                last = found
            else:
                has_a_gap = True
                continue
            yield number, last[0]

    def _steps_with_gaps(self) -> Iterator[tuple[int, Step]]:
        """Each whole step as it was saved, and a gap for each that cannot be made again."""
        last = self._whole(0) or self._opening()
        yield 0, last[0]
        for number in range(1, self._end + 1):
            reached, saved = self._whole(number), self._answer_of(number)
            if not reached and saved and last[0].topic != LOST:
                with suppress(*DAMAGE):
                    reached = _replayed(last, saved)
            self._gaps += not reached
            gap = Step(number=number, state=last[0].state, kind="report", topic=LOST, by="table")
            last = reached or (replace(gap, draws=last[0].draws), last[1])
            yield number, last[0]

    def _answer_of(self, number: int) -> Step | None:
        return salvage_step(self._rows.get(number)) or self._found.get(number)

    def _whole(self, number: int) -> Reached | None:
        """A step that is undamaged, and in the newest format."""
        if self._added_by_upgrades is not None:
            return None
        with suppress(*DAMAGE):
            rules, body = self._table.plugin.rules, self._rows[number]
            step = read_step(self._execute, self._code, rules, body, with_state=True)
            if step.number == number:
                return step, Position.load(self._game, step.state)
        return None

    @property
    def _game(self) -> AnyGame:
        table = self._table
        return rules_for(table.plugin.rules, table.starters, table.settled_options)

    def _opening(self) -> Reached:
        opening = Position.opening(self._game, self._table.first_revision)
        return Step(number=0, state=encoded_state(opening)), opening

    def _find_lost(self, last: Reached, first: int) -> Reached | None:
        """The first of the lost answers that lead to the next saved state, if they can be found."""
        end = first
        while end < max(self._end, self._last_played) and not self._answer_of(end + 1):
            end += 1
        if whole := self._whole(end + 1):
            following, goal = [whole[0]], bytes(whole[0].state)
        elif end == self._table.step and (present := self._present_state()):
            following, goal = [], present
        else:
            return None
        for guess in self._guesses(last[1], range(first, end + 1)):
            with suppress(*DAMAGE):
                reached = reduce(_replayed, [*guess, *following], last)
                if reached[1].state == Position.load(self._game, goal).state:
                    self._found |= dict(enumerate(guess, first))
                    return _replayed(last, guess[0])
        return None

    def _guesses(self, position: Position, numbers: range) -> Iterator[list[Step]]:
        yield from steps_in_backups(self._backups, self._code, numbers)
        if len(numbers) == 1 and (prompt := position.prompt):
            drawn = prompt.kind == "chance" and self._table.dice == "table"
            asked = Step(number=0, state=NO_STATE, by="table" if prompt.is_forced else "host")
            yield from ([replace(asked, answer=option, drawn=drawn)] for option in prompt.options)

    def _at_its_last_good_step(self) -> Table:
        number = self._new_number(self._last_played)
        rules, body = self._table.plugin.rules, self._step_rows()[number]
        step = read_step(self._execute, self._code, rules, body, with_state=True)
        table = replace(self._table, last_step=max(self._moved.values()))
        table = move_to(table.at(step, Position.load(self._game, step.state)), step)
        if len(table.seats) != len(table.rules.players):
            raise ValueError("Its seats are lost.")
        # An answer that was on its way is still good if the game stands where it stood.
        return (
            table.but(seq=self._table.seq) if self._present_state() == bytes(step.state) else table
        )

    def _new_number(self, old: int) -> int:
        return self._moved[max((each for each in self._moved if each <= old), default=0)]

    def _present_state(self) -> bytes | None:
        with suppress(*DAMAGE):
            return bytes(join_state(self._execute, self._code, TABLE.decode(self._body).state))
        return None

    def _step_rows(self) -> dict[int, bytes]:
        query = "SELECT number, CAST(body AS BLOB) FROM steps WHERE code = ? ORDER BY number"
        return dict(self._execute(query, [self._code]))


def _replayed(last: Reached, saved: Step) -> Reached:
    step, position = last
    played = position.play(saved.answer)
    again = step_after(step.number, step.draws, position, played, saved.by, drawn=saved.drawn)
    return replace(again, seat=saved.seat) if again.kind == "command" else again, played.position


def _did_the_same(step: Step, saved: Step) -> bool:
    asked = [(each.kind, each.topic, each.seat) for each in (step, saved)]
    events = [msgspec.json.decode(each.events) for each in (step, saved)]
    return asked[0] == asked[1] and events[0] == events[1]


def _words(lost: int, *, has_later_ones: bool, has_gaps: bool) -> str:
    if not lost:
        return "This table was damaged, and has been repaired. No answer was lost."
    if has_gaps:
        return (
            f"This table was damaged, and its log has lost {count(lost, 'answer')}. The game "
            "stands as it did. An export cannot be imported again, so keep it with a backup."
        )
    how = "has been repaired" if has_later_ones else "has gone back to its last good step"
    return (
        f"This table was damaged, and {how}. {count(lost, 'answer')} could not be played again. "
        "What was damaged is still kept in the database."
    )
