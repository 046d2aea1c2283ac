"""Screens that wait on something outside their own table, such as where everyone has gone."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from warptable.engine.errors import WarptableError
from warptable.tables.store import Store
from warptable.tables.transaction import Transaction

T = TypeVar("T")
Key = tuple[Callable[[Transaction, str], Any], str]

READ_IN_ONE_TURN, SECONDS_BETWEEN_TURNS = 10, 0.01


@dataclass
class Followed(Generic[T]):
    value: T
    signals: set[asyncio.Event] = field(default_factory=set)


class Followers:
    """Each thing is read once, however many screens follow it."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._followed: dict[Key, Followed[Any]] = {}

    @contextmanager
    def follow(
        self, read: Callable[[Transaction, str], T], code: str, signal: asyncio.Event
    ) -> Iterator[Followed[T]]:
        """What `read` gives for this code. The signal is set whenever that changes."""
        with self._store.reading() as db:
            value = read(db, code)
        followed = self._followed.setdefault((read, code), Followed(value))
        _update(followed, value)
        followed.signals.add(signal)
        try:
            yield followed
        finally:
            followed.signals.remove(signal)
            if not followed.signals:
                del self._followed[read, code]

    def refresh(self) -> None:
        self._refresh(list(self._followed))

    async def refresh_in_turn(self) -> None:
        """A few at a time, so that hundreds of them hold up no answer."""
        keys = list(self._followed)
        for start in range(0, len(keys), READ_IN_ONE_TURN):
            self._refresh(keys[start : start + READ_IN_ONE_TURN])
            await asyncio.sleep(SECONDS_BETWEEN_TURNS)

    def _refresh(self, keys: list[Key]) -> None:
        with suppress(WarptableError), self._store.reading() as db:
            for read, code in keys:
                if followed := self._followed.get((read, code)):
                    with suppress(WarptableError):
                        _update(followed, read(db, code))


def _update(followed: Followed[T], value: T) -> None:
    if value != followed.value:
        followed.value = value
        for signal in followed.signals:
            signal.set()
