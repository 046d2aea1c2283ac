"""A host, a TV and a phone in one kind of browser, and the game that they play everywhere."""

import json
import re
from contextlib import ExitStack, contextmanager

from tests.platforms.browsers import BROWSERS
from tests.platforms.installed import SCREENSHOTS
from tests.platforms.screens import Screen

# Firefox and WebKit allow no window as narrow as this phone, and give their narrowest.
SIZES = {"host": (1366, 768), "tv": (1920, 1080), "phone": (360, 740)}
TURNS = [
    ("host", 5),
    ("phone", 2),
    *[("host", answer) for answer in (3, "cleared")],
    *[("phone", answer) for answer in (1, "cleared")],
    *[("host", answer) for answer in (1, "died")],
]


class Party:
    def __init__(self, name, screens):
        self.name, self.screens = name, screens
        self.host, self.tv, self.phone = screens.values()

    def play_a_game(self, url, host_links, where):
        """`host_links` returns what `warptable tables` prints, and `where` names the pictures."""
        table = self._gather(url, host_links)
        self._pictures(where, "lobby")
        self.host.press("Start the game")
        *opening, last = TURNS
        for turn in opening:
            self._answer(*turn)
        self.phone.press("Board")
        self._pictures(where, "playing")
        for screen in self.screens.values():
            assert screen.pawns_are_at_the_boards_scale()
        self._answer(*last)
        for screen in self.screens.values():
            screen.text(".status h1", "Bob wins!")
        self.tv.text(".finale .tally")
        self._pictures(where, "end")

        self.tv.visit(f"{table}/overlay")
        assert 0 <= self.tv.gap_under(".caption .status") < 0.05
        self.tv.picture(f"{self.name}/{where}/overlay")

    def leave(self):
        """Keep a picture of where each screen got to, and fail if a script threw on the way."""
        errors = []
        for role, screen in self.screens.items():
            screen.browser.picture(SCREENSHOTS / self.name / f"last-{role}.png")
            screen.browser.visit("about:blank")
            errors += screen.new_errors()
        assert not errors, errors

    def _gather(self, url, host_links):
        """The TV's browser opens the table, so the host's has nothing but the link."""
        self.tv.visit(f"{url}/")
        self.tv.click("a[href$='/new/world']")
        self.tv.fill("[name=lives]", "1")
        self.tv.click("[name=dice][value=real]")
        self.tv.press("Invite phones")
        code = self.tv.text(".code").strip()
        table = f"{url}/t/{code}"
        self.tv.visit(f"{table}/tv")

        self.host.visit(table + re.search(rf"/t/{code}(/key#\S+)", host_links())[1])
        self.host.seq()
        self.host.fill(".lobby input[name=name]", "Ann")
        self.host.press("Add")
        self.tv.text(".people", "Ann")

        scanned = self.tv.run("document.querySelector('.qr title')?.textContent")
        assert scanned == (None if "127.0.0.1" in url else table), scanned
        self.phone.visit(table)
        self.phone.fill("input[name=name]", "Bob")
        self.phone.press("Take a seat")
        self.phone.text(".seated", "You’re in")
        self.tv.text(".people", "Bob")
        return table

    def _answer(self, who, answer):
        self.screens[who].text(".controls form")
        before = self.screens[who].seq()
        self.screens[who].click(f".controls [name=answer][value='{json.dumps(answer)}']")
        for screen in self.screens.values():
            screen.reach(before + 1)

    def _pictures(self, where, moment):
        for role, screen in self.screens.items():
            screen.picture(f"{self.name}/{where}/{moment}-{role}")
            assert not screen.spills()


@contextmanager
def gathered(name, folders):
    with ExitStack() as stack:
        browsers = {
            role: stack.enter_context(BROWSERS[name](size, folders.mktemp(f"{name}-{role}")))
            for role, size in SIZES.items()
        }
        (SCREENSHOTS / name).mkdir(parents=True, exist_ok=True)
        (SCREENSHOTS / name / "version.txt").write_text(f"{browsers['tv'].version}\n")
        yield Party(name, {role: Screen(browser) for role, browser in browsers.items()})
