"""The screens that are watching each table."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from warptable.tables.model import Table
from warptable.web.scene import Scene


@dataclass
class Room:
    """One table's screens. They share its scene, so what they all see is rendered once."""

    bells: set[asyncio.Event] = field(default_factory=set)
    scene: Scene | None = None

    def live_scene(self, load: Callable[[], Scene]) -> Scene:
        self.scene = self.scene or load()
        return self.scene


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
            room.scene = None
            for bell in room.bells:
                bell.set()

    def showing(self) -> dict[str, Table]:
        return {code: room.scene.table for code, room in self._rooms.items() if room.scene}
