"""Firefox, WebKit and Chromium 94, with and without a proxy."""

import subprocess

import httpx
import pytest

from tests.platforms import page_parts as parts
from tests.platforms.browsers import BROWSERS
from tests.platforms.party import gathered
from tests.platforms.proxies import EVERY_WAY, proxied
from tests.serving import WARPTABLE
from tests.waiting import eventually


@pytest.fixture(scope="module", params=BROWSERS)
def open_party(request, tmp_path_factory):
    with gathered(request.param, tmp_path_factory) as party:
        yield party


@pytest.fixture
def party(open_party):
    yield open_party
    open_party.leave()


def host_links(server):
    command = [*WARPTABLE, "tables", "--data", server.data]
    return lambda: subprocess.run(command, capture_output=True, text=True, check=True).stdout


def test_an_error_in_a_page_is_noticed(party, server):
    party.tv.visit(f"{server.url}/")
    # The page's own script expects a click to be on an element.
    party.tv.run("setTimeout(() => document.dispatchEvent(new MouseEvent('click')))")
    assert "is not a function" in eventually(party.tv.new_errors, "an error")[0]


def test_a_game_is_played_with_no_proxy(party, server):
    party.play_a_game(server.url, host_links(server), "direct")


@pytest.mark.parametrize(("proxy", "layout"), EVERY_WAY)
def test_a_game_is_played_through_a_proxy(party, tmp_path, proxy, layout):
    with proxied(tmp_path, proxy, layout) as site:
        party.play_a_game(site.url, host_links(site.server), f"{proxy}-{layout}")


@pytest.mark.parametrize("game", ["kong", "smash"])
def test_the_other_boards_are_drawn_to_scale(party, server, game):
    record = {"game": game, "players": ["Ann", "Bob", "Cy"], "answers": []}
    opened = httpx.post(f"{server.url}/api/tables", json=record, trust_env=False).json()
    table = f"{server.url}/t/{opened['code']}"
    party.tv.visit(f"{table}/tv")
    party.phone.visit(f"{table}/key#{opened['token']}")
    before = party.phone.seq()
    party.phone.click(parts.MAIN_BUTTON)
    party.tv.reach(before + 1)
    if not party.phone.has(parts.BOARD):
        party.phone.press(parts.SHOW_THE_BOARD)
    for role in ("tv", "phone"):
        party.screens[role].picture(f"{party.name}/{game}-{role}")
        assert party.screens[role].pawns_are_at_the_boards_scale()
        assert not party.screens[role].spills()


@pytest.mark.parametrize("role", ["host", "phone"])
def test_an_adventure_starts_and_the_other_pages_fit(party, server, role):
    screen = party.screens[role]
    for path in ("", "new/smash", "lab/world", "w/rpg", "rules/kong"):
        screen.visit(f"{server.url}/{path}")
        screen.picture(f"{party.name}/{path.replace('/', '-') or 'home'}-{role}")
        assert not screen.spills(), path
    screen.visit(f"{server.url}/")
    screen.press(parts.START_THE_ADVENTURE)
    screen.seq()
    screen.picture(f"{party.name}/rpg-{role}")
    assert not screen.spills()
