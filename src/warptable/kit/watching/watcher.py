"""What a game gives so that its console can be watched, from a terminal or from the host's page."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, Literal, Protocol

from msgspec import Struct

LONGEST_STATUS = 200

Outcome = Literal["entered", "offered", "passed-over", "repeated"]
"""What a table can make of a reading."""


class ConsoleStatus(Struct, frozen=True):
    """What every screen of the table shows."""

    is_connected: bool
    words: str = ""
    """What it is connected by, or what is wrong."""


@dataclass
class Moment:
    step: int | None
    """The table's step at that moment, as far as is known. It is corrected when the table says."""


class Reporting(Protocol):
    """What a watcher is lent. None of it waits for the network."""

    def add(self, reading: Struct) -> None:
        """Keep a reading on disk, until the table has said what became of it."""

    def set_status(self, status: ConsoleStatus) -> None:
        """Tell the table whether the console is there."""

    def now(self) -> Moment:
        """Where the table stands, once it has had the readings so far."""

    def say(self, words: str) -> None:
        """Tell whoever is at the terminal, if anyone is."""

    def rest(self, seconds: float) -> None:
        """Wait. It raises if the table has refused the watcher, which ends the watch."""


class Watcher(ABC):
    """The settings for watching one console. It is plain data, which a worker process is sent."""

    game_id: ClassVar[str]
    reading_type: ClassVar[type[Struct]]

    @abstractmethod
    def watch(self, reporting: Reporting) -> None:
        """Look at the console again and again, with a `reporting.rest` between looks."""
