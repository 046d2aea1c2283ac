"""Reports that a console sends, so that nobody has to enter them."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

from msgspec import Struct

from warptable.engine.position import Position
from warptable.engine.prompts import Answer
from warptable.kit.watching.watcher import Outcome, Watcher

ReadingT = TypeVar("ReadingT", bound=Struct)
MemoryT = TypeVar("MemoryT", bound=Struct)


class Receipt(NamedTuple):
    outcome: Outcome
    words: str


class ReportingTable(Protocol[MemoryT]):
    """What a table lets a source of results do, all in one transaction."""

    memory: MemoryT
    """What the source keeps at this table. An undo leaves it alone."""

    @property
    def position(self) -> Position: ...

    def mark_seen(self, reading_id: str) -> bool:
        """Remember a reading, and say whether it is new to this table and its earlier games."""

    def enter(self, answer: Answer) -> str:
        """Answer the prompt, as the host. What it returns can be kept, and given to `stands`."""

    def stands(self, entry: str) -> bool:
        """Is that answer still part of the game, and not undone?"""

    def has_a_report_after(self, step: int) -> bool:
        """Has a report been answered since the table stood at that step?"""

    def roll_on(self) -> None:
        """If the table has its own dice, roll them until something else is asked."""

    def add_notice(self, text: str) -> None:
        """Put a line in the log."""

    def must_be_host(self) -> None:
        """Refuse, unless the host sent the form."""


class ReportedResults(ABC, Generic[ReadingT, MemoryT]):
    """A source of results, which a game gives to its plug-in. A reading is one match, as read."""

    reading_type: ClassVar[type[Struct]]
    memory_type: ClassVar[type[Struct]]
    """Every field has a default."""
    forms: ClassVar[tuple[str, ...]] = ()
    """The names of the forms on its templates, which `take_form` is given."""
    read_file: "ClassVar[staticmethod[[bytes], Any] | None]" = None
    """Gives a reading of any file at all that is dropped on a page. It runs in a worker process."""

    @abstractmethod
    def works_with(self, options: Any) -> bool:
        """Can a game with these options take results?"""

    @abstractmethod
    def receive(
        self, table: ReportingTable[MemoryT], reading: ReadingT, *, is_dropped: bool
    ) -> Receipt:
        """Enter the reading, keep it for later, or pass it over.

        One that `is_dropped` was chosen by a person, and not sent by a program.
        """

    @abstractmethod
    def watcher(self, typed: Mapping[str, str]) -> Watcher:
        """A watcher for the fields of the form in its menu, or else a refusal."""

    def take_form(
        self, table: ReportingTable[MemoryT], name: str, fields: Mapping[str, Sequence[str]]
    ) -> None:
        """Act on one of its `forms`, sent by the host or a player."""
        raise NotImplementedError

    def after_a_report_by_hand(self, memory: MemoryT) -> MemoryT:
        """What to keep once a person has answered a report themselves."""
        return memory

    def for_a_rematch(self, memory: MemoryT, position: Position) -> MemoryT:
        """What to take from a finished game to the next."""
        return memory

    def waiting_line(self, memory: MemoryT, position: Position) -> str:
        """What every screen should say while something waits for a person."""
        return ""
