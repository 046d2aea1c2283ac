"""Moves a table to a step, and keeps its seats in line with who has joined by then."""

from typing import Literal, TypeAlias

from msgspec import Raw
from msgspec.structs import replace

from warptable.engine.capabilities.commands import is_command
from warptable.engine.capabilities.revisions import UPDATE_RULES
from warptable.engine.capabilities.roster import JOIN, seat_called
from warptable.engine.dispatch import question
from warptable.engine.position import Played, Position
from warptable.engine.prompts import Answer
from warptable.tables.line_up import spare_colours, usual_holder
from warptable.tables.model import Seat, Step, Table, events_type
from warptable.tables.read_back import encoded, encoded_state
from warptable.tables.transaction import Transaction

By: TypeAlias = int | Literal["host", "bot", "table"]


def add_step(
    db: Transaction, table: Table, played: Played, by: By, *, drawn: bool = False
) -> Table:
    """Log what was played, and give the table as it then stands. The caller saves the table."""
    command = played.answer["do"] if is_command(played.answer) else None
    step = step_after(table.step, table.draws, table.position, played, by, drawn=drawn)
    db.add_step(table.code, step)
    is_still_asked = command == UPDATE_RULES or (
        command and _question(table.position) == _question(played.position)
    )
    if command == JOIN:
        table = _seat_joiner(table, played.answer["player"], is_asked_by_the_host=by == "host")
    seq = table.seq + (not is_still_asked)
    return replace(table, last_step=step.number, seq=seq, undone_seats=()).at(step, played.position)


def step_after(
    number: int, draws: int, before: Position, played: Played, by: By, *, drawn: bool
) -> Step:
    """The step that follows step `number`. It is refused if any of it could not be read back."""
    is_a_command = is_command(played.answer)
    encoded(played.answer, Answer, "answer")
    return Step(
        number=number + 1,
        state=encoded_state(played.position, before),
        draws=draws + (played.prompt.kind == "chance" and not is_a_command),
        kind="command" if is_a_command else played.prompt.kind,
        topic="" if is_a_command else played.prompt.topic,
        seat=(by if isinstance(by, int) else None) if is_a_command else played.prompt.seat,
        answer=played.answer,
        events=Raw(encoded(played.events, events_type(type(before.game)), "log")),
        by=by,
        drawn=drawn,
    )


def move_to(table: Table, step: Step) -> Table:
    """The table at a saved step. A seat whose joining is undone is put by for a redo."""
    position = Position.load(table.position.game, step.state)
    seats, players = (*table.seats, *table.undone_seats), len(position.game.players)
    return replace(
        table,
        seats=seats[:players],
        undone_seats=seats[players:],
        latecomers=len(position.attendance.latecomers),
        seq=table.seq + 1,
        rewinds=table.rewinds + 1,
    ).at(step, position)


def _question(position: Position) -> object:
    return question(position.game, position.state)


def _seat_joiner(table: Table, name: str, *, is_asked_by_the_host: bool) -> Table:
    """If the host joins a name that a phone is waiting under, the seat is that phone's.

    A seat that exists already goes to another phone only if the host has let that phone in.
    """
    seats, number = [*table.seats], seat_called(table.names, name)
    found = seat_called([each.name for each in table.arrivals], name)
    asker = None if found is None else table.arrivals[found]
    welcome = ("admitted", "asking") if number is None else ("admitted",)
    arrival = asker if asker and is_asked_by_the_host and asker.status in welcome else None
    if number is None:
        spare, number = spare_colours(table), len(seats)
        colour = arrival.colour if arrival and arrival.colour in spare else spare[0]
        seats.append(Seat(name, colour, usual_holder(table.rules)))
    if arrival:
        seats[number] = Seat(name, seats[number].colour, "phone", arrival.token)
    others = (each for each in table.arrivals if each != arrival)
    return replace(
        table,
        seats=tuple(seats),
        latecomers=len(seats) - len(table.starters),
        arrivals=tuple(
            replace(each, status="refused") if each == asker else each for each in others
        ),
    )
