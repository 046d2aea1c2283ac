"""`warptable snes watch` against the real RetroArch. Levels are acted out, with no real game."""

import time
from contextlib import closing

import psutil
import pytest

from tests.games.world.snes.acting import ISLAND_1, ISLAND_2, clear, die, enter, leave
from tests.games.world.snes.racing import Race
from tests.platforms.retroarch import RetroArch, retroarch
from tests.waiting import eventually
from tests.watching import watching
from warptable.games.world.snes import retroarch as reading
from warptable.games.world.snes.addresses import retroarch_at


@pytest.fixture(autouse=True)
def _in_a_network_of_its_own():
    """RetroArch listens on every interface."""
    if [name for name, each in psutil.net_if_stats().items() if each.isup] != ["lo"]:
        pytest.fail("Run this with tests/platforms/run.sh, which gives it a network of its own.")


def test_it_finds_retroarch_and_enters_a_death_and_a_clear_and_sees_it_go(server, tmp_path):
    race = Race(server, 1)
    flags = ["--table", race.link, "--data", tmp_path, "--retroarch", RetroArch.address]
    with watching("snes", "watch", *flags) as says:
        says("RetroArch is not answering")
        with retroarch(tmp_path) as console:
            eventually(lambda: "Console connected" in race.tv, "the table to show it")
            console.act(die(ISLAND_1))
            says("Entered: Ann died in Yoshi's Island 1.")
            race.host.answer(3)
            console.act(clear(ISLAND_2, one_ups=2))
            says("Entered: Bob cleared Yoshi's Island 2, winning 2 extra lives.")
        eventually(lambda: "Console not connected" in race.tv, "the table to miss it")
    assert race.standings == [("yellow-switch-palace", 4), ("yoshis-island-2", 7)]


def test_a_pause_is_no_doubt_and_a_loaded_state_is(server, tmp_path):
    race = Race(server, 1)
    flags = ["--table", race.link, "--data", tmp_path, "--retroarch"]
    with retroarch(tmp_path) as console, watching("snes", "watch", *flags, console.address) as says:
        says("Connected to RetroArch")
        console.act(enter(ISLAND_1))
        console.tell("PAUSE_TOGGLE")
        eventually(lambda: "PAUSED" in console.ask("GET_STATUS"), "the pause")
        time.sleep(4)
        console.tell("PAUSE_TOGGLE")
        console.act(leave(1))
        says("Entered: Ann cleared")

        race.host.answer(1)
        console.act(enter(ISLAND_1))
        console.tell("SAVE_STATE")
        time.sleep(2)
        console.tell("LOAD_STATE")
        time.sleep(1)
        console.act(leave(1))
        says("waits to be confirmed: Bob cleared Yoshi's Island 1. The game jumped")


def test_the_older_command_reads_the_same_memory(tmp_path, monkeypatch):
    monkeypatch.delitem(reading.COMMANDS, "READ_CORE_MEMORY")
    with retroarch(tmp_path) as console, closing(retroarch_at(console.address).open()) as opened:
        console.act([{"level": ISLAND_2, "lives": 9, "exit": 2, "animation": 9}])
        seen = opened.sample()
    assert (seen.mode, seen.level, seen.lives, seen.exit, seen.is_dying) == (
        14,
        ISLAND_2,
        9,
        2,
        True,
    )
