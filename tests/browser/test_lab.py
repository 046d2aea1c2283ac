"""The lab, where most people meet it."""

import re

import httpx
from playwright.sync_api import expect

from tests.browser.evening import PHONE, answer, connected, press, spills
from tests.browser.test_campaign import desk, turn_off_the_house_rules


def test_set_up_fits_the_board_to_the_time_and_says_how_long_without_scrolling(evening):
    page = evening.screen("/new/smash", PHONE)
    expect(page.locator(".estimate")).to_have_text(re.compile(r"About (5\d|60) minutes"))
    expect(page.locator(".estimate")).to_be_in_viewport()
    expect(page.locator(".preview .skipped")).not_to_have_count(0)
    press(page, "No limit")
    expect(page.locator(".estimate")).to_have_text(re.compile(r"About (19|20)\d minutes"))
    expect(page.locator(".preview .skipped")).to_have_count(0)


def test_set_up_suggests_lives_that_even_out_two_players(evening):
    page = evening.screen("/new/world")
    page.get_by_label("Clears % for seat 2").fill("55")
    page.get_by_label("Clears % for seat 2").blur()
    expect(page.locator(".doubt")).to_contain_text(
        re.compile(r"lives, Mario wins (4[5-9]|5[0-5])%")
    )
    press(page, "Use that")
    expect(page.get_by_label("Lives for seat 2")).to_have_value("7")
    press(page, "Start on this screen")
    expect(connected(page).locator(".standings .score")).to_have_text(["♥ 4", "♥ 7"])


def test_the_tv_shows_the_chances_as_they_change_and_the_end_screen_plots_them(evening):
    host = evening.host("Ann", "Bob", fields={"Lives": "1"})
    tv = connected(evening.screen(f"{host.url}/tv"))
    press(host, "Menu")
    press(host, "chance of winning")
    press(host, "Close")
    expect(tv.locator(".chances span.red")).to_have_text(re.compile(r"Ann (4[5-9]|5[0-5])%"))
    answer(host, 6, 1, 1, "cleared")
    expect(tv.locator(".chances span.red")).to_have_text(re.compile(r"Ann (5[6-9]|6\d)%"))
    answer(host, 1, "died")
    expect(tv.locator(".swings polyline")).to_have_count(2)


def test_only_the_gm_is_told_the_partys_chances_and_who_cannot_be_hurt(evening):
    gm = evening.screen("/")
    press(gm, "Be the game master")
    turn_off_the_house_rules(connected(gm))
    desk(gm, "Creatures").get_by_role("link", name="Make a new one").click()
    gm.get_by_label("Name", exact=True).fill("Wall")
    gm.locator("[name='entry.stats.defense']").fill("30")
    press(gm, "Save, and add to the scene")
    expect(gm.locator("[data-fetches]")).to_contain_text("The party wins about 0%")
    expect(gm.locator("[data-fetches]")).to_contain_text("Kip cannot hit Wall.")
    path = gm.url.removeprefix(evening.url)
    assert httpx.get(f"{evening.server.url}{path}/chances", trust_env=False).status_code == 403


def test_a_question_is_one_click_and_a_run_can_be_stopped_and_continued(evening):
    page = evening.screen("/lab/world", PHONE)
    page.locator("[name=games]").fill("20000")
    press(page, "How much does Star World save?")
    expect(page.locator(".finding h2")).to_contain_text("Closing Star World adds about")
    expect(page.locator(".finding h2")).to_be_in_viewport()
    press(page, "Stop")
    expect(page.locator(".command")).to_be_visible()
    played = page.locator("progress").get_attribute("value")
    expect(page.locator(".command")).to_contain_text(f"--vs star_world=closed --games {played}")
    assert not spills(page)

    page.reload()
    expect(page.locator("progress")).to_have_attribute("value", played)
    press(page, "Continue")
    expect(page.locator("progress")).not_to_have_attribute("value", played)


def test_a_game_goes_from_set_up_to_the_lab_and_a_variant_to_the_table(evening):
    set_up = evening.screen("/new/world")
    set_up.get_by_label("Player 1").fill("Ann")
    set_up.locator("[name=lives]").fill("2")
    with set_up.context.expect_page() as opened:
        press(set_up, "Try house rules in the lab")
    page = opened.value
    page.get_by_label("What if").select_option("lives")
    expect(page.get_by_label("were")).to_have_value("2")
    page.locator("[name=games]").fill("40")
    for lives, is_refused in (("3", False), ("2", True), ("3", False), ("0", True), ("3", False)):
        page.get_by_label("were").fill(lives)
        page.get_by_label("were").press("Enter")
        expect(page.locator(".finding")).to_have_count(0 if is_refused else 1)
    press(page, "Play now: Lives: 3")
    expect(connected(page).locator(".standings .score")).to_have_text(["♥ 3", "♥ 3"])
    expect(page.locator(".standings")).to_contain_text("Ann")
