"""The screens that are watching each table."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from warptable.clubs.model import Club
from warptable.clubs.storage import club_of
from warptable.engine.capabilities.secrets import ANYBODY, Secrets, Viewer
from warptable.tables.model import Table
from warptable.tables.transaction import Transaction
from warptable.web.snapshot import Snapshot


class People(NamedTuple):
    club: Club | None
    keyrings: dict[str, list[str]]


@dataclass
class Channel:
    """One table's screens. Those who may see the same share a snapshot, which is rendered once."""

    signals: set[asyncio.Event] = field(default_factory=set)
    table: Table | None = None
    people: People | None = None
    snapshots: dict[Viewer, Snapshot] = field(default_factory=dict)
    outdated: dict[Viewer, Snapshot] = field(default_factory=dict)
    """The last of each viewer's snapshots, whose log the next one takes over."""
    has_had_a_phone: bool = False
    skips: int = 0
    """How often someone has skipped what every screen was acting out."""

    def live_table(self, db: Transaction, code: str) -> Table:
        """The first screen to ask after a change reads for all of them."""
        self.table = self.table or db.table(code)
        return self.table

    def live_people(self, db: Transaction, code: str) -> People:
        self.people = self.people or People(club_of(db, code), db.keyrings(code))
        return self.people

    def live_snapshot(self, db: Transaction, table: Table, viewer: Viewer) -> Snapshot:
        viewer = viewer if table.rules.has(Secrets) else ANYBODY
        if viewer not in self.snapshots:
            self.snapshots[viewer] = Snapshot(
                db, table, viewer, None, self.outdated.pop(viewer, None)
            )
        return self.snapshots[viewer]


class Subscribers:
    def __init__(self) -> None:
        self._rooms: dict[str, Channel] = {}

    @contextmanager
    def enter(self, code: str, signal: asyncio.Event) -> Iterator[Channel]:
        channel = self._rooms.setdefault(code, Channel())
        channel.signals.add(signal)
        channel.people = None  # This screen may have a token that was given since.
        try:
            yield channel
        finally:
            channel.signals.remove(signal)
            if not channel.signals:
                del self._rooms[code]

    def wake(self, code: str) -> None:
        """Signal every screen and wait for none. A slow one catches up in one go when it can."""
        if channel := self._rooms.get(code):
            channel.outdated |= channel.snapshots
            channel.table, channel.people, channel.snapshots = None, None, {}
            for signal in channel.signals:
                signal.set()

    def skip(self, code: str) -> None:
        if channel := self._rooms.get(code):
            channel.skips += 1
            for signal in channel.signals:
                signal.set()

    def wake_all(self) -> None:
        for code in self._rooms:
            self.wake(code)

    def showing(self) -> dict[str, Table]:
        return {code: channel.table for code, channel in self._rooms.items() if channel.table}
