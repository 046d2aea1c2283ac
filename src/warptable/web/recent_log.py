"""The end of a table's log, as one viewer may know it."""

from collections.abc import Iterable, Iterator
from itertools import islice

from markupsafe import Markup

from warptable.commentary.log import Entry, entry_of, with_notices
from warptable.kit.presenter import AnyPresenter
from warptable.tables.model import Step, Table
from warptable.tables.transaction import Transaction
from warptable.tables.views import read_notices, steps_after, steps_back
from warptable.web.templating import render_cached

STEPS_IN_THE_LOG, MOST_STEPS_IN_THE_LOG = 40, 320


class RecentLog:
    """It takes over what it can from the one `before`, so a step is read and worded only once."""

    def __init__(
        self,
        db: Transaction,
        table: Table,
        presenter: AnyPresenter,
        last: int,
        before: "RecentLog | None" = None,
    ) -> None:
        self._presenter, self._last = presenter, last
        self._colours = tuple(seat.colour for seat in table.seats)
        self._basis = table.rewinds, table.repair, presenter.game, presenter.viewer, self._colours
        self._items: dict[int, Markup] = {}
        self._entries: dict[int, Entry | None] = {}
        self.steps: list[Step] = []
        """The oldest first."""
        if before and before._is_the_start_of(self) and last == table.step:
            self.steps = before.steps + steps_after(db, table, presenter.viewer, before._last)
            self._items, self._entries = before._items, before._entries
        self.steps = self._enough_steps(db, table)
        first = self.steps[0].number
        self._items = {n: each for n, each in self._items.items() if n >= first}
        self._entries = {n: each for n, each in self._entries.items() if n >= first}
        self._notices = read_notices(db, table, presenter.viewer, first, last)

    def back(self, db: Transaction, table: Table, batch: int = 1) -> Iterator[Step]:
        """Every step back to the opening. Only those before this log are read."""
        yield from reversed(self.steps)
        earlier = self.steps[0].number - 1 if self.steps else self._last
        yield from steps_back(db, table, self._presenter.viewer, earlier, batch)

    def entries(self, steps: Iterable[Step]) -> Iterator[Entry]:
        for step in steps:
            if step.number not in self._entries:
                self._entries[step.number] = entry_of(self._presenter, step)
            if entry := self._entries[step.number]:
                yield entry

    @property
    def everything(self) -> list[Entry]:
        """With the notices, the newest first."""
        return list(with_notices(self.entries(self.steps), self._notices))[::-1]

    @property
    def reaches_the_start(self) -> bool:
        return self.steps[0].number == 0

    def html(self, entries: Iterable[Entry]) -> Markup:
        """These entries as the items of a list."""
        return Markup("".join(map(self._item, entries)))

    def _item(self, entry: Entry) -> Markup:
        if not entry.is_notice and (item := self._items.get(entry.after_step)):
            return item
        game_id = self._presenter.game.id
        item = render_cached("log-entry.html", entry=entry, game_id=game_id, colours=self._colours)
        if not entry.is_notice:
            self._items[entry.after_step] = item
        return item

    def _is_the_start_of(self, later: "RecentLog") -> bool:
        return self._basis == later._basis and 0 <= later._last - self._last <= STEPS_IN_THE_LOG

    def _enough_steps(self, db: Transaction, table: Table) -> list[Step]:
        """A phone that opens on the board has a recap, so the log must reach round the table."""
        presenter, length = self._presenter, STEPS_IN_THE_LOG
        while True:
            steps = list(islice(self.back(db, table, length), length))[::-1]
            if len(steps) < length or length >= MOST_STEPS_IN_THE_LOG:
                return steps
            if not presenter.is_played_on_the_board:
                return steps
            if sum(step.topic == presenter.game.turn_topic for step in steps) > len(table.seats):
                return steps
            length *= 2
