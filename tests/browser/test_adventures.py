"""A GM makes things up, using only the pages."""

from playwright.sync_api import expect

from tests.browser.evening import Evening, connected, headline, press, rested, spills
from tests.browser.test_campaign import card, desk, sit_down, turn_off_the_house_rules
from tests.games.rpg.maps.dungeon import picture
from tests.serving import Server

LAPTOP = {"width": 1366, "height": 680}


def follow(page, name):
    page.get_by_role("link", name=name).first.click()
    return page.locator(".panel")


def fill_in(page, link, fields, button, choices=()):
    panel = follow(page, link)
    for label, typed in fields.items():
        panel.get_by_label(label).first.fill(typed)
    for label, chosen in dict(choices).items():
        panel.get_by_label(label).first.select_option(label=chosen)
    rested(page)
    press(panel, button)
    expect(panel).to_be_hidden()


def write_the_haunted_bakery(gm):
    fill_in(gm, "Write an adventure", {"Title": "The Haunted Bakery"}, "Save")
    desk(gm, "Make")
    monster = {"Name": "Dough Golem", "HP": "9", "Or a new one, called": "Knead"}
    fill_in(gm, "New creature", monster, "Only save")
    desk(gm, "Journal")
    handout = {"Title": "The recipe", "What it says": "# Buns\n- **Never** after dark\n<b>x</b>"}
    fill_in(gm, "Write a handout", handout, "Save")
    desk(gm, "Adventure")
    for where in ("The shop", "The ovens", "The loft"):
        words = {
            "Where": where,
            "Read aloud": f"{where} smells of yeast.",
            "Private notes": "plugh",
        }
        cast = {"Add": "Dough Golem [Homebrew]"} if where == "The ovens" else {}
        fill_in(gm, "Add a scene", words, "Save the scene", cast)

    file = {"name": "shop.png", "mimeType": "image/png", "buffer": picture()}
    follow(gm, "Edit The shop").get_by_label("A picture for the TV").set_input_files(file)
    expect(gm.get_by_alt_text("Its picture")).to_be_visible()
    follow(gm, "Edit The ovens")
    press(gm, "Save, and give it a map")
    press(gm, "Draw a map")
    expect(gm.locator(".token")).to_have_count(1)
    press(gm, "Save the scene")
    expect(gm.locator(".token")).to_have_count(0)
    with gm.expect_download() as download:
        desk(gm, "Adventure").get_by_role("link", name="Download").click()
    return download.value.path().read_bytes()


def open_the_file(gm, saved):
    file = {"name": "bakery.toml", "mimeType": "text/plain", "buffer": saved}
    gm.locator("[name=story][type=file]").set_input_files(file)
    press(gm, "Next: The shop")
    expect(gm.locator(".backdrop .uploaded")).to_have_js_property("naturalWidth", 192)
    rested(gm)
    press(gm, "Next: The ovens")
    expect(card(gm, "Dough Golem")).to_contain_text("9/9 HP")


def test_an_adventure_is_written_run_with_a_bright_idea_and_run_again_elsewhere(
    evening, browser, tmp_path
):
    author = evening.screen("/w/rpg", LAPTOP)
    press(author, "Write an adventure")
    saved = write_the_haunted_bakery(connected(author))
    author.context.close()

    gm, kip, gritty = sit_down(evening, "Kip", "Gritty")
    gm.set_viewport_size(LAPTOP)
    questions = []
    gm.on("dialog", lambda dialog: (questions.append(dialog.message), dialog.accept()))
    turn_off_the_house_rules(gm)
    open_the_file(gm, saved)
    assert "replaces the adventure “The Missing Lunch”" in questions[0]
    press(desk(gm, "Journal").locator("[data-key='The recipe']"), "Show the players")
    expect(kip.locator(".handout strong")).to_have_text("Never")
    expect(kip.locator(".handout")).to_contain_text("<b>x</b>")
    assert "plugh" not in kip.content()

    expect(gm.locator(".mismatches")).to_contain_text("Dough Golem cannot hurt")
    press(gm.locator(".mismatches"), "Chip damage")
    expect(gm.locator(".mismatches")).to_be_hidden()
    rested(gm)
    press(gm, "Start the fight")
    press(gm, "Roll for everyone")
    expect(headline(kip)).to_contain_text("take a turn")
    card(gm, "Kip").click()
    press(gm.locator(".panel"), "Give it the turn")
    idea = {"It is called": "Rolling Pin", "Range in feet": "60", "Plus": "9"}
    fill_in(kip, "I have a Bright Idea", idea, "Ask the GM")
    fill_in(gm, "Adjust", {"Plus": "1"}, "Approve")
    press(kip, "Rolling Pin: Dough Golem")
    press(kip, "A real 6")
    expect(card(gm, "Dough Golem")).to_contain_text("4/9 HP")

    gm.locator(".token[data-piece='Dough Golem']").click()
    expect(gm.locator(".panel")).to_contain_text("Knead")
    gm.keyboard.type("-3\n")
    expect(card(gm, "Dough Golem")).to_contain_text("1/9 HP")
    card(gritty, "Dough Golem").click()
    expect(gritty.locator(".panel")).to_contain_text("You do not know its numbers")
    expect(gm.locator(".log > li").first).to_be_in_viewport()
    assert gm.evaluate("document.querySelector('#screen').scrollHeight") <= LAPTOP["height"]
    assert not spills(gritty)

    with Server(tmp_path) as elsewhere:
        second = Evening(browser, elsewhere, elsewhere.url)
        open_the_file(second.host(game="rpg", size=LAPTOP), saved)
        assert second.errors == []


def test_search_whispers_and_a_menu_that_stays_as_it_was_set(evening):
    gm, kip = sit_down(evening, "Kip")
    chosen = desk(gm, "Heroes").get_by_label("To").first
    chosen.select_option("Hush")
    kip.get_by_label("Who hears it").select_option("GM")
    kip.get_by_label("A message").fill("I pocket a spoon")
    press(kip, "Say")
    expect(gm.locator(".log")).to_contain_text("Kip whispers to GM: “I pocket a spoon”")
    expect(kip.get_by_label("Who hears it")).to_have_value("GM")

    card(gm, "Gritty").click()
    gm.once("dialog", lambda dialog: dialog.accept())
    press(gm.locator(".panel"), "Remove")
    expect(card(gm, "Gritty")).to_be_hidden()
    expect(chosen).to_have_value("Hush")

    follow(kip, "Search").get_by_role("searchbox").press_sequentially("fire fl")
    expect(kip.locator(".found h3").first).to_have_text("Fire Flower item")
    assert not spills(kip)
