"""Playing an adventure that has no GM, through the pages."""

import re

from playwright.sync_api import expect

from tests.browser.evening import connected, press

ASKED = """.decision fieldset:enabled > button:not(.plain), .controls > .roll [value='"steady"'],
    .controls > form .turn-taking"""


def alone(evening, **more):
    page = evening.screen("/", **more)
    press(page, "Play alone")
    return connected(page)


def step(page):
    return int(page.locator("#scrub").get_attribute("max"))


def by_key(page, button):
    """A key does not wait as a second tap on one spot does."""
    before = step(page)
    button.press("Enter")
    expect(page.locator("#scrub")).not_to_have_attribute("max", str(before))


def choose(page, words):
    by_key(page, page.locator(".decision button:enabled", has_text=words).first)


def take_a_turn(page):
    """The first attack on offer. Failing that, it closes in."""
    buttons = page.locator(".turn-taking button")
    by_key(page, buttons.filter(has_text=re.compile("Close in|to hit|End turn")).first)


def play_on(pages, pick, until=".the-end", watch=lambda page: None):
    """Answers whatever anyone is asked. `pick` takes the words on the buttons, and gives one."""
    while not pages[0].locator(until).count():
        newest = max(map(step, pages))
        for page in pages:
            expect(page.locator("#scrub")).to_have_attribute("max", str(newest))
        asked = (p for p in pages if p.locator(ASKED).count() and not p.locator(".chosen").count())
        if page := next(asked, None):
            watch(page)
            _answer(page, pick)


def _answer(page, pick):
    if page.locator(".turn-taking").count():
        return take_a_turn(page)
    buttons = page.locator(ASKED)
    words = buttons.all_inner_texts()
    return by_key(page, buttons.nth(words.index(pick(words)) if len(words) > 1 else 0))
