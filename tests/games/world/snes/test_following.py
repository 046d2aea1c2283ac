import pytest
from msgspec.structs import replace

from tests.games.world.snes.acting import (
    DYING,
    LIVES,
    OVERWORLD,
    ROOM,
    clear,
    die,
    enter,
    leave,
    win,
    writes,
)
from warptable.games.world.snes.following import Follower
from warptable.games.world.snes.memory import Console
from warptable.kit.watching.watcher import Moment

LEVEL, BOWSER = 0x29, 0x31
IN = enter(LEVEL)


class Acted(Console):
    def __init__(self):
        self.ram = bytearray(0x2000)

    def read(self, spans):
        return [self.ram[start : start + length] for start, length in spans]

    def close(self):
        pass


def follow(steps):
    """A step takes two frames, unless it says how many `seconds` and `frames`."""
    console, follower, now, frame = Acted(), Follower(lambda: Moment(7)), 0, 0
    for step in steps:
        now += (seconds := step.get("seconds", 1 / 30))
        frame += step.get("frames", round(60 * seconds))
        for address, value in writes(step | {"frame": frame}):
            console.ram[address] = value
        yield from follower.see(replace(console.sample(), asked_at=now, answered_at=now))


def endings(steps):
    return [" ".join((each.ending, *each.doubts)) for each in follow(steps)]


def test_a_clear_has_its_level_its_exit_and_its_one_ups():
    (reading,) = follow(clear(LEVEL, one_ups=3, by=2))
    assert (reading.level, reading.exit, reading.one_ups, reading.began_at_step) == (LEVEL, 2, 3, 7)


def test_one_ups_count_before_a_death_and_in_a_bonus_game_and_never_carry_over():
    bonus = [*IN, *win(1), {"exit": 2, "mode": 0x10}, *ROOM[1:], {"lives": LIVES + 3}, *leave(2)]
    found = follow([*die(LEVEL, one_ups=2), *bonus, *clear(LEVEL)])
    assert [(each.ending, each.exit, each.one_ups) for each in found] == [
        ("died", 1, 2),
        ("cleared", 2, 3),
        ("cleared", 1, 0),
    ]


CUTSCENE = [{"exit": 1, "mode": 0x18}, {"mode": 0x19}, {"mode": 0x1B}]
LAST_LIFE = [OVERWORLD | {"lives": 0}, *IN[1:], DYING, {"lives": -1, "exit": 0x80, "mode": 0x15}]
TITLE = [{"mode": 0}, {"mode": 1}, {"mode": 7}]
CLEAN = {
    "a goal": (clear(LEVEL), ["cleared"]),
    "a keyhole": ([*IN, *leave(2, 0x0B)], ["cleared"]),
    "several rooms": ([*IN, *ROOM, *ROOM, *leave(1)], ["cleared"]),
    "a castle": ([*IN, *CUTSCENE, *leave(1)], ["cleared"]),
    "Bowser": ([*enter(BOWSER), *CUTSCENE, {"mode": 0x1C}, {"mode": 0x29}], ["cleared"]),
    "a death": (die(LEVEL), ["died"]),
    "Game Over": ([*LAST_LIFE, {"mode": 0x17}, *leave(0x80)], ["died"]),
    "endless lives": ([*IN, DYING, *leave(0x80, 0x0B)], ["died"]),
    "instant retries": ([*IN, DYING, *ROOM, DYING, *ROOM, *leave(1)], ["died", "died", "cleared"]),
    "a long retry prompt": ([*IN, *[DYING | {"seconds": 2}] * 5, *ROOM], ["died"]),
    "Start and Select": ([*IN, *leave(0x80, 0x0B)], ["quit"]),
    "a side exit": ([*IN, *leave(0, 0x0B)], ["quit"]),
    "a paused emulator": ([*IN, *[{"seconds": 2, "frames": 0}] * 5, *leave(1)], ["cleared"]),
    "a slow look": ([*IN, {"seconds": 2}, *leave(1)], ["cleared"]),
    "the demo, once": ([*TITLE, DYING, {"exit": 1}, {"mode": 3}, {"mode": 7}], ["demo"]),
    "a pipe on the overworld": ([OVERWORLD, *leave(1, 0x0B)], []),
}
DOUBTFUL = {
    "a state in the level": ([*IN, {"frames": -100}, *leave(1)], ["cleared jump"]),
    "a rewind": ([*IN, {"frames": -2}, *leave(1)], ["cleared jump"]),
    "a state from the overworld": ([OVERWORLD, {"mode": 0x14}, *leave(1)], ["cleared jump"]),
    "a state in another level": ([*enter(3), {"level": LEVEL}, *leave(1)], ["cleared jump"]),
    "a state on the overworld": ([*IN, {"mode": 0x0E, "exit": 1}], ["unknown jump"]),
    "a death taken back": (
        [*IN, DYING, {"animation": 0}, {"seconds": 2}, *leave(1)],
        ["died jump", "cleared jump"],
    ),
    "fewer lives": ([*IN, {"lives": LIVES - 1}, *leave(1)], ["cleared jump"]),
    "far more lives": ([*IN, {"lives": 98}, *leave(1)], ["cleared jump"]),
    "a reset": ([*IN, *TITLE], ["unknown jump", "demo"]),
    "a late start": ([{"mode": 0x14}, *leave(1)], ["cleared gap"]),
    "a lost connection": ([*IN, {"seconds": 20}, *leave(1)], ["cleared gap"]),
    "an ending in a gap": ([*IN, OVERWORLD | {"seconds": 20}], ["unknown gap"]),
    "a death that was missed": ([*IN, *leave(0x80, 0x0B, lives=LIVES - 1)], ["died gap"]),
}


@pytest.mark.parametrize("name", CLEAN | DOUBTFUL)
def test_each_way_that_a_level_can_end(name):
    steps, expected = (CLEAN | DOUBTFUL)[name]
    assert endings(steps) == expected


@pytest.mark.parametrize("name", CLEAN | DOUBTFUL)
def test_nothing_carries_over_to_the_next_level(name):
    steps, _ = (CLEAN | DOUBTFUL)[name]
    assert endings([*steps, *clear(LEVEL)])[-1] == "cleared"
