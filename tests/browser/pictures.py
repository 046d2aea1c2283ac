"""Remakes the manual's pictures, by doing what its two walks say. Run it with `make pictures`."""

from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.evening import (
    PHONE,
    connected,
    evening_at,
    headline,
    press,
    reach,
    rested,
    seq,
)
from tests.browser.mapping import drag, is_on, token
from tests.browser.scenes import a_fight, host_of, played
from tests.browser.test_campaign import card, desk
from tests.pretend_lan import LanServer

PICTURES = Path(__file__).parents[2] / "docs" / "pictures"
LAPTOP = {"width": 1366, "height": 768}
WIDEST = 1100
USUAL_PORT = 8064
RECORDS = {
    "kong": lambda: played("kong", 90, style="arcade"),
    "world": lambda: played("world", 60, lives=9),
    "smash": lambda: played("smash", 21),
    "rpg": a_fight,
}


def take(name, *screens):
    """Saves one screen, or several phones side by side."""
    shots = [Image.open(BytesIO(each.screenshot(animations="disabled"))) for each in screens]
    step = shots[0].width + 16
    picture = Image.new("RGB", (step * len(shots) - 16, shots[0].height), "#fff8e7")
    for place, shot in enumerate(shots):
        picture.paste(shot, (place * step, 0))
    picture.thumbnail((WIDEST, WIDEST), Image.Resampling.LANCZOS)
    picture.save(PICTURES / f"{name}.webp", quality=75, method=6)


@pytest.fixture
def at_home(browser, tmp_path):
    """A first start, on a network that phones have not been let into yet."""
    with evening_at(browser, LanServer(tmp_path, port=USUAL_PORT)) as evening:
        yield evening


def scan_the_code(evening, host):
    link = host.url.replace(evening.url, evening.server.lan_url)
    return connected(evening.screen(link, PHONE))


def follow(evening, host, words):
    """A link that opens in a new tab, as it would look on a TV."""
    link = host.get_by_role("link", name=words).get_attribute("href")
    return connected(evening.screen(evening.server.lan_url + link))


@pytest.mark.parametrize("game", RECORDS)
def test_a_game_on_the_tv(at_home, game):
    host = host_of(at_home, RECORDS[game]())
    press(host, "Menu")
    press(host, "Let phones join")
    expect(host.locator(".qr")).to_be_visible()
    take(game, connected(at_home.screen(f"{host.url}/tv")))


def test_a_first_night(at_home):
    host = at_home.screen("/", LAPTOP)
    take("night-home", host)
    host.get_by_role("link", name="Set up The Girder Climb").click()
    expect(host.locator("[data-part=estimate]")).to_contain_text("minutes", timeout=90_000)
    take("night-set-up", host)
    press(host, "Invite phones")
    rested(connected(host))
    press(host, "Let phones join")
    expect(host.locator(".qr")).to_be_visible()

    ann, bob = (scan_the_code(at_home, host) for _ in range(2))
    for phone, name, colour in ((ann, "Ann", "Red"), (bob, "Bob", "Blue")):
        phone.get_by_label("Your name").fill(name)
        phone.get_by_label(colour, exact=True).check()
    press(bob, "Take a seat")
    expect(bob.get_by_text("You’re in")).to_be_visible()
    take("night-joining", ann, bob)
    press(ann, "Take a seat")
    expect(host.locator("[data-key=how-long]")).to_contain_text("minutes", timeout=90_000)
    take("night-lobby", host)
    expect(host.get_by_role("link", name="Show on a TV")).to_be_visible()
    tv = at_home.screen(at_home.server.lan_url)
    tv.get_by_role("textbox", name="code").fill(host.url.rpartition("/")[2])
    press(tv, "Join")
    tv.get_by_role("link", name="Show on this TV").click()

    press(host, "Start the game")
    expect(headline(host)).to_be_visible()
    play_until(host, lambda: seq(host) > 24 and host.locator(".routes").count())
    mover, waiter = (ann, bob) if "Ann" in headline(host).inner_text() else (bob, ann)
    for phone in (mover, waiter):
        reach(phone, seq(host))
    mover.locator(".routes label").first.click()
    take("night-turn", mover, waiter)

    press(host, "Menu")
    take("night-menu", host)
    expect(host.get_by_role("button", name="Call time")).to_be_visible()
    press(host, "Instant")
    press(host, "Close")
    play_until(host, lambda: "win" in headline(host).inner_text())
    expect(host.get_by_role("button", name="Rematch")).to_be_visible()
    reach(tv, seq(host))
    expect(tv.locator("#skip")).to_be_hidden()
    take("night-podium", tv)


def play_until(host, is_enough):
    """The host answers for everyone: the first route or card, and otherwise a roll."""
    for _ in range(2000):
        if is_enough():
            return
        rested(host)
        host.keyboard.press("1")
        host.keyboard.press("Space")
        host.wait_for_timeout(100)
    raise AssertionError(headline(host).inner_text())


def test_a_first_campaign(at_home):
    gm = at_home.screen("/", LAPTOP)
    press(gm, "Be the game master")
    rested(connected(gm))
    take("campaign-desk", gm)
    press(gm, "Invite players")
    press(gm, "Let phones join")
    expect(gm.locator(".qr")).to_be_visible()
    tv = follow(at_home, gm, "TV view")
    press(gm, "Close")
    kip, newcomer = (scan_the_code(at_home, gm) for _ in range(2))
    press(kip, "Play as Kip")
    expect(kip.get_by_label("I want to…")).to_be_visible()
    take("campaign-joining", newcomer, kip)

    press(gm, "Call it: Search the floor")
    expect(kip.locator(".odds")).to_contain_text("to reach 8")
    take("campaign-check", gm)
    take("campaign-roll", kip)
    press(kip, "A real 6")
    press(desk(gm, "Adventure"), "Success: Search the floor")
    expect(tv.locator(".log")).to_contain_text("footprints")
    press(gm, "They do: Set off")
    expect(gm.locator("[data-key=now] summary")).to_contain_text("Lost Property")

    press(gm, "Go to The turnip field")
    press(gm, "Start the fight")
    press(gm, "Roll for everyone")
    expect(headline(tv)).to_contain_text("take a turn")
    card(gm, "Kip").click()
    press(gm, "Give it the turn")
    expect(headline(tv)).to_have_text("Kip: take a turn")
    gm.keyboard.press("Escape")
    expect(headline(kip)).to_have_text("Kip: take a turn")
    desk(gm, "Adventure").get_by_text("Read aloud").scroll_into_view_if_needed()
    take("campaign-fight", gm)
    take("campaign-turn", kip)
    drag(kip, (1, 4), (3, 4))
    is_on(gm, "Kip", 3, 4)
    token(kip, "Toad Guard").tap()
    press(kip, "Roll")
    expect(headline(kip)).not_to_contain_text("Kip")
    press(gm, "Let bots run them")
    gm.once("dialog", lambda question: question.accept())
    press(gm, "End the fight")
    expect(gm.get_by_role("button", name="New day")).to_be_visible()
    press(desk(gm, "Adventure"), "Won: ")
    expect(gm.locator("[data-key=now] summary")).not_to_contain_text("turnip field")
    press(gm, "Menu")
    expect(gm.get_by_role("link", name="Export bundle")).to_be_visible()
    gm.goto("/")
    gm.get_by_role("link", name="Resume").click()
    expect(scan_the_code(at_home, connected(gm)).get_by_text("Play as Gritty")).to_be_visible()
