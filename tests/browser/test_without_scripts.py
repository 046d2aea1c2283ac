"""Forms that are sent before their script has run, or with no script at all."""

import json

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.evening import PHONE, START, connected, headline, press
from tests.web.visiting import RACE


@pytest.fixture
def page(evening):
    return evening.screen("/", PHONE, java_script_enabled=False)


def host_link(evening):
    opened = httpx.post(f"{evening.server.url}/api/tables", json=RACE, trust_env=False).json()
    return f"{evening.url}/t/{opened['code']}/key#{opened['token']}"


def test_a_game_is_set_up_after_a_slip_and_played(page):
    page.goto("/new/world")
    for seat in (1, 2):
        page.get_by_label(f"Player {seat}").fill("Ann")
    page.get_by_label("Player 2").press("Enter")
    expect(page.locator(".estimate")).to_be_visible()
    press(page, START)
    expect(page.locator(".problem")).to_contain_text("Two players are called")
    page.get_by_label("Player 2").fill("Bob")
    press(page, START)
    expect(headline(page)).to_contain_text("Ann")
    press(page, "Roll")
    expect(headline(page)).to_contain_text("Bob")


def test_a_record_is_imported_and_the_lab_reports(page):
    page.get_by_text("Import a record").click()
    record = {"name": "a.json", "mimeType": "text/plain", "buffer": json.dumps(RACE).encode()}
    page.locator("[name=record]").set_input_files(record)
    press(page, "Import")
    expect(headline(page)).to_contain_text("Ann")
    page.goto("/lab/world")
    page.locator("[name=games]").fill("70")
    press(page, "Find out")
    expect(page.locator("#report .figures").first).to_be_visible()
    expect(page.locator("[name=games]")).to_have_value("70")


def test_a_character_is_deleted_only_after_a_question(evening):
    builder = evening.screen("/w/rpg/new/build")
    press(builder, "Surprise me")
    expect(builder.get_by_label("Name", exact=True)).not_to_be_empty()
    press(builder, "Save")
    expect(builder.get_by_text("All characters")).to_be_visible()
    cookies = builder.context.storage_state()
    page = evening.screen(builder.url, java_script_enabled=False, storage_state=cookies)
    page.get_by_text("Record what the GM awards").click()
    press(page, "Add XP")
    press(page, "Delete")
    page.get_by_role("link", name="No, go back").click()
    expect(page).to_have_url(builder.url)
    press(page, "Delete")
    press(page, "Yes, go ahead")
    expect(page).to_have_url(f"{evening.url}/w/rpg")
    assert builder.reload().status == 404


def test_a_host_link_can_be_pasted(evening, page):
    page.goto(link := host_link(evening))
    page.locator("[name=token][required]").fill(link)
    press(page, "Use this link")
    expect(page.get_by_role("button", name="Roll")).to_be_visible()


def test_a_link_keeps_its_token_until_it_is_redeemed(evening):
    page, link = evening.screen("/"), host_link(evening)
    page.route("**/redeem", lambda route: route.abort(), times=1)
    page.goto(link)
    expect(page.locator(".problem")).to_contain_text("did not answer")
    assert page.url == link
    press(page, "Use this link")
    assert "#" not in connected(page).url
