"""A table's log and status in words, for pages and for the terminal."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from warptable.engine.game import ANYBODY
from warptable.engine.wording import listing
from warptable.kit.presenter import AnyPresenter, Line, presenter_for
from warptable.tables.model import Notice, Step, Table


class Entry(Struct, frozen=True):
    key: str
    """Stays the same while the entry does, so that a page can leave it where it is."""
    lines: list[Line]
    is_notice: bool = False


def entries(
    presenter: AnyPresenter, steps: Sequence[Step], notices: Sequence[Notice]
) -> Iterator[Entry]:
    """The oldest first."""
    for step in steps:
        lines = [
            line for event in step.read_events(presenter.game) for line in presenter.tell(event)
        ]
        if lines:
            yield Entry(str(step.number), lines)
        for index, notice in enumerate(notices):
            if notice.after_step == step.number:
                yield Entry(f"{step.number}n{index}", [Line(notice.text)], is_notice=True)


def status_of(table: Table) -> str:
    if table.in_lobby:
        return "Waiting in the lobby"
    position = table.position.seen_by(ANYBODY)
    if position.prompt is None:
        return f"{listing(position.winners)} won"
    return presenter_for(position.game, ANYBODY).headline(position.state, position.prompt)
