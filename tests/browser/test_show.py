"""The TV's show, and the overlay."""

from random import Random

from playwright.sync_api import expect

from tests.browser.evening import PHONE, answer, connected, press
from tests.browser.scenes import host_of
from tests.playing import random_game
from warptable.engine.records import write_record
from warptable.kit.registry import set_up

EIGHT = [f"{letter} Wolfeschlegelsteinhausen-Bergerdorffer" for letter in "ABCDEFGH"]
HEIGHT_ON_SCREEN = "text => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a"


def test_a_card_is_still_and_takes_no_taps_and_the_host_skips_it_everywhere(evening):
    host = evening.host("Ann", "Bob")
    tv = connected(evening.screen(f"{host.url}/tv"))
    tv.evaluate(
        "() => { const wait = setTimeout; setTimeout = (f, ms) => wait(f, ms === 2200 ? 1e6 : ms) }"
    )
    answer(host, 5, 2, 1)
    card = tv.locator(".moment.is-versus")
    expect(card).to_be_visible()
    expect(card).to_contain_text("Yoshi's Island 1")
    expect(card).to_have_css("pointer-events", "none")
    assert tv.evaluate("document.getAnimations().length") == 0
    host.keyboard.press("s")
    expect(card).to_have_count(0)

    for pawn in tv.locator(".pawn").all():
        expect(pawn).to_be_in_viewport(ratio=1)
    name = tv.locator(".label", has_text="Island 1")
    assert name.evaluate(HEIGHT_ON_SCREEN) >= 28
    press(tv, "Whole board")
    expect(tv.locator("[data-tile=front-door]")).to_be_in_viewport(ratio=1)


def test_eight_long_names_fit_the_overlay_and_each_page_of_the_ending(evening):
    game = set_up("smash", EIGHT, {})
    record = write_record(game, [played.answer for played in random_game(game, Random(4))])
    page = host_of(evening, record)
    table = page.url
    for address, size in ((table, (1920, 1080)), (f"{table}/tv", (1280, 720))):
        page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
        page.goto(address)
        for tab in page.locator(".page-tabs label").all():
            tab.click()
            shown = page.locator(".finale .page:visible")
            assert shown.evaluate("page => page.scrollHeight <= page.clientHeight + 1")

    page.set_viewport_size(PHONE)
    page.goto(table)
    expect(page.locator(".ranking li").last).to_be_in_viewport(ratio=1)

    page.set_viewport_size({"width": 1920, "height": 1080})
    page.goto(f"{table}/overlay")
    assert page.locator(".caption").bounding_box()["height"] < 62
    assert min(name.bounding_box()["width"] for name in page.locator(".standings b").all()) > 100


def test_a_phone_that_opens_on_the_board_is_shown_the_ending_and_can_lift_it(evening):
    game = set_up("kong", ["Ann", "Bob"], {})
    record = write_record(game, [played.answer for played in random_game(game, Random(1))])
    page = host_of(evening, record, PHONE)
    expect(page.locator(".ranking li").last).to_be_in_viewport(ratio=1)
    press(page, "Board")
    expect(page.locator(".finale")).to_be_hidden()
    expect(page.locator("#pawn-0")).to_be_in_viewport()


def test_a_lobby_with_long_names_and_the_arcade_rules_fits_a_tv(evening):
    host = evening.host(*EIGHT[:4], game="kong", start="Invite phones", choices={"style": "arcade"})
    host.goto(f"{host.url}/tv")
    expect(host.locator(".in-a-minute")).to_contain_text("or the cards run out")
    assert host.locator("#screen").evaluate("lobby => lobby.scrollHeight <= lobby.clientHeight")
