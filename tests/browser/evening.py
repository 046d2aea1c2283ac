"""Screens around one server. All of them use plain http and a name, as they would on a LAN."""

import json
from contextlib import contextmanager

from playwright.sync_api import expect

LAN_NAME = "party.test"
START = "Start on this screen"
TV = {"width": 1920, "height": 1080}
PHONE = {"width": 360, "height": 740}


class Evening:
    def __init__(self, browser, server, url):
        self.browser, self.server, self.url = browser, server, url
        self.errors = []

    def screen(self, url="/", size=TV, reduced_motion="reduce", **more):
        """A browser of its own, with its own cookie."""
        more |= {"is_mobile": size is PHONE, "has_touch": size is PHONE}
        context = self.browser.new_context(
            base_url=self.url, viewport=size, reduced_motion=reduced_motion, **more
        )
        page = context.new_page()
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._note_policy_violation)
        page.goto(url)
        return page

    def host(self, *players, game="world", dice="real", start=START, fields=(), choices=(), **more):
        page = self.screen(f"/new/{game}", **more)
        unfold(page)
        for seat, name in enumerate(players):
            page.get_by_label(f"Player {seat + 1}").fill(name)
        for label, typed in dict(fields).items():
            page.get_by_label(label).first.fill(typed)
        for name, value in {"dice": dice, **dict(choices)}.items():
            page.locator(f"[name={name}][value={value}]").check()
        press(page, start)
        return connected(page)

    def phone(self, host, name=None):
        """Follows the QR code, and takes a seat if given a name."""
        page = connected(self.screen(host.locator(".invite .qr title").text_content(), PHONE))
        if name:
            page.get_by_label("Your name").fill(name)
            press(page, "Take a seat")
            expect(page.get_by_text("You’re in")).to_be_visible()
        return page

    def party(self, *names, with_no_phone=(), **more):
        """The host's screen and each phone, in a game that has started. A phone is slow to open."""
        host, phones = self.host(start="Invite phones", **more), []
        for name in names:
            if name in with_no_phone:
                add_player(host, name)
            else:
                phones.append(self.phone(host, name))
        press(host, "Start the game")
        for page in (host, *phones):
            expect(headline(page)).to_be_visible()
        return host, *phones

    def _note_policy_violation(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)


@contextmanager
def evening_at(browser, server):
    with server:
        evening = Evening(browser, server, server.url)
        try:
            yield evening
        finally:
            for context in browser.contexts:
                context.close()
        assert evening.errors == []


def add_player(host, name):
    field = host.get_by_label("A player on this screen")
    field.fill(name)
    press(host, "Add")
    expect(field).to_be_empty()


def unfold(page):
    """Open all that the set-up form folds away."""
    for fold in page.locator(".more, .players details").all():
        fold.locator("summary").first.click()


def connected(page):
    page.wait_for_selector("#screen[data-seq]", state="attached")
    return page


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def headline(page):
    return page.locator(".status h1")


def seq(page):
    return int(page.locator("#screen").get_attribute("data-seq"))


def reach(page, number):
    expect(page.locator("#screen")).to_have_attribute("data-seq", str(number))


def rested(page):
    page.wait_for_selector("body:not([aria-disabled])")


def answer(page, *answers):
    for given in answers:
        button = page.locator(f".controls [name=answer][value='{json.dumps(given)}']")
        button.wait_for()
        before = seq(page)
        button.click()
        reach(page, before + 1)


def spills(page):
    """Does anything make the page itself scroll sideways?"""
    return page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]
