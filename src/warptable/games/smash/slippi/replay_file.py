"""The few events of a replay that say how its match went, by SPEC.md in Slippi's wiki.

A replay is UBJSON, but its events are one array of bytes at a fixed place. What follows that array
holds the players' names, and is never read.
"""

import struct
from hashlib import sha256
from typing import NamedTuple

from msgspec import Struct

OPENING = b"{U\x03raw[$U#l"
"""After it come four bytes of length, which are 0 until the file is closed, and then the events."""
FIRST_EVENT = len(OPENING) + 4
MOST_EVENTS = 5_000_000
"""About an hour of four players with items. Past it, a file is not worth the wait."""

_SIZES, _START, _AFTER_A_FRAME, _END = 0x35, 0x36, 0x38, 0x39
_FRAME = struct.Struct(">xiB?15xf7xB")  # Its number, the player, is it Nana, percent and stocks.
_SHORTEST = {_START: 0x141, _AFTER_A_FRAME: _FRAME.size, _END: 2}
_EMPTY_PORT, _NOBODY = 3, 0xFF
_HAS_A_TIMER, _MODE, _STOCK_MODE = 0x03, 0xE0, 0x20


class Start(Struct, frozen=True):
    characters: dict[int, int]
    """The external id of the fighter on each port. Ports count from 1."""
    is_teams: bool
    is_for_points: bool
    """It is a timed match for knock-outs, coins or bonuses, in which stocks do not count."""
    scene: tuple[int, ...]
    """Major and minor. Old replays have none."""


class End(Struct, frozen=True):
    method: int
    was_quit: bool
    placements: dict[int, int] | None
    """By port, with 0 for first. Old replays have none."""


class Fighter(NamedTuple):
    """How one stood when last seen."""

    stocks: int
    percent: float
    out_since: int | None
    """The frame on which their last stock went."""


class Replay(Struct, frozen=True):
    id: str
    start: Start
    end: End | None
    fighters: dict[int, Fighter]


def written_length(opening: bytes) -> int:
    return int.from_bytes(opening[len(OPENING) : FIRST_EVENT])


def id_of(saved: bytes) -> str:
    return sha256(saved).hexdigest()[:32]


def parse(saved: bytes) -> Replay | None:
    """None unless it is a replay, and is either closed or holds the end of its match."""
    length = written_length(saved)
    if not saved.startswith(OPENING) or len(saved) < FIRST_EVENT + length:
        return None
    events = saved[FIRST_EVENT : FIRST_EVENT + length if length else None]
    sizes = _sizes(events)
    if any(sizes.get(code, 0) < shortest for code, shortest in _SHORTEST.items()):
        return None
    last, fighters, used = _walk(events, sizes)
    if _START not in last or (_END not in last and used != length):
        return None

    def event(code: int) -> bytes:
        return events[last[code] : last[code] + sizes[code]]

    # The id is of the file as it is once closed, so that it stays the same when that happens.
    whole = events[: length or used]
    return Replay(
        id_of(OPENING + len(whole).to_bytes(4) + whole),
        _start(event(_START)),
        _end(event(_END)) if _END in last else None,
        fighters,
    )


def _sizes(events: bytes) -> dict[int, int]:
    """The first event lists the others' sizes. Here each includes the byte that names it."""
    if len(events) < 2 or events[0] != _SIZES or len(events) <= events[1] or events[1] % 3 != 1:
        return {}
    listed = struct.iter_unpack(">BH", events[2 : 1 + events[1]])
    return {code: 1 + size for code, size in listed} | {_SIZES: 1 + events[1]}


def _walk(events: bytes, sizes: dict[int, int]) -> tuple[dict[int, int], dict[int, Fighter], int]:
    """Where each sort of event last came, each port's fighter, and where whole events stop."""
    last: dict[int, int] = {}
    fighters: dict[int, Fighter] = {}
    at, total = 0, len(events)
    for _ in range(MOST_EVENTS):
        size = sizes.get(events[at]) if at < total else None
        if size is None or at + size > total:
            break
        last[events[at]] = at
        if events[at] == _AFTER_A_FRAME:
            _follow(fighters, *_FRAME.unpack_from(events, at))
        at += size
    return last, fighters, at


def _follow(
    fighters: dict[int, Fighter], frame: int, index: int, is_nana: bool, percent: float, stocks: int
) -> None:
    """Online, a rollback writes frames again, and the later ones are the true ones."""
    if is_nana:
        return
    before = fighters.get(index + 1)
    out_since = frame if not before or before.out_since is None else min(frame, before.out_since)
    fighters[index + 1] = Fighter(stocks, percent, None if stocks else out_since)


def _start(event: bytes) -> Start:
    ports = {port: 0x65 + 0x24 * (port - 1) for port in range(1, 5)}
    return Start(
        characters={port: event[at] for port, at in ports.items() if event[at + 1] != _EMPTY_PORT},
        is_teams=bool(event[0xD]),
        is_for_points=bool(event[5] & _HAS_A_TIMER) and event[5] & _MODE != _STOCK_MODE,
        scene=tuple(reversed(event[0x1A3:0x1A5])),
    )


def _end(event: bytes) -> End:
    quitter, places = event[2:3], event[3:7]
    placements = {port: place for port, place in enumerate(places, start=1) if place != _NOBODY}
    return End(
        method=event[1],
        was_quit=any(index != _NOBODY for index in quitter),
        placements=placements if len(places) == 4 else None,
    )
