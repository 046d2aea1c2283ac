"""Watches a console's memory, and keeps looking for the console whenever it is gone."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass

from warptable.games.world.snes.addresses import Address, retroarch_at, usb2snes_at
from warptable.games.world.snes.following import Follower
from warptable.games.world.snes.memory import Console, ConsoleError, Phase, Sample, SilenceError
from warptable.games.world.snes.reading import Reading
from warptable.kit.watching.watcher import ConsoleStatus, Reporting, Watcher

SECONDS_BETWEEN_LOOKS, SECONDS_BETWEEN_TRIES = 1 / 30, 1
LOOKS_TO_KNOW_THE_GAME = 90
_ANOTHER_GAME = (
    "That game cannot be read. It is not Super Mario World, or is a hack that uses SA-1."
)
_NEITHER = "Start RetroArch with its Network Commands on, or SNI, or QUsb2Snes."


@dataclass(frozen=True)
class SnesWatcher(Watcher):
    game_id = "world"
    reading_type = Reading

    addresses: tuple[Address, ...] = (retroarch_at(""), usb2snes_at(""))
    """The first that answers is read."""

    def watch(self, reporting: Reporting) -> None:
        where = " or ".join(map(str, self.addresses))
        reporting.say(f"Watching the console at {where}. Press Ctrl-C to stop.")
        follower, shown = Follower(reporting.now), None
        for status, sample in self.looks():
            if status != shown:
                reporting.set_status(shown := status)
                reporting.say(status.words)
            for reading in follower.see(sample) if sample else ():
                reporting.add(reading)
            reporting.rest(SECONDS_BETWEEN_LOOKS if sample else SECONDS_BETWEEN_TRIES)

    def looks(self) -> Iterator[tuple[ConsoleStatus, Sample | None]]:
        """For ever. One that was answering is tried again at once, as UDP can lose a reply."""
        while True:
            was_answering, trouble = False, _NEITHER
            for address in self.addresses:
                with closing(address.open()) as console:
                    try:
                        for look in _looks_at(console):
                            was_answering = True
                            yield look
                    except ConsoleError as error:
                        if len(self.addresses) == 1 or not isinstance(error, SilenceError):
                            trouble = str(error)
            if not was_answering:
                yield ConsoleStatus(False, trouble), None


def _looks_at(console: Console) -> Iterator[tuple[ConsoleStatus, Sample]]:
    """A game that keeps its mode elsewhere would seem connected, and never give a result."""
    looks_elsewhere = 0
    while True:
        sample = console.sample()
        looks_elsewhere = looks_elsewhere + 1 if sample.phase is Phase.ELSEWHERE else 0
        if looks_elsewhere > LOOKS_TO_KNOW_THE_GAME:
            yield ConsoleStatus(False, _ANOTHER_GAME), sample
        else:
            yield ConsoleStatus(True, f"Connected to {console.name}."), sample
