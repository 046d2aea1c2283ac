import re

from playwright.sync_api import expect

from tests.browser.evening import PHONE, press, rested, spills

VETERAN = b"""
name = "Kenneth Koopington-Shellsworth the Third"
race = "koopa"
hometown = "yoster-isle"
perks = ["minion", "bright-idea", "minion-baby-yoshi"]
flaws = ["self-reliant", "explains-the-plan"]
choices = { minion = "Bully", technique = "A very long run-up", yoshi-colour = "Teal" }
xp = 30
abilities = ["shell-spin", "singe", "forty-winks"]
notes = "Owes Lakitu nine coins."
rolls = { heart = 6, smarts = 6, coolness = 6, power = 6, defense = 6, speed = 6 }
levels = [{ class = "magikoopa" }, { class = "shopkeeper" }, { class = "pirate" },
  { class = "ninja" }]
items = ["fire-flower", "super-mushroom", "food", "coin-pouch", "bucket", "red-shell", "ice-flower",
  "claw-hammer", "heart-locket", "pow-block", "miners-lamp", "castle-plate"]
"""


def choose(page, name, value):
    """On a phone, it goes on from step to step until that is shown."""
    choice = page.locator(f"[name='{name}'][value='{value}']")
    while not choice.is_visible():
        go_to(page, "Next")
    choice.check()
    page.wait_for_selector(".builder:not([aria-busy])")


def go_to(page, step):
    press(page, step)
    page.wait_for_selector(".builder:not([aria-busy])")
    assert page.evaluate("document.documentElement.scrollHeight") < 2.5 * PHONE["height"]


def name_them(page, name):
    go_to(page, "Step 6: Name")
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_label("Name", exact=True).blur()


def number(page, name):
    return page.locator(".numbers summary", has=page.get_by_text(name, exact=True)).locator("b")


def test_a_koopa_is_built_on_a_phone_and_becomes_a_magikoopa(evening):
    page = evening.screen("/w/rpg", PHONE)
    page.get_by_role("link", name="Build a character").click()
    choose(page, "race", "koopa")
    for stat, points in {"heart": 3, "smarts": 2, "power": 2}.items():
        choose(page, f"points.{stat}", points)
    expect(page.locator("[name='points.speed'][value='1']")).to_be_disabled()
    choose(page, "hometown", "mole-mountain")
    expect(page.locator(".tally li", has_text="HP")).to_contain_text("6")
    choose(page, "perks", "speedster")
    choose(page, "flaws", "self-reliant")
    name_them(page, "Kenny")
    expect(page.get_by_text("Ready to play.")).to_be_in_viewport()
    assert not spills(page)
    press(page, "Save")

    page.get_by_text("Record what the GM awards").click()
    expect(number(page, "FP")).to_have_text("8")
    press(page, "Add XP")
    page.get_by_text("Go up to level 2").click()
    page.locator("[name=class][value=magikoopa]").check()
    page.get_by_label("First point").select_option("power")
    page.get_by_label("Second point").select_option("speed")
    rested(page)
    press(page, "Level up")
    expect(page.locator(".levelling .problem")).to_have_text("Magikoopa needs Smarts 5.")
    page.get_by_label("First point").select_option("smarts")
    rested(page)
    press(page, "Level up")

    expect(page.get_by_text("Level 2 Koopa, Magikoopa of Mole Mountain")).to_be_visible()
    expect(page.locator(".features")).to_contain_text("Blast")
    number(page, "FP").click()
    expect(page.get_by_text("FP = Heart 6 + Smarts 5 + Magikoopa career 1")).to_be_visible()
    page.reload()
    expect(number(page, "FP")).to_have_text("12")
    assert not spills(page)


def test_a_surprise_keeps_a_typed_name_and_can_be_saved(evening):
    page = evening.screen("/w/rpg/new/build")
    page.get_by_label("Name", exact=True).fill("Pat")
    press(page, "Surprise me")
    expect(page.get_by_text("0 of 7 points left")).to_be_visible()
    press(page, "Save")
    expect(page.get_by_role("heading", name="Pat", level=1)).to_be_visible()


def test_a_veterans_sheet_fits_a_phone_and_prints_on_one_page(evening):
    page = evening.screen("/w/rpg", PHONE)
    page.get_by_text("Import a character").click()
    file = {"name": "kenneth.toml", "mimeType": "text/plain", "buffer": VETERAN}
    page.get_by_label("A character’s file").set_input_files(file)
    press(page, "Import")
    expect(page.get_by_text("12 of 12 slots")).to_be_visible()
    assert not spills(page)
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1
