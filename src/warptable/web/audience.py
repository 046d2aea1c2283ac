"""The screens that are watching each table."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from warptable.engine.game import ANYBODY, Viewer
from warptable.tables.model import Table
from warptable.tables.transaction import Transaction
from warptable.web.scene import Scene


@dataclass
class Room:
    """One table's screens. Those who may see the same share a scene, which is rendered once."""

    bells: set[asyncio.Event] = field(default_factory=set)
    table: Table | None = None
    scenes: dict[Viewer, Scene] = field(default_factory=dict)

    def live_table(self, db: Transaction, code: str) -> Table:
        self.table = self.table or db.table(code)
        return self.table

    def live_scene(self, db: Transaction, table: Table, viewer: Viewer) -> Scene:
        viewer = viewer if table.game_type.has_game_master else ANYBODY
        if viewer not in self.scenes:
            self.scenes[viewer] = Scene(db, table, viewer)
        return self.scenes[viewer]


class Audience:
    def __init__(self) -> None:
        self._rooms: dict[str, Room] = {}

    @contextmanager
    def enter(self, code: str, bell: asyncio.Event) -> Iterator[Room]:
        room = self._rooms.setdefault(code, Room())
        room.bells.add(bell)
        try:
            yield room
        finally:
            room.bells.remove(bell)
            if not room.bells:
                del self._rooms[code]

    def wake(self, code: str) -> None:
        """Ring every screen and wait for none. A slow one catches up in one go when it can."""
        if room := self._rooms.get(code):
            room.table, room.scenes = None, {}
            for bell in room.bells:
                bell.set()

    def showing(self) -> dict[str, Table]:
        return {code: room.table for code, room in self._rooms.items() if room.table}
