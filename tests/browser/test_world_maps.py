"""A pasted list, from the editor to the podium."""

from itertools import combinations
from math import dist

from playwright.sync_api import expect

from tests.browser.evening import START, answer, connected, headline, press, reach, seq, unfold

PLAYERS = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
LIST = (
    "Fungus Quest\nWorld 1\n1. Hill\n2. Cave\n3. Fort\n\nWorld 2\n1. Dunes\n2. Pier\n3. Last Keep"
)


def paste(page, text):
    """As Ctrl-V does. A page on a LAN cannot write to the clipboard."""
    page.get_by_label("Paste a list of levels").evaluate(
        """(box, text) => {
          box.value = text;
          const how = { inputType: "insertFromPaste", bubbles: true };
          box.dispatchEvent(new InputEvent("input", how));
        }""",
        text,
    )


def keys(page, pressed):
    """Keys answer with no pause between them, where taps must each rest."""
    for key in pressed:
        before = seq(page)
        page.keyboard.press(key)
        reach(page, before + 1)


def tile(page, name):
    return page.get_by_role("link", name=name, exact=True)


def test_eight_finish_a_race_on_a_pasted_list(evening):
    host = evening.screen("/new/world")
    paste(host, LIST)
    expect(host.locator(".preview")).to_contain_text("Last Keep")
    unfold(host)
    for seat, name in enumerate(PLAYERS):
        host.get_by_label(f"Player {seat + 1}").fill(name)
    host.locator("[name=dice][value=real]").check()
    press(host, START)

    marks = connected(host).locator(".pawn .mark text").all()
    boxes = [mark.bounding_box() for mark in marks]
    assert [mark.text_content() for mark in marks] == list("ABCDEFGH")
    assert min(dist((a["x"], a["y"]), (b["x"], b["y"])) for a, b in combinations(boxes, 2)) > 55

    keys(host, "61111111" + "2c" * 7 + "5d4")
    expect(headline(host)).to_contain_text("play Last Keep and clear it to win")
    answer(host, "cleared")
    expect(headline(host)).to_contain_text("Ann wins")


def test_a_fork_is_added_and_a_tile_dragged_in_the_editor(evening):
    page = evening.screen("/new/world")
    paste(page, LIST)
    expect(page.locator(".preview")).to_contain_text("Last Keep")
    press(page, "Open in the map editor")

    tile(page, "Cave").click()
    expect(page.get_by_label("Name", exact=True)).to_have_value("Cave")
    page.get_by_label("Name", exact=True).fill("Deep Cave")  # It is saved as the next click lands.
    press(page, "Add a side path")
    expect(tile(page, "Secret level")).to_have_attribute("aria-current", "true")
    expect(tile(page, "Deep Cave")).to_be_visible()

    press(page, "Pick the normal exit")
    tile(page, "Pier").click()
    expect(page.locator("[name=normal] :checked")).to_have_text("Pier")

    before = tile(page, "Hill").get_attribute("data-at")
    tile(page, "Hill").drag_to(page.locator(".handles"), target_position={"x": 300, "y": 40})
    expect(tile(page, "Hill")).not_to_have_attribute("data-at", before)
    press(page, "Undo")
    expect(tile(page, "Hill")).to_have_attribute("data-at", before)

    page.get_by_role("link", name="Race on it").click()
    expect(page.locator(".preview .fork")).to_contain_text("Deep Cave")
