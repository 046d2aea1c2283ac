"""The Girder Climb."""

from playwright.sync_api import expect

from tests.browser.evening import PHONE, connected, headline, press, spills
from tests.browser.scenes import host_of
from tests.games.kong.test_boards import EXAMPLE

HANDS = ["jump-100", "hammer-300"] * 2
ANN_IS_ON_SIX = [
    *HANDS,
    2,
    1,
    6,
    "rest",
    [f"1.{n}" for n in range(1, 7)],
    2,
    "rest",
    ["1.1", "1.2"],
]


def table_at(evening, *answers, **more):
    record = {"game": "kong", "players": ["Ann", "Bob"], "options": {"hand": 2}}
    record["answers"] = [*ANN_IS_ON_SIX, *answers]
    return host_of(evening, record, **more)


def test_one_click_starts_a_game_against_bots_that_a_phone_plays_to_the_end(evening):
    page = evening.screen("/", PHONE)
    press(page, "Play the bots now")
    expect(connected(page).locator(".hands .name")).to_contain_text(["Mario", "Greedy", "Search"])
    expect(page.locator(".coach")).to_contain_text("The highest score wins")
    press(page, "Menu")
    page.locator(".people li", has=page.locator("b", has_text="Search Bot")).get_by_text(
        "Greedy bot"
    ).click()
    press(page, "Mario: play my cards for me")
    press(page, "Close")
    for _ in range(2000):
        if "win" in headline(page).inner_text():
            break
        # The first route is the one that ends nearest the top.
        for key in ("1", "Space", "s"):
            page.keyboard.press(key)
        page.wait_for_timeout(30)
    expect(page.locator(".finale h2")).to_contain_text("won with the highest score")
    assert not spills(page)


def test_a_thumb_previews_a_route_and_is_told_what_it_met(evening):
    page = table_at(evening, 5, "rest", size=PHONE)
    page.locator(".reach[data-space='2.9']").tap()
    expect(page.locator(".routes :checked + span")).to_contain_text("Hammer a barrel: +300")
    expect(page.locator(".route.chosen .peril")).to_be_visible()
    for part in (".hands", ".site", ".controls .go"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    press(page, "Go")
    expect(page.locator(".news")).to_have_text("Ann runs into a barrel.")
    press(page, "Hint")
    expect(page.locator("#toast")).to_contain_text("Hint: ")
    press(page, "Hammer 300")
    expect(page.locator(".hands .score").first).to_have_text("300")
    expect(page.locator("[data-piece='barrel 2.9']")).to_have_count(0)


def test_the_most_routes_fit_a_phone_with_the_board_the_hands_and_a_tip(evening):
    players = [letter * 40 for letter in "WMAB"]
    to_a_ladder = [6, "rest", [f"1.{n}" for n in range(1, 7)]]
    to_the_second_girder = [5, "rest", ["1.7", "1.7+", "2.7", "2.6", "2.5"]]
    answers = [6, 1, 1, 1, *to_a_ladder * 4, *to_the_second_girder * 4, 6, "rest"]
    record = {"game": "kong", "players": players, "options": {"hand": 0}, "answers": answers}
    page = host_of(evening, record, size=PHONE)
    expect(page.locator(".routes label")).to_have_count(9)
    for part in page.locator(".routes label, .coach, .site, .hands li, .controls .go").all():
        expect(part).to_be_in_viewport(ratio=0.99)


def test_obstacles_move_one_after_another_until_skipped(evening):
    page = table_at(evening, 2, 6, reduced_motion="no-preference")
    page.keyboard.press("1")
    page.keyboard.press("Space")
    expect(page.locator("#skip")).to_be_visible()
    ends = page.evaluate("""() => [...document.querySelectorAll('[data-piece^=barrel]')]
        .map((barrel) => barrel.getAnimations()[0]?.effect.getTiming().duration).filter(Boolean)""")
    assert len(ends) > 1
    assert ends == sorted(set(ends), reverse=True)
    page.keyboard.press("s")
    assert page.locator("[data-piece^=barrel]").first.evaluate("e => e.getAnimations().length") == 0


def test_an_own_board_is_drawn_at_set_up_played_and_printed(evening):
    page = evening.screen("/new/kong")
    for text in (EXAMPLE.replace("[5, 8]", "[1]"), EXAMPLE):
        file = {"name": "mine.toml", "mimeType": "text/plain", "buffer": text.encode()}
        page.get_by_label("Load your own board").set_input_files(file)
        if text != EXAMPLE:
            expect(page.locator(".problem")).to_contain_text("The ladder at 1.1 leads nowhere")
    expect(page.get_by_label("My board")).to_be_checked()
    expect(page.locator(".preview .steel")).to_have_count(3)
    page.get_by_label("Who plays seat 2").select_option("random")
    press(page, "Start on this screen")
    expect(connected(page).locator(".hands .name")).to_contain_text(["Mario", "Random Bot"])
    printable = page.locator("#menu a", has_text="Print").get_attribute("href")
    page.go_back()
    expect(page.get_by_label("My board")).to_be_checked()
    page.goto(printable)
    expect(page.locator(".steel")).to_have_count(3)
    expect(page.locator(".cut-outs .playing-card")).to_have_count(48)
    assert page.pdf(prefer_css_page_size=True).count(b"/Type /Page\n") == 3
