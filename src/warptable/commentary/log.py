"""A table's log and status in words, for pages and for the terminal."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec import Struct

from warptable.engine.game import ANYBODY, AnyGame, Viewer
from warptable.engine.wording import listing
from warptable.kit.presenter import AnyPresenter, Line, presenter_for
from warptable.tables.model import Notice, Step, Table, read_events


class Entry(Struct, frozen=True):
    key: str
    """Stays the same while the entry does, so that a page can leave it where it is."""
    lines: tuple[Line, ...]
    is_notice: bool = False


def entries(
    presenter: AnyPresenter, steps: Sequence[Step], notices: Sequence[Notice]
) -> Iterator[Entry]:
    """The oldest first."""
    for step in steps:
        if lines := _lines(presenter.game, presenter.viewer, bytes(step.events)):
            yield Entry(str(step.number), lines)
        for index, notice in enumerate(notices):
            if notice.after_step == step.number:
                yield Entry(f"{step.number}n{index}", (Line(notice.text),), is_notice=True)


@lru_cache(maxsize=8192)
def _lines(game: AnyGame, viewer: Viewer, events: bytes) -> tuple[Line, ...]:
    """Each step stays in a log for many answers, and is put into words only once."""
    presenter = presenter_for(game, viewer)
    return tuple(line for event in read_events(game, events) for line in presenter.tell(event))


def status_of(table: Table) -> str:
    if table.in_lobby:
        return "Waiting in the lobby"
    position = table.position.seen_by(ANYBODY)
    if position.prompt is None:
        return f"{listing(position.winners)} won"
    return presenter_for(position.game, ANYBODY).headline(position.state, position.prompt)
