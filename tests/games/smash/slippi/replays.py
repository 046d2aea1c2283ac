"""Small replays of our own, with a start, an end, and only the frames that a test asks for."""

import struct
from pathlib import Path

from warptable.games.smash.slippi.replay_file import OPENING

PUBLIC = Path(__file__).parents[5] / "shared" / "slippi"
DOC, MARIO, LUIGI, FOX, SHEIK = 22, 8, 7, 2, 19
START_SIZE, FRAME_SIZE = 701, 80
STOCK_MATCH, TIME_MATCH = 0x32, 0x12


def frame(number, *fighters, is_nana=False):
    """Each port's stocks and percent, from port 1 on."""
    events = bytearray()
    for index, (stocks, percent) in enumerate(fighters):
        event = bytearray(1 + FRAME_SIZE)
        event[:7] = struct.pack(">BiB?", 0x38, number, index, is_nana)
        event[0x16:0x1A], event[0x21] = struct.pack(">f", percent), stocks
        events += event
    return bytes(events)


def never_closed(saved):
    """As it is on disk when Dolphin stops before it has written the length and the metadata."""
    return OPENING + bytes(4) + saved[len(OPENING) + 4 : saved.rindex(b"U\x08metadata")]


def replay(
    order=(2, 1),
    fighters=(DOC,) * 4,
    method=2,
    quitter=None,
    teams=False,
    scene=2,
    version=13,
    seed=0,
    frames=(),
    places=None,
    rules=STOCK_MATCH,
):
    start = bytearray(1 + START_SIZE)
    start[:6] = [0x36, 3, version, 0, 0, rules]
    start[0xD], start[0x13D], start[0x1A3], start[0x1A4] = teams, seed, scene, 2
    for port, fighter in enumerate(fighters, start=1):
        at = 0x65 + 0x24 * (port - 1)
        start[at : at + 2] = [fighter, 0 if port in order else 3]
    for port in range(len(fighters), 4):
        start[0x66 + 0x24 * port] = 3
    places = places or [order.index(port) if port in order else 0xFF for port in range(1, 5)]
    end = bytes(
        [0x39, method, quitter - 1 if quitter else 0xFF, *(places if version >= 13 else ())]
    )
    sizes = {0x36: START_SIZE, 0x37: 63, 0x38: FRAME_SIZE, 0x39: len(end) - 1}
    listed = b"".join(bytes([command]) + size.to_bytes(2) for command, size in sizes.items())
    raw = bytes([0x35, len(listed) + 1]) + listed + start + b"".join(frames) + end
    return OPENING + len(raw).to_bytes(4) + raw + b"U\x08metadata{}}"
