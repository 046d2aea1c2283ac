"""A table's log and status in words, for pages and for the terminal."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from heapq import merge
from itertools import pairwise

from msgspec import Struct

from warptable.engine.capabilities.secrets import Viewer
from warptable.engine.dispatch import EngineEvent
from warptable.engine.game import AnyGame, Event
from warptable.engine.prompts import Prompt
from warptable.engine.wording import listing
from warptable.kit import default_words
from warptable.kit.engine_events import tell_engine_event
from warptable.kit.presenter import AnyPresenter, Line
from warptable.kit.registry import presenter_for
from warptable.tables.model import Notice, Step, read_events
from warptable.tables.views import TableView


class Entry(Struct, frozen=True):
    after_step: int
    key: str
    """Stays the same while the entry does, so that a page can leave it where it is."""
    lines: tuple[Line, ...]
    is_notice: bool = False


def entries(
    presenter: AnyPresenter, steps: Sequence[Step], notices: Sequence[Notice]
) -> Iterator[Entry]:
    """The log's entries for these steps and notices, the oldest first."""
    return with_notices(filter(None, (entry_of(presenter, step) for step in steps)), notices)


def entry_of(presenter: AnyPresenter, step: Step) -> Entry | None:
    """None if there is nothing to say of the step."""
    lines = _step_lines(presenter, step)
    return Entry(step.number, str(step.number), lines) if lines else None


def with_notices(told: Iterable[Entry], notices: Sequence[Notice]) -> Iterator[Entry]:
    if not notices:
        return iter(told)
    noticed = (
        Entry(notice.after_step, f"{notice.after_step}n{index}", (Line(notice.text),), True)
        for index, notice in enumerate(notices)
    )
    return merge(told, noticed, key=lambda entry: entry.after_step)


def since_the_last_turn(
    steps: Sequence[Step], seat: int, turn_topic: str, asked: Prompt | None
) -> Sequence[Step]:
    """The steps from this seat's last choice in its last whole turn, or all if it has had none."""
    starts = [index for index, step in enumerate(steps) if step.topic == turn_topic]
    is_between_turns = asked is None or asked.topic == turn_topic
    for start, end in reversed([*pairwise([*starts, len(steps)] if is_between_turns else starts)]):
        if steps[start].seat == seat:
            chosen = (i for i in range(start, end) if _is_a_choice_by(steps[i], seat))
            return steps[max(chosen, default=start) :]
    return steps


def status_of(table: TableView) -> str:
    """One line on where a table stands."""
    if table.in_lobby:
        return "Waiting in the lobby"
    position = table.position
    if position.prompt is None:
        return f"{listing(position.winners) or 'Nobody'} won"
    return presenter_for(position.game, table.viewer).headline(position.state, position.prompt)


def _is_a_choice_by(step: Step, seat: int) -> bool:
    return step.by_a_person and step.kind != "chance" and step.seat == seat


def _step_lines(presenter: AnyPresenter, step: Step) -> tuple[Line, ...]:
    """In a game that has no events, the log gives the answers themselves."""
    game = presenter.game
    if game.event_type is Event and step.topic and step.answer is not None:
        who = "The table" if step.seat is None else game.players[step.seat]
        thrown = presenter.throws.get(step.topic)
        return (Line(default_words.answer(who, step.kind, thrown, step.answer), step.seat),)
    return _event_lines(game, presenter.viewer, bytes(step.events))


@lru_cache(maxsize=8192)
def _event_lines(game: AnyGame, viewer: Viewer, events: bytes) -> tuple[Line, ...]:
    """A step's events in words. It stays in a log for many answers, and is worded only once."""
    presenter, lines = presenter_for(game, viewer), []
    for event in read_events(game, events):
        if isinstance(event, EngineEvent):
            lines.append(tell_engine_event(presenter, event))
        else:
            lines += presenter.tell(event)
    return tuple(lines)
