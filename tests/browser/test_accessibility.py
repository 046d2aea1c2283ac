"""axe-core, on each kind of page."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.evening import PHONE, connected, press, spills
from tests.browser.scenes import a_fight, host_of, played

WCAG_AA = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"], "preload": 0}


def faults(page):
    violations = Axe().run(page, options=WCAG_AA).response["violations"]
    found = [
        f"{each['id']}: {node['html'][:140]}" for each in violations for node in each["nodes"][:2]
    ]
    return found + ["It scrolls sideways."] * spills(page)


def test_the_pages_before_a_table(evening):
    page, found = evening.screen("/", PHONE), {}
    paths = "/ /new/world /new/smash /new/kong /new/rpg /rules/smash /print/kong /t/XXXXX /w/rpg"
    for path in (*paths.split(), "/w/rpg/new/build"):
        page.goto(path)
        found[path] = faults(page)
    press(page, "Surprise me")
    expect(page.get_by_label("Name", exact=True)).not_to_be_empty()
    press(page, "Save")
    expect(page.get_by_text("All characters")).to_be_visible()
    found["a character"] = faults(page)
    page.goto("/w/world")
    found["maps"] = faults(page)
    page.get_by_label("Paste a list").fill("World 1: Hill, Cave, Keep")
    press(page, "Make the board")
    page.locator(".has-script [name=normal]").select_option("")
    expect(page.locator(".mistake").first).to_be_visible()
    found["the map editor"] = faults(page)
    page.goto("/lab/world")
    page.locator("[name=games]").fill("40")
    press(page, "What do more or fewer lives do?")
    expect(page.locator(".heated")).to_be_visible()
    found["the lab"] = faults(page)
    assert {name: each for name, each in found.items() if each} == {}


def test_the_lobby(evening):
    host = evening.host("Ann", start="Invite phones")
    pages = host, evening.phone(host), connected(evening.screen(f"{host.url}/tv"))
    assert [faults(page) for page in pages] == [[]] * 3


@pytest.mark.parametrize(
    "record",
    [
        lambda: played("world", 7),
        lambda: played("smash", 1, edition="melee"),
        lambda: played("kong", 18),
        lambda: played("smash", length=3),
        a_fight,
    ],
    ids=["world", "smash", "kong", "the end", "rpg"],
)
def test_a_table(evening, record):
    host = host_of(evening, record())
    found = {"host": faults(host)}
    host.set_viewport_size(PHONE)
    found["phone"] = faults(host)
    press(host, "Menu")
    found["menu"] = faults(host)
    for view in ("tv", "overlay"):
        found[view] = faults(connected(evening.screen(f"{host.url}/{view}")))
    assert {name: each for name, each in found.items() if each} == {}


def test_a_campaigns_panels(evening):
    host, found = host_of(evening, a_fight()), {}
    for link in ("Toad Guard", "New creature"):
        host.get_by_role("link", name=link).first.click()
        host.wait_for_selector(f".panel[aria-label*='{link.split()[-1]}']")
        found[link] = faults(host)
    assert {name: each for name, each in found.items() if each} == {}
