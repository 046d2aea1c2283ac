"""What Super Mario World keeps in work RAM, by IsoFrieze's disassembly, SMWDisX.

None of it has been seen in the running game.
"""

import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from msgspec import Struct

from warptable.engine.errors import WarptableError

# From the start of work RAM, which the console has at 7E0000.
FRAME, ANIMATION, MODE, LIVES, EXIT, LEVEL = 0x13, 0x71, 0x100, 0xDBE, 0xDD5, 0x13BF
DYING = 0x09
GOALS = range(1, 5)
"""The values of `EXIT` that mean a clear. Only hacks have a third and a fourth exit."""


class Span(NamedTuple):
    start: int
    length: int


SPANS = (
    Span(MODE, 1),  # First, so that the rest are never from an earlier frame than it is.
    Span(FRAME, ANIMATION + 1 - FRAME),
    Span(LIVES, EXIT + 1 - LIVES),
    Span(LEVEL, 1),
)


class Phase(Enum):
    """Runs of the game's modes."""

    TITLE = range(0x01, 0x0B)
    LEAVING = range(0x0B, 0x0E)
    """The way to the overworld, which will overwrite `EXIT`."""
    OVERWORLD = range(0x0E, 0x0F)
    LOADING = range(0x0F, 0x14)
    """A level, another room of it, or the bonus game."""
    PLAYING = range(0x14, 0x15)
    GAME_OVER = range(0x15, 0x18)
    """Or Time Up."""
    CUTSCENE = range(0x18, 0x1C)
    """After a castle. Beating Bowser begins one too, which runs on into the credits."""
    CREDITS = range(0x1C, 0x2A)
    ELSEWHERE = range(0)
    """The game's first moment, or memory that is not this game's."""


class Sample(Struct, frozen=True, kw_only=True):
    """One look at the memory."""

    mode: int
    level: int
    is_dying: bool
    exit: int
    lives: int
    """Less one, so it is -1 at Game Over."""
    frame: int
    """It counts from 0 to 255 and round again."""
    asked_at: float
    answered_at: float

    @property
    def phase(self) -> Phase:
        return next((phase for phase in Phase if self.mode in phase.value), Phase.ELSEWHERE)


class ConsoleError(WarptableError):
    """The console cannot be read just now. The table's screens show its words."""


class SilenceError(ConsoleError):
    """Nothing answered at all."""


class Console(ABC):
    """A connection, which the first read opens. It has no way to write."""

    name: str

    @abstractmethod
    def read(self, spans: Sequence[Span]) -> list[bytes]:
        """The bytes of each span, read in that order."""

    @abstractmethod
    def close(self) -> None: ...

    def sample(self) -> Sample:
        asked_at = time.monotonic()
        ram = {
            address: byte
            for span, read in zip(SPANS, self.read(SPANS), strict=True)
            for address, byte in enumerate(read, start=span.start)
        }
        return Sample(
            mode=ram[MODE],
            level=ram[LEVEL],
            is_dying=ram[ANIMATION] == DYING,
            exit=ram[EXIT],
            lives=int.from_bytes([ram[LIVES]], signed=True),
            frame=ram[FRAME],
            asked_at=asked_at,
            answered_at=time.monotonic(),
        )
