"""Whether each table's console is connected, and the watchers that were started from a page.

None of it is saved. A watcher says how its console is every few seconds.
"""

import asyncio
import logging
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from anyio import CapacityLimiter
from msgspec import Struct
from msgspec.structs import replace

from warptable.engine.errors import WarptableError
from warptable.kit.console import say
from warptable.kit.watching.watcher import ConsoleStatus, Watcher
from warptable.tables.model import Table
from warptable.tables.reported_results import reporters_token
from warptable.web.workers import in_a_worker

SECONDS_TO_MISS_A_WATCHER, SECONDS_TO_FORGET_A_WATCHER = 8, 30 * 60
STARTING = ConsoleStatus(False, "Starting to watch…")
STOPPED = ConsoleStatus(False, "Its watcher has stopped.")


class ConsoleView(Struct, frozen=True):
    """What a table's screens are told."""

    status: ConsoleStatus | None = None
    """None if nothing has been watching."""
    is_run_here: bool = False
    """This server is running the watcher."""
    typed: dict[str, str] = {}
    """The form that it was last started with."""
    problem: str = ""
    """Why it ended, if it did by itself."""


@dataclass
class _Console:
    code: str
    view: ConsoleView
    heard: float


class Consoles:
    """They go by the token for results, which a table shares with its rematches."""

    def __init__(self, wake: Callable[[str], None]) -> None:
        self._wake = wake
        self._consoles: dict[str, _Console] = {}
        self._running: dict[str, tuple[str, asyncio.Task[None]]] = {}
        """For each game, the one table that this computer's console reports to."""

    def view(self, table: Table) -> ConsoleView:
        console = self._consoles.get(reporters_token(table)) if self._consoles else None
        return console.view if console else ConsoleView()

    def hear(self, table: Table, status: ConsoleStatus) -> None:
        token = reporters_token(table)
        self._consoles[token] = _Console(table.code, self.view(table), time.monotonic())
        self._change(token, status=status)

    def notice_silence(self, now: float) -> None:
        for token, console in list(self._consoles.items()):
            if now - console.heard > SECONDS_TO_FORGET_A_WATCHER and not console.view.is_run_here:
                self._wake(self._consoles.pop(token).code)
            elif now - console.heard > SECONDS_TO_MISS_A_WATCHER and console.view.status:
                self._change(token, status=STOPPED)

    def start(
        self, table: Table, watcher: Watcher, typed: Mapping[str, str], address: str, data: Path
    ) -> None:
        """Run the watcher in a worker process, as its command would, with the table's link."""
        from warptable.kit.watching.reporter import run  # Late, since httpx is slow to load.

        self._stop(table.game_id)
        self.hear(table, STARTING)
        token = reporters_token(table)
        self._change(token, is_run_here=True, typed=dict(typed), problem="")
        job = partial(run, watcher, f"{address}/t/{table.code}#{token}", data, say)
        self._running[table.game_id] = token, asyncio.create_task(self._run(table, job))

    def stop(self, table: Table) -> None:
        if self.view(table).is_run_here:
            self._stop(table.game_id)

    def stop_all(self) -> None:
        for game_id in list(self._running):
            self._stop(game_id)

    def _stop(self, game_id: str) -> None:
        if game_id in self._running:
            token, task = self._running.pop(game_id)
            task.cancel()
            self._change(token, status=None, is_run_here=False)

    async def _run(self, table: Table, job: Callable[[], None]) -> None:
        problem = "Something went wrong in Warptable. Its terminal has the details."
        try:
            await in_a_worker(job, CapacityLimiter(1))
        except WarptableError as error:
            problem = str(error)
        except Exception:
            logging.getLogger(__name__).exception("A watcher failed.")
        token = reporters_token(table)
        if self._running.get(table.game_id) == (token, asyncio.current_task()):
            del self._running[table.game_id]
            self._change(token, status=STOPPED, is_run_here=False, problem=problem)

    def _change(self, token: str, **changes: object) -> None:
        console = self._consoles[token]
        if (view := replace(console.view, **changes)) != console.view:
            console.view = view
            self._wake(console.code)
