"""What a person does with a browser, and what they should see. Clicks and keys are real events."""

import json
import re

from tests.platforms import page_parts as parts
from tests.platforms.installed import SCREENSHOTS
from tests.waiting import eventually

SCRIPT_ERROR = re.compile(r"JavaScript error: http.*")

_FIND = """[...document.querySelectorAll({selector})].find((each) =>
  each.getClientRects().length && each.textContent.includes({words}))"""
# After a tap the page rests for a moment, and something that moves may be in the way.
_SPOT = """((found) => {{
  if (!found || found.disabled || document.readyState !== "complete") return null;
  if (document.body.hasAttribute("aria-disabled")) return null;
  for (const block of ["nearest", "center"]) {{
    found.scrollIntoView({{ block }});
    const box = found.getBoundingClientRect();
    const spot = [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
    if ((found.closest("label") || found).contains(document.elementFromPoint(...spot))) return spot;
  }}
}})({find})"""
_SEQ = f"document.querySelector('{parts.SCREEN}')?.dataset.seq"
_IS_STILL = """document.getAnimations().every((each) =>
  each.playState !== "running" || each.effect.getComputedTiming().endTime > 4000)"""
# Where the corners of the board's own units fall on the screen, for the board and for its pawns.
_LAYERS = (
    json.dumps(parts.BOARD_LAYERS)
    + """.map((selector) => {
  const { a, d, e, f } = document.querySelector(selector).getScreenCTM();
  return [e, f, e + 1000 * a, f + 1000 * d];
})"""
)


class Screen:
    def __init__(self, browser):
        self.browser, self.run = browser, browser.run
        self._heard = 0

    def visit(self, url):
        self.run("(document.documentElement.dataset.left = true)")
        self.browser.visit(url)
        self.until("document.readyState === 'complete' && !document.documentElement.dataset.left")

    def until(self, expression):
        return eventually(lambda: self.run(expression), expression)

    def text(self, selector, words=""):
        """Waits until it is shown, with those words in it."""
        return self.until(f"{_find(selector, words)}?.textContent")

    def has(self, selector):
        return self.run(f"Boolean({_find(selector)})")

    def click(self, selector, words=""):
        spot = _SPOT.format(find=_find(selector, words))
        self.until(spot)
        self._wait_for_paint()
        self.browser.click(*self.until(spot))

    def press(self, words):
        self.click("button, a", words)

    def fill(self, selector, text):
        self.click(selector)
        self.until(f"document.activeElement.matches({json.dumps(selector)})")
        self.run("document.activeElement.select()")
        self.browser.type(text)
        self.until(f"document.activeElement.value === {json.dumps(text)}")

    def seq(self):
        return int(self.until(_SEQ))

    def reach(self, seq):
        self.until(f"Number({_SEQ}) >= {seq}")

    def picture(self, name):
        self.until(_IS_STILL)
        self._wait_for_paint()
        (SCREENSHOTS / name).parent.mkdir(parents=True, exist_ok=True)
        self.browser.picture(SCREENSHOTS / f"{name}.png")

    def new_errors(self):
        self.run("true")  # WebKit hands them over when it is asked something.
        errors = SCRIPT_ERROR.findall(self.browser.log.read_text(errors="replace"))
        new, self._heard = errors[self._heard :], len(errors)
        return new

    def pawns_are_at_the_boards_scale(self):
        self.text(parts.PAWN)
        board, pawns = self.run(_LAYERS)
        return all(abs(one - other) < 2 for one, other in zip(board, pawns, strict=True))

    def gap_under(self, selector):
        """As a share of the screen's height."""
        self.text(selector)
        return 1 - self.run(f"{_find(selector)}.getBoundingClientRect().bottom / innerHeight")

    def spills(self):
        return self.run("document.documentElement.scrollWidth > innerWidth")

    def _wait_for_paint(self):
        """Chromium drops a click on what it has laid out but not yet drawn."""
        self.until("performance.getEntriesByName('first-contentful-paint').length")
        self.run("requestAnimationFrame(() => requestAnimationFrame(() => (window.drawn = true)))")
        self.until("window.drawn && delete window.drawn")


def _find(selector, words=""):
    return _FIND.format(selector=json.dumps(selector), words=json.dumps(words))
