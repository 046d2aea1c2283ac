"""What a host does on the page, on the computer that runs the server."""

import json

from playwright.sync_api import expect

from tests.browser.evening import PHONE, connected, evening_at, headline, press, rested
from tests.pretend_lan import LanServer, needs_linux
from tests.serving import Server
from tests.web.visiting import RACE


@needs_linux
def test_a_host_lets_phones_in_loses_their_cookies_gets_the_table_back_and_quits(browser, tmp_path):
    with evening_at(browser, LanServer(tmp_path)) as evening:
        host = evening.host("Ann", "Bob", start="Invite phones")
        tv = connected(evening.screen(f"{host.url}/tv"))
        host.clock.install()
        rested(host)
        press(host, "Let phones join")
        expect(tv.locator(".qr")).to_be_visible()
        expect(host.locator(".qr")).to_be_visible()
        advice = host.get_by_text("No phone has arrived yet")
        expect(advice).to_be_hidden()
        host.clock.fast_forward(60_000)
        expect(advice).to_be_visible()

        lost = evening.screen("/", PHONE)
        press(lost, "Stop letting phones join")
        expect(tv.locator(".qr")).to_be_hidden()
        expect(lost.get_by_text("Phones cannot join")).to_be_visible()
        press(lost, "Host this table")
        expect(lost.get_by_role("button", name="Start the game")).to_be_visible()

        connected(lost)
        press(lost, "Menu")
        press(lost, "Quit")
        lost.wait_for_url("**/quit*")
        press(lost, "Quit Warptable")
        expect(lost.get_by_text("Warptable has stopped")).to_be_visible()
        assert evening.server.wait() == 0


def test_the_passphrase_is_asked_for_once_and_nothing_is_lost(browser, tmp_path):
    with evening_at(browser, Server(tmp_path, "--passphrase", "キノコ")) as evening:
        page = evening.screen("/lab/world", PHONE)
        page.get_by_role("textbox", name="Passphrase").fill("キノコ")
        press(page, "Continue")
        expect(page.get_by_role("textbox", name="Passphrase")).to_be_hidden()
        assert page.url.endswith("/lab/world")

        page = evening.screen("/", PHONE)
        page.locator("summary", has_text="Import").click()
        file = {"name": "a.json", "mimeType": "text/plain", "buffer": json.dumps(RACE).encode()}
        page.locator("[type=file]").set_input_files(file)
        press(page, "Import")
        page.get_by_role("textbox", name="Passphrase").fill("guess")
        press(page, "Continue")
        expect(page.get_by_text("That is not the passphrase.")).to_be_visible()
        page.get_by_role("textbox", name="Passphrase").fill("キノコ")
        press(page, "Continue")
        expect(headline(page)).to_contain_text("Ann")
        assert page.goto("/new/world").status == 200
