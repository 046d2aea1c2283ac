"""A game master and two phones."""

from playwright.sync_api import expect

from tests.browser.evening import PHONE, connected, headline, press, rested, spills
from tests.browser.mapping import tap
from tests.browser.test_builder import choose, name_them


def sit_down(evening, *heroes):
    gm = evening.screen("/")
    press(gm, "Be the game master")
    phones = [connected(evening.screen(connected(gm).url, PHONE)) for _ in heroes]
    for phone, hero in zip(phones, heroes, strict=True):
        press(phone, f"Play as {hero}")
        expect(phone.get_by_label("I want to…")).to_be_visible()
    return gm, *phones


def turn_off_the_house_rules(gm):
    """The Missing Lunch turns both on."""
    rules = desk(gm, "Overrule").locator("details", has_text="House rules")
    rules.locator("summary").click()
    for rule in ("Sure six", "Chip damage"):
        press(rules, rule)
        expect(rules.get_by_role("button", name=rule)).to_have_attribute("aria-pressed", "false")


def desk(gm, tab):
    gm.locator(".bureau > label").get_by_text(tab, exact=True).click()
    return gm.locator(".bureau > :checked + label + div")


def card(page, name):
    return page.locator(f".cast li[data-key='{name}']")


def test_a_check_a_vote_a_fight_an_undo_and_a_restart(evening):
    gm, kip, gritty = sit_down(evening, "Kip", "Gritty")
    tv = connected(evening.screen(f"{gm.url}/tv"))
    gritty.get_by_label("I want to…").press_sequentially("Hid")

    desk(gm, "Rolls").get_by_label("Kip", exact=True).check()
    gm.locator("[data-key='check '] [name=stat]").select_option("coolness")
    press(gm, "Call for the check")
    expect(kip.locator(".odds")).to_have_text("50% to reach 7")
    press(kip, "Spend 1 FP more")
    expect(kip.locator(".odds")).to_have_text("67% to reach 7")
    kip.get_by_label("Describe it").fill("I juggle the cook's knives")
    press(kip, "Send")
    expect(gm.locator(".roll")).to_contain_text("juggle")
    press(gm, "Vote on +3")
    expect(gm.locator(".asking")).to_contain_text("1 to come")  # Two seats are unclaimed.
    press(gritty, "Awesome!")
    expect(kip.locator(".roll")).to_contain_text("Timed Hit 3")
    press(kip, "A real 4")
    expect(tv.locator(".log")).to_contain_text(
        "Coolness 3 + FP 1 + Timed Hit 3 = 11, against 7. It is a triumph!"
    )
    expect(gritty.get_by_label("I want to…")).to_have_value("Hid")

    desk(gm, "Adventure").get_by_label("Who rolls: Search the floor").select_option("Gritty")
    press(gm, "Call it: Search the floor")
    expect(gritty.locator(".odds")).to_contain_text("to reach 8")
    press(gritty, "A real 1")
    press(gm, "Go to The turnip field")
    press(gm, "Show their numbers")
    expect(card(tv, "Toad Guard")).to_contain_text("HP")
    rested(gm)
    press(gm, "Start the fight")
    press(gm, "Roll for everyone")
    expect(headline(tv)).to_contain_text("take a turn")
    desk(gm, "Overrule").get_by_label("A fresh turn for").select_option("Kip")
    press(gm, "Give the turn")
    expect(headline(kip)).to_have_text("Kip: take a turn")
    press(kip, "Show the whole map")
    tap(kip, 5, 4)
    expect(kip.locator(".plan")).to_contain_text("F5: 8 of 8 feet. In reach: Toad Guard")
    kip.locator(".plan button").tap()
    expect(kip.locator(".log")).to_contain_text("Kip moves to F5")
    kip.locator(".token[data-piece='Toad Guard']").tap()
    expect(kip.locator(".odds")).to_contain_text("100% to hit")
    press(kip, "A real 6")
    expect(tv.locator(".impact.out")).to_have_text("KO!")
    expect(card(tv, "Toad Guard")).to_contain_text("Knocked out")

    evening.server.kill()
    expect(kip.locator("#offline")).to_be_visible()
    evening.server.start()
    expect(gm.locator("#offline")).to_be_hidden()
    press(gm, "Undo")
    expect(headline(kip)).to_have_text("Kip: roll to hit Toad Guard")
    expect(card(tv, "Toad Guard")).not_to_contain_text("Knocked out")
    expect(tv.locator(".cast")).not_to_contain_text("Gardener")
    assert not spills(kip)


def test_a_player_builds_a_hero_for_the_table_and_a_bot_runs_the_enemy(evening):
    gm = evening.host(game="rpg", dice="table")
    ann = connected(evening.screen(gm.url, PHONE))
    ann.get_by_label("Your name").fill("Ann")
    press(ann, "Ask to join")
    press(gm, "Let Ann in")
    ann.get_by_role("link", name="Build a character").click()
    choices = {"race": "koopa", "points.heart": 3, "points.smarts": 2, "points.power": 2}
    for name, value in (choices | {"hometown": "mole-mountain"}).items():
        choose(ann, name, value)  # Not a surprise, which a Goomba might be unable to hurt.
    name_them(ann, "Tess")
    press(ann, "Save")
    press(ann, "Take to the table")
    expect(card(gm, "Tess")).to_be_visible()

    desk(gm, "Creatures").get_by_label("Creature").first.select_option("goomba")
    press(gm, "Add creature")
    press(gm, "Let bots run them")
    expect(card(gm, "Goomba")).to_contain_text("Bot")
    press(gm, "Start the fight")
    expect(gm.locator(".log")).to_contain_text("Round 1")
    desk(gm, "Overrule").get_by_label("A fresh turn for").select_option("Goomba")
    press(gm, "Give the turn")
    expect(ann.locator(".log")).to_contain_text("Goomba uses")
