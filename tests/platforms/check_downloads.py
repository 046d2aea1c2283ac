"""What `make app` builds: Linux's download, and Windows' under Wine."""

import json
import re
import time
from html import unescape

import pytest

from tests.games.smash.slippi.replays import replay
from tests.games.world.snes.acting import ISLAND_1, clear
from tests.games.world.snes.racing import Race
from tests.games.world.snes.stand_ins import RetroArch, Usb2Snes
from tests.platforms import page_parts as parts
from tests.platforms.downloads import Computer, unpack
from tests.platforms.installed import ROOT
from tests.platforms.party import gathered
from tests.waiting import eventually
from tests.web.visiting import Person


@pytest.fixture(scope="module", params=["linux", "windows"])
def download(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("download").with_name(f"Zoë’s {request.param} games")
    return request.param, unpack(request.param, folder)


@pytest.fixture(scope="module")
def party(tmp_path_factory):
    with gathered("firefox", tmp_path_factory) as party:
        yield party


@pytest.fixture
def computer(download, tmp_path):
    computer = Computer(*download, tmp_path)
    yield computer
    eventually(lambda: not computer.processes(), "its workers to end")


def test_it_has_the_licences_of_what_it_bundles_and_nothing_of_the_builders(computer):
    licences = {each.parent.name.lower() for each in computer.unpacked.glob("licences/*/*")}
    for name in ("warptable", "python", "pyinstaller", "litestar", "numpy", "httpx", "sqlite"):
        assert any(name in folder for folder in licences), name
    assert not list(computer.unpacked.rglob("*readline*"))
    assert not list(computer.unpacked.rglob("direct_url.json"))


def test_a_game_is_played_and_a_second_start_opens_its_page_and_quit_ends_it(computer, party):
    with computer.double_clicked() as first:
        party.play_a_game(first.url, lambda: computer.run("tables"), f"{computer.system}-download")
        with computer.double_clicked() as second:
            assert (second.url, second.process.wait(60)) == (first.url, 0)
        party.host.visit(f"{first.url}/")
        party.host.press(parts.QUIT)
        party.host.click("button", parts.QUIT_FOR_SURE)
        party.host.text("h1", "has stopped")
        assert first.process.wait(60) == 0
    party.leave()


def test_bots_move_and_the_lab_answers_and_replays_are_read(computer):
    with computer.double_clicked() as server:
        host = Person(server).host(
            game="kong", dice="table", **{"bot-0": "greedy", "bot-1": "search"}
        )
        with host.watch(max_queue=None):  # Bots wait for a screen.
            eventually(
                lambda: host.do("skip") and host.summary["seq"] > 30, "the bots to move", 120
            )
        host.do("delete")

        question = {"games": "20", "change": "lives", "to": "2"}
        assert (
            "lives" in host.request("POST", "/lab/world", data=question, timeout=120).json()["html"]
        )

        host.host("Ann", "Bob", game="smash", edition="melee", dice="table")
        sent = host.request("POST", f"{host.page}/replay", files={"replay": replay()}, timeout=120)
        assert sent.json()["said"] == "Entered: Bob 1st, Ann 2nd."
        assert any("anyio.to_process" in line for line in computer.processes())


def test_slippi_watch_sends_a_new_replay_to_the_table(computer):
    (folder := computer.home / "replays").mkdir()
    seeds = iter(range(256))

    def play_a_match():
        """Those from before the watch has begun are ignored, so it takes several."""
        seed = next(seeds)
        (folder / f"{seed}.slp").write_bytes(replay(seed=seed))
        time.sleep(1)
        return host.summary["players"][1]["space"] > 0

    with computer.double_clicked() as server:
        host = Person(server).host("Ann", "Bob", game="smash", edition="melee", dice="table")
        link = re.search(r'--table "(.*?)"', unescape(host.sees()))[1]
        with computer.running("slippi", "watch", "replays", "--table", link):
            eventually(play_a_match, "a result", 180)


@pytest.mark.parametrize("kind", [RetroArch, Usb2Snes])
def test_the_page_starts_a_watcher_of_the_console(computer, kind):
    with computer.double_clicked() as server, kind() as console:
        race = Race(server, 1)
        race.watch(program=console.program, address=console.address)
        eventually(lambda: "Console connected" in race.tv, "the watcher", 180)
        console.act(clear(ISLAND_1))
        eventually(lambda: race.standings[0] == ("yoshis-island-1", 5), "the clear")


def test_sim_gives_the_same_results_in_workers(computer):
    study = ["sim", "world", "--games", "200", "--json", "--jobs"]
    alone, shared = (json.loads(computer.run(*study, jobs)) for jobs in "12")
    assert alone == shared
    assert shared["variants"][0]["games"] == 200


def test_the_other_commands_run_and_pipes_carry_utf_8(computer):
    played = computer.run("play", "smash", "Łucja", "Zoë", typing="join ゆき\r\n".encode())
    assert "ゆき joins" in played
    assert "Łucja" in computer.run("tables")
    code = re.search(r"table (\w{5})", played)[1]
    computer.run("tables", "export", code, "night.warptable")
    assert "/key#" in computer.run("tables", "import", "night.warptable")

    character = (ROOT / "tests" / "released" / "character.toml").read_text("utf-8")
    (computer.home / "hero.toml").write_text(character, "utf-16")
    assert "HP" in computer.run("rpg", "sheet", "hero.toml")
    assert "%" in computer.run("odds", "world", "--clear", "0.7,0.6")
    assert {"slippi", "snes"} <= set(computer.run("--help").split())


def test_a_failure_to_start_is_shown_in_the_browser(computer, party):
    computer.data.write_text("A file, where the folder should be.")
    with computer.double_clicked() as failed:
        party.host.visit(failed.url)
        party.host.text("h1", "could not run")
        party.host.text("pre", "data")
        party.host.picture(f"firefox/{computer.system}-download/failure")
        assert failed.process.wait(60) == 1
    with computer.double_clicked() as failed:
        party.phone.visit(failed.url)
        party.phone.picture(f"firefox/{computer.system}-download/failure-phone")
        assert not party.phone.spills()
