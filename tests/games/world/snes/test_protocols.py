from contextlib import closing
from itertools import islice

import pytest

from tests.games.world.snes.stand_ins import RetroArch, Usb2Snes
from warptable.engine.errors import WarptableError
from warptable.games.world.snes import retroarch
from warptable.games.world.snes.addresses import retroarch_at, usb2snes_at
from warptable.games.world.snes.watcher import LOOKS_TO_KNOW_THE_GAME, SnesWatcher

AT = {"retroarch": retroarch_at, "usb2snes": usb2snes_at}


def looking_at(*stand_ins):
    return closing(SnesWatcher(tuple(AT[each.program](each.address) for each in stand_ins)).looks())


@pytest.mark.parametrize(
    ("kind", "has_a_memory_map", "commands"),
    [
        (RetroArch, True, {"READ_CORE_MEMORY"}),
        (RetroArch, False, {"READ_CORE_MEMORY", "READ_CORE_RAM"}),
        (Usb2Snes, None, {"DeviceList", "Attach", "Name", "Info", "GetAddress"}),
    ],
)
def test_memory_is_read_and_never_written(kind, has_a_memory_map, commands):
    with kind() as stand_in, looking_at(stand_in) as looks:
        stand_in.has_a_memory_map = has_a_memory_map
        stand_in.write({"mode": 0x14, "level": 0x2A, "animation": 9, "lives": -1, "frame": 200})
        status, seen = next(looks)
    assert status.is_connected
    assert (seen.mode, seen.level, seen.is_dying, seen.exit) == (0x14, 0x2A, True, 0x80)
    assert (seen.lives, seen.frame, stand_in.commands) == (-1, 200, commands)


@pytest.mark.parametrize(
    ("kind", "missing", "words"),
    [
        (RetroArch, "has_a_game", "has no game running"),
        (Usb2Snes, "has_a_game", "is at its menu"),
        (Usb2Snes, "devices", "has found no console"),
    ],
)
def test_it_says_what_is_missing_and_connects_once_that_is_there(kind, missing, words):
    with kind() as stand_in, looking_at(stand_in) as looks:
        usual = getattr(stand_in, missing)
        setattr(stand_in, missing, ())
        status, seen = next(looks)
        assert (status.is_connected, words in status.words, seen) == (False, True, None)
        setattr(stand_in, missing, usual)
        assert next(looks)[0].is_connected


@pytest.mark.parametrize(("mode", "is_known"), [(0, False), (0x55, False), (7, True), (0x29, True)])
def test_it_says_when_the_memory_is_not_this_games(mode, is_known):
    with RetroArch() as stand_in, looking_at(stand_in) as looks:
        stand_in.write({"mode": mode})
        first, *_, last = (status for status, _ in islice(looks, LOOKS_TO_KNOW_THE_GAME + 1))
        assert (first.is_connected, last.is_connected) == (True, is_known)
        assert ("SA-1" in last.words) != is_known
        stand_in.write({"mode": 0x0E})
        assert next(looks)[0].is_connected


def test_a_lost_reply_or_a_hang_up_is_not_shown(monkeypatch):
    monkeypatch.setattr(retroarch, "SECONDS_TO_WAIT", 0.5)
    with RetroArch() as udp, Usb2Snes() as ws, looking_at(udp) as one, looking_at(ws) as other:
        next(one), next(other)
        udp.replies_to_lose = 1
        ws.hang_up()
        assert all(status.is_connected for status, _ in [*islice(one, 2), *islice(other, 2)])


def test_of_two_programs_the_one_with_a_game_is_read():
    with RetroArch() as idle, Usb2Snes() as playing, looking_at(idle, playing) as looks:
        idle.has_a_game = False
        assert next(looks)[0].words == "Connected to SD2SNES COM3."


@pytest.mark.parametrize(
    ("at", "typed", "read"),
    [
        (retroarch_at, "", "udp://127.0.0.1:55355"),
        (retroarch_at, " 55356 ", "udp://127.0.0.1:55356"),
        (retroarch_at, "Deck.local", "udp://deck.local:55355"),
        (retroarch_at, "[::1]:9", "udp://[::1]:9"),
        (usb2snes_at, "", "ws://127.0.0.1:23074"),
        (usb2snes_at, "localhost:8080", "ws://localhost:8080"),
        (usb2snes_at, "ws://localhost:8080/", "ws://localhost:8080"),
    ],
)
def test_addresses_are_read_as_people_type_them(at, typed, read):
    assert str(at(typed)) == read


@pytest.mark.parametrize("at", AT.values())
@pytest.mark.parametrize("typed", ["a:b", "a:0", "a:70000", "a b", "[", "a..b", "http://a", "a\0"])
def test_a_wrong_address_is_refused_with_the_usual_one(at, typed):
    with pytest.raises(WarptableError, match="Its usual one is"):
        at(typed)
