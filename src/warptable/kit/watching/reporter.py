"""Runs a watcher. A thread talks to the table, so a slow network never hides the console."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from queue import SimpleQueue
from threading import Event, Thread

from msgspec import Struct

from warptable.engine.errors import WarptableError
from warptable.engine.wording import quote
from warptable.kit.watching.link import AwayError, StrangerError, TableLink
from warptable.kit.watching.outbox import Outbox
from warptable.kit.watching.watcher import ConsoleStatus, Moment, Watcher

SECONDS_BETWEEN_CHECKS = 2


def run(watcher: Watcher, link: str, data: Path, say: Callable[[str], None]) -> None:
    """Watch until interrupted, or until the table refuses. Unsent readings wait in `data`."""
    with closing(TableLink(link)) as table:
        reporter = Reporter(table, Outbox(table, data, watcher.reading_type), watcher.game_id, say)
        with reporter.running():
            watcher.watch(reporter)


class Reporter:
    """The `Reporting` that a watcher is lent."""

    def __init__(
        self, link: TableLink, outbox: Outbox, game_id: str, say: Callable[[str], None]
    ) -> None:
        self._link, self._outbox, self._game_id, self._say = link, outbox, game_id, say
        self._status: ConsoleStatus | None = None
        self._step: int | None = None
        self._moments: SimpleQueue[Moment] = SimpleQueue()
        self._has_news, self._has_ended = Event(), Event()
        self._has_greeted = False
        self._trouble = ""
        self._failure: Exception | None = None

    def add(self, reading: Struct) -> None:
        self._outbox.add(reading)
        self._has_news.set()

    def set_status(self, status: ConsoleStatus) -> None:
        if status != self._status:
            self._status = status
            self._has_news.set()

    def now(self) -> Moment:
        self._moments.put(moment := Moment(self._step))
        self._has_news.set()
        return moment

    def say(self, words: str) -> None:
        self._say(words)

    def rest(self, seconds: float) -> None:
        if self._has_ended.wait(seconds) and self._failure:
            raise self._failure

    @contextmanager
    def running(self) -> Iterator[None]:
        """A wrong link is refused now, and not after the first match. A server may start later."""
        try:
            self._greet()
        except StrangerError:
            raise
        except AwayError as error:
            self._tell_of(error)
        Thread(target=self._keep_in_touch, daemon=True).start()
        try:
            yield
        finally:
            self._has_ended.set()
            self._has_news.set()

    def _keep_in_touch(self) -> None:
        self._has_news.wait()  # So that the watcher says what it is watching before any result.
        while not self._has_ended.is_set():
            self._has_news.clear()
            try:
                self._exchange()
            except AwayError as error:
                self._tell_of(error)
            except Exception as error:  # noqa: BLE001 (`rest` raises it in the watcher's thread)
                self._failure = error
                self._has_ended.set()
            self._has_news.wait(SECONDS_BETWEEN_CHECKS)

    def _exchange(self) -> None:
        moments = [self._moments.get() for _ in range(self._moments.qsize())]
        if not self._has_greeted:
            self._greet()
        for reply in self._outbox.send():
            self.say(f"  {reply.detail}")
        self._step, self._trouble = self._link.check(self._status).step, ""
        for moment in moments:
            moment.step = self._step

    def _greet(self) -> None:
        reply = self._link.check()
        if reply.game not in ("", self._game_id):
            raise WarptableError(
                f"That table is playing {quote(reply.game)}, and this reports results of "
                f"{quote(self._game_id)}. Copy the command from the host's menu."
            )
        self._has_greeted, self._step = True, reply.step
        self.say(reply.detail)

    def _tell_of(self, error: AwayError) -> None:
        if str(error) != self._trouble:
            self._trouble = str(error)
            self.say(f"  {error} Results will wait until the table takes them.")
