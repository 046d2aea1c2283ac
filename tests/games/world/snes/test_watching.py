"""From a stand-in's memory, through the real watcher, to a live table."""

import psutil
import pytest

from tests.games.world.snes.acting import ISLAND_1, ISLAND_2, clear, die
from tests.games.world.snes.racing import Race
from tests.games.world.snes.stand_ins import RetroArch, Usb2Snes
from tests.serving import Server
from tests.waiting import eventually
from tests.watching import watching
from tests.web.visiting import Person, next_update


@pytest.mark.parametrize("kind", [RetroArch, Usb2Snes])
def test_an_acted_out_level_moves_the_right_pawn(server, tmp_path, kind):
    race = Race(server, 1)
    with kind() as console:
        flags = ["--table", race.link, f"--{console.program}", console.address, "--data", tmp_path]
        with watching("snes", "watch", *flags) as says:
            console.act(die(ISLAND_1))
            says("Entered: Ann died in Yoshi's Island 1.")
            race.host.answer(3)
            console.act(clear(ISLAND_2, one_ups=1))
            says("Entered: Bob cleared Yoshi's Island 2, winning 1 extra life.")
    assert race.standings == [("yellow-switch-palace", 4), ("yoshis-island-2", 6)]
    assert "Console connected" in race.tv


def test_the_page_starts_and_stops_a_watcher_which_ends_with_the_server(tmp_path):
    with Server(tmp_path) as server, RetroArch() as console:
        race, form = Race(server, 1), {"program": "retroarch", "address": console.address}
        stranger = Person(server).request("POST", f"/computer/watch/{race.host.code}", data=form)
        assert stranger.status_code == 403
        assert "is no address" in race.watch(program="retroarch", address="a:b").text

        race.watch(**form)
        console.act(clear(ISLAND_1))
        eventually(lambda: race.standings[0] == ("yoshis-island-1", 5), "the clear")
        console.has_a_game = False
        eventually(lambda: "RetroArch has no game running" in race.tv, "the table to say so")

        (first,) = psutil.Process(server.pid).children()
        race.watch(stop="")
        eventually(lambda: not first.is_running(), "the watcher to stop")
        assert f'value="{console.address}"' in race.page

        console.has_a_game = True
        race.watch(**form)
        console.act([{}])
        (second,) = psutil.Process(server.pid).children()
        assert server.interrupt() == 0
        assert not second.is_running()


def test_screens_are_told_how_the_console_is_as_text(server):
    race = Race(server)
    assert "Console" not in race.tv
    with race.host.watch() as socket:
        next_update(socket)
        race.check(console="missing", about="<b>Unplugged")
        lamp = next_update(socket)["regions"]["console"]
    assert "Console not connected" in lamp
    assert "&lt;b&gt;Unplugged" in lamp


def test_each_watcher_refuses_the_other_games_table(server, run, tmp_path):
    refused = run("slippi", "watch", tmp_path, "--table", Race(server).link)
    assert 'That table is playing "world"' in refused.stderr


def test_it_takes_one_address(run):
    both = run("snes", "watch", "--retroarch", "127.0.0.1:1", "--usb2snes", "ws://127.0.0.1:1")
    assert "not both" in both.stderr


def test_a_watcher_ends_with_its_table(server, tmp_path):
    race = Race(server)
    with RetroArch() as console:
        flags = ["--table", race.link, "--retroarch", console.address, "--data", tmp_path]
        with watching("snes", "watch", *flags) as says:
            race.host.do("delete")
            says("The table refused it")
