"""Levels acted out: each step is what the game writes to its memory next."""

ADDRESSES = {
    "frame": 0x13,
    "animation": 0x71,
    "level": 0x13BF,
    "lives": 0xDBE,
    "exit": 0xDD5,
    "mode": 0x100,
}
ISLAND_1, ISLAND_2, ISLAND_3 = 0x29, 0x2A, 0x27
LIVES = 4

OVERWORLD = {
    "mode": 0x0E,
    "exit": 0x80,
}  # It overwrites the exit of a level that was beaten before.
DYING = {"animation": 9}
ROOM = [{"mode": 0x0F}, {"mode": 0x11, "animation": 0}, {"mode": 0x14}]


def enter(level):
    return [OVERWORLD | {"lives": LIVES}, {"level": level, "exit": 0} | ROOM[0], *ROOM[1:]]


def leave(how, mode=0x0C, **more):
    return [{"exit": how, "mode": mode, **more}, {"mode": 0x0D}, OVERWORLD]


def win(one_ups):
    return [{"lives": LIVES + each + 1} for each in range(one_ups)]


def clear(level, one_ups=0, by=1):
    return [*enter(level), *win(one_ups), *leave(by)]


def die(level, one_ups=0):
    return [*enter(level), *win(one_ups), DYING, *leave(0x80, 0x0B, lives=LIVES + one_ups - 1)]


def writes(step):
    """The mode last, as the game has it."""
    return [(address, step[name] % 256) for name, address in ADDRESSES.items() if name in step]
