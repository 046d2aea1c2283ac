"""Small replays of our own, with a start and an end and no frames."""

from pathlib import Path

from warptable.games.smash.slippi.reading import OPENING

PUBLIC = Path(__file__).parents[5] / "shared" / "slippi"
DOC, MARIO, LUIGI, FOX, SHEIK = 22, 8, 7, 2, 19
START_SIZE = 701


def replay(
    order=(2, 1),
    fighters=(DOC,) * 4,
    method=2,
    quitter=None,
    teams=False,
    scene=2,
    version=13,
    seed=0,
):
    start = bytearray(1 + START_SIZE)
    start[:4] = [0x36, 3, version, 0]
    start[0xD], start[0x13D], start[0x1A3], start[0x1A4] = teams, seed, scene, 2
    for port, fighter in enumerate(fighters, start=1):
        at = 0x65 + 0x24 * (port - 1)
        start[at : at + 2] = [fighter, 0 if port in order else 3]
    for port in range(len(fighters), 4):
        start[0x66 + 0x24 * port] = 3
    places = [order.index(port) if port in order else 0xFF for port in range(1, 5)]
    end = bytes(
        [0x39, method, quitter - 1 if quitter else 0xFF, *(places if version >= 13 else ())]
    )
    sizes = {0x36: START_SIZE, 0x37: 63, 0x38: 80, 0x39: len(end) - 1}
    listed = b"".join(bytes([command]) + size.to_bytes(2) for command, size in sizes.items())
    raw = bytes([0x35, len(listed) + 1]) + listed + start + end
    return OPENING + len(raw).to_bytes(4) + raw + b"U\x08metadata{}}"
