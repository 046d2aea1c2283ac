"""A host, a TV and a phone in one kind of browser, and the game that they play everywhere."""

import re
from contextlib import ExitStack, contextmanager

from tests.platforms import page_parts as parts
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
        self.host.press(parts.START_THE_GAME)
        *opening, last = TURNS
        for turn in opening:
            self._answer(*turn)
        self.phone.press(parts.SHOW_THE_BOARD)
        self._pictures(where, "playing")
        for screen in self.screens.values():
            assert screen.pawns_are_at_the_boards_scale()
        self._answer(*last)
        for screen in self.screens.values():
            screen.text(parts.HEADLINE, "Bob wins!")
        self.tv.text(parts.PODIUM)
        self._pictures(where, "end")

        self.tv.visit(f"{table}/overlay")
        assert 0 <= self.tv.gap_under(parts.OVERLAY_CAPTION) < 0.05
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
        self.tv.click(parts.NEW_RACE)
        self.tv.fill(parts.LIVES, "1")
        self.tv.click(parts.REAL_DICE)
        self.tv.press(parts.INVITE_PHONES)
        code = self.tv.text(parts.JOIN_CODE).strip()
        table = f"{url}/t/{code}"
        self.tv.visit(f"{table}/tv")

        self.host.visit(table + re.search(rf"/t/{code}(/key#\S+)", host_links())[1])
        self.host.seq()
        self.host.fill(parts.NAME_TO_ADD, "Ann")
        self.host.press(parts.ADD)
        self.tv.text(parts.PEOPLE, "Ann")

        scanned = self.tv.run(f"document.querySelector('{parts.QR_ADDRESS}')?.textContent")
        assert scanned == (None if "127.0.0.1" in url else table), scanned
        self.phone.visit(table)
        self.phone.fill(parts.OWN_NAME, "Bob")
        self.phone.press(parts.TAKE_A_SEAT)
        self.phone.text(parts.SEATED, "Bob")
        self.tv.text(parts.PEOPLE, "Bob")
        return table

    def _answer(self, who, answer):
        self.screens[who].text(parts.PROMPT)
        before = self.screens[who].seq()
        self.screens[who].click(parts.answer_button(answer))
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
