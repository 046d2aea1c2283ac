"""A table at one step as one viewer may see it, with all that its screens need already read."""

from collections.abc import Collection
from functools import cached_property
from itertools import dropwhile, takewhile
from threading import Lock

from anyio import to_thread

from warptable.commentary.cues import cues_of, cues_with_moments
from warptable.commentary.finale import Finale, finale
from warptable.commentary.log import Entry, since_the_last_turn
from warptable.engine.capabilities.answers import follow_up_topics
from warptable.engine.capabilities.secrets import Viewer
from warptable.engine.position import Position
from warptable.engine.prompts import Answer, Prompt
from warptable.kit.cues import Cue
from warptable.kit.presenter import AnyPresenter, Line, Standing
from warptable.kit.registry import presenter_for
from warptable.tables import pictures
from warptable.tables.model import Step, Table
from warptable.tables.transaction import Transaction
from warptable.tables.views import TableView, whole_game
from warptable.web.moments import for_a_page
from warptable.web.recent_log import RecentLog

MOST_STEPS_ACTED_OUT = 40


class Snapshot:
    """It keeps only what `tables.views` gives it, and never the table itself."""

    def __init__(
        self,
        db: Transaction,
        table: Table,
        viewer: Viewer,
        at: int | None = None,
        before: "Snapshot | None" = None,
    ) -> None:
        self.step = table.step if at is None else max(0, min(at, table.step))
        self.live = self.step == table.step
        self.rendered: dict[object, str] = {}
        """The regions that all who share this snapshot see alike."""
        past = None
        if not self.live:
            past = Position.load(table.rules, db.steps(table.code, self.step, self.step)[0].state)
        self.table = TableView(table, viewer, past)
        self.is_finale = self.live and table.finished and not self.presenter.own_regions
        self.pictures = pictures.held_by(db, table)
        """Every id, secret ones too, so a template may only ask whether one is among them."""
        self._log: RecentLog | None = None
        if not table.in_lobby:
            earlier = before._log if before else None
            self._log = RecentLog(db, table, self.presenter, self.step, earlier)
        self._steps = self._log.steps if self._log else []
        self._history = whole_game(db, table, viewer) if self.is_finale else iter(())
        self._finale_lock = Lock()
        self._cues: dict[object, list[object]] = {}

    async def prepare(self) -> None:
        """Off the event loop, work out the end screen and any board that is slow to draw."""
        if self.is_finale:
            await to_thread.run_sync(self._prepare_finale)
        if not self.table.in_lobby and (work := self.presenter.slow_preparation()):
            await to_thread.run_sync(work)

    def _prepare_finale(self) -> None:
        """The history can be read only once, and a thread outlives a screen that hangs up."""
        with self._finale_lock:
            self.finale  # noqa: B018

    @property
    def position(self) -> Position:
        return self.table.position

    @property
    def prompt(self) -> Prompt | None:
        return None if self.table.in_lobby else self.position.prompt

    @cached_property
    def presenter(self) -> AnyPresenter:
        return presenter_for(self.position.game, self.table.viewer)

    @cached_property
    def standings(self) -> list[Standing]:
        """The leader first, and those who are away last."""
        away = self.position.attendance.away
        return sorted(self.presenter.standings(self.position.state), key=lambda s: s.seat in away)

    @cached_property
    def finale(self) -> Finale:
        return finale(self.presenter, list(self._history))

    @property
    def log(self) -> RecentLog:
        """A table in its lobby has none."""
        assert self._log
        return self._log

    @cached_property
    def last_to_act(self) -> str:
        """Who overtook an answer that was half entered."""
        if self.table.has_undone_steps:
            return "An undo"
        by = next((step.by for step in reversed(self._steps) if step.by != "table"), "host")
        return self.table.names[by] if isinstance(by, int) else f"The {by}"

    @cached_property
    def last_throw(self) -> dict[str, Answer]:
        """The dice that were last thrown together, by name."""
        throws, follow_ups = self.presenter.throws, follow_up_topics(self.position.game)
        steps = dropwhile(lambda step: step.topic not in throws, reversed(self._steps))
        thrown: dict[str, Answer] = {}
        for step in takewhile(lambda step: step.topic in throws and step.answer is not None, steps):
            thrown = {throws[step.topic]: step.answer} | thrown
            if step.topic not in follow_ups:
                break
        return thrown

    def news(self, seats: Collection[int]) -> list[Line]:
        """What has befallen these seats since the last choice that was made for one of them."""
        since: list[Step] = []
        for step in reversed(self._steps if seats else ()):
            since.append(step)
            if step.seat in seats and step.kind != "chance" and step.by_a_person:
                break
        lines = (line for entry in self.log.entries(reversed(since)) for line in entry.lines)
        return [line for line in lines if line.is_news and line.seat in seats]

    def since_the_last_turn(self, seat: int) -> list[Entry]:
        """All that has happened since this seat's last turn, the newest first."""
        steps = since_the_last_turn(self._steps, seat, self.position.game.turn_topic, self.prompt)
        return list(self.log.entries(steps))[::-1]

    def cues_since(self, shown: "Snapshot") -> list[object]:
        """What a screen that last showed that should act out. A long jump just happens."""
        key = shown.step, shown.table.seq, shown.live, shown.table.viewer
        if key not in self._cues:
            self._cues[key] = [for_a_page(cue, self.table) for cue in self._find_cues(shown)]
        return self._cues[key]

    def _find_cues(self, shown: "Snapshot") -> list[Cue]:
        steps = [step for step in self._steps if step.number > shown.step]
        if not 0 < len(steps) <= MOST_STEPS_ACTED_OUT or not self.table.pace.share:
            return []
        if not (self.live and shown.live) or self.presenter.own_regions:
            return cues_of(self.presenter, steps)
        before = self.position if shown.table.in_lobby else shown.position
        return cues_with_moments(self.presenter, steps, before, self.position)
