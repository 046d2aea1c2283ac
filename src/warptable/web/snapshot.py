"""A table at one step as one viewer may see it, with all that its screens need already read."""

from collections.abc import Collection
from functools import cached_property
from itertools import dropwhile, takewhile

from anyio import to_thread

from warptable.commentary.cues import cues_of
from warptable.commentary.finale import Finale, finale
from warptable.commentary.log import Entry, entries
from warptable.engine.game import Viewer
from warptable.engine.position import Position
from warptable.engine.prompts import Answer, Prompt
from warptable.kit.cues import Cue
from warptable.kit.presenter import AnyPresenter, Line, Standing, presenter_for
from warptable.tables.model import Step, Table
from warptable.tables.transaction import Transaction

STEPS_IN_THE_LOG = 40
MOST_STEPS_ACTED_OUT = 20


class Snapshot:
    def __init__(
        self, db: Transaction, table: Table, viewer: Viewer, at: int | None = None
    ) -> None:
        self.table = table
        self.viewer = viewer
        self.step = table.step if at is None else max(0, min(at, table.step))
        self.live = self.step == table.step
        self.is_finale = self.live and table.finished
        self.rendered: dict[str, str] = {}
        """The regions that all who share this snapshot see alike."""
        first = 0 if self.is_finale else self.step - STEPS_IN_THE_LOG
        self._steps = db.steps(table.code, first, self.step, states=self.is_finale)
        self._past = None if self.live else db.steps(table.code, self.step, self.step)[0].state
        self._notices = db.notices(table.code, first, self.step)

    async def prepare(self) -> None:
        """The end screen reads the whole game, so it is worked out off the event loop."""
        if self.is_finale:
            await to_thread.run_sync(lambda: self.finale)

    @cached_property
    def position(self) -> Position:
        live = self.table.position
        shown = live if self._past is None else Position.load(live.game, self._past)
        return shown.seen_by(self.viewer)

    @property
    def prompt(self) -> Prompt | None:
        return None if self.table.in_lobby else self.position.prompt

    @cached_property
    def presenter(self) -> AnyPresenter:
        return presenter_for(self.position.game, self.viewer)

    @cached_property
    def standings(self) -> list[Standing]:
        return self.presenter.standings(self.position.state)

    @cached_property
    def finale(self) -> Finale:
        return finale(self.presenter, self._steps)

    @property
    def log(self) -> list[Entry]:
        """The newest first."""
        return list(entries(self.presenter, self._steps[-STEPS_IN_THE_LOG:], self._notices))[::-1]

    @property
    def log_reaches_the_start(self) -> bool:
        return self.step < STEPS_IN_THE_LOG

    @cached_property
    def last_to_act(self) -> str:
        if self.table.step < self.table.last_step:
            return "An undo"
        by = next((step.by for step in reversed(self._steps) if step.by != "table"), "host")
        return self.table.names[by] if isinstance(by, int) else f"The {by}"

    @cached_property
    def last_throw(self) -> dict[str, Answer]:
        """The dice that were last thrown together, by name."""
        throws = self.presenter.throws
        steps = dropwhile(lambda step: step.topic not in throws, reversed(self._steps))
        thrown: dict[str, Answer] = {}
        for step in takewhile(lambda step: step.topic in throws, steps):
            thrown = {throws[step.topic]: step.answer} | thrown
            if step.topic not in self.table.game_type.follow_ups:
                break
        return thrown

    def news(self, seats: Collection[int]) -> list[Line]:
        """What has befallen these seats since the last choice that was made for one of them."""
        since: list[Step] = []
        for step in reversed(self._steps):
            since.insert(0, step)
            if step.by_a_person and step.kind != "chance" and step.seat in seats:
                break
        lines = (line for entry in entries(self.presenter, since, []) for line in entry.lines)
        return [line for line in lines if line.is_news and line.seat in seats]

    def cues_since(self, shown: int) -> list[Cue]:
        """What a screen that last showed that step should act out. A long jump just happens."""
        if not 0 < self.step - shown <= MOST_STEPS_ACTED_OUT:
            return []
        return cues_of(self.presenter, self._steps[shown - self.step :])
