"""The Character Race."""

from itertools import combinations

from playwright.sync_api import expect

from tests.browser.evening import (
    PHONE,
    add_player,
    connected,
    headline,
    press,
    reach,
    seq,
    spills,
    unfold,
)
from tests.games.smash.slippi.replays import replay

EIGHT = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]


def tap(page, *names):
    for name in names:
        page.locator(f".finishers [data-name={name}]").click()


def send(page, button):
    before = seq(page)
    press(page, button)
    expect(page.locator("#screen")).not_to_have_attribute("data-seq", str(before))


def test_four_play_a_whitelist_game_to_a_win_on_random(evening):
    host = evening.screen("/new/smash")
    unfold(host)
    host.get_by_label("Board length").fill("5")
    host.locator("[name=items][value=whitelist]").check()
    host.get_by_label("Picks").fill("1")
    press(host, "Invite phones")
    ann = evening.phone(connected(host), "Ann")
    for name in ("Bob", "Cy", "Di"):
        add_player(host, name)
    press(host, "Start the game")

    ann.get_by_label("Search").fill("hamer")
    expect(ann.locator(".searchable button:visible")).to_contain_text(["Hammer"])
    ann.get_by_label("Search").fill("pokeball")
    expect(ann.locator(".searchable button:visible")).to_have_text(["Poké Ball"])
    send(ann, "Poké Ball")
    reach(host, 1)
    for item in ("Food", "Drill", "Cucco"):
        send(host, item)
    expect(host.locator(".match")).to_contain_text("Smash Ball, Poké Ball, Food, Drill and Cucco")

    tap(ann, "Bob", "Bob", "Ann", "Bob", "Cy")
    press(ann, "Tie")
    expect(ann.locator(".finishers b")).to_have_text(["1st", "=2nd", "=2nd", "4th"])
    send(ann, "Confirm")
    expect(host.locator(".match li > b")).to_have_text(["Bowser", "Peach", "Peach", "Mario"])
    expect(host.locator(".match li").last).to_contain_text("One loss from mercy")
    for flag in ("Match point", "Winner"):
        tap(host, "Ann", "Bob", "Cy")
        send(host, "Confirm")
        expect(host.locator(".match li").first).to_contain_text(flag)

    expect(headline(ann)).to_have_text("Ann wins!")
    expect(ann.locator(".by-fighter ul").first.locator("li")).to_have_text(
        ["Mario 1st", "Bowser 1st", "Random 1st"]
    )


def test_eight_pawns_on_one_of_ultimates_tiles_can_be_told_apart(evening):
    host = evening.host(*EIGHT, game="smash", choices={"edition": "ultimate"})
    phone = connected(evening.screen(host.url, PHONE))
    press(phone, "Board")
    for page in (host, phone):
        assert page.locator(".fighter").count() == 87
        assert not spills(page)
        letters = [letter.bounding_box() for letter in page.locator(".pawn text").all()]
        assert min(letter["height"] for letter in letters) >= 13
        for a, b in combinations(letters, 2):
            assert abs(a["x"] - b["x"]) > a["width"] or abs(a["y"] - b["y"]) > a["height"]
        expect(page.locator("#pawn-7")).to_be_in_viewport(ratio=1)


def test_set_up_follows_the_edition_and_a_preset_brings_it_back(evening):
    page = evening.screen("/new/smash")
    unfold(page)
    page.get_by_label("Random Omega").check()
    page.get_by_label("Melee").check()
    expect(page.get_by_label("Random Omega")).to_have_count(0)
    expect(page.get_by_label("Random", exact=True)).to_be_checked()
    page.locator(".option.rows summary").click()
    press(page, "Start from ours")
    rows = page.get_by_label("Correct the select screen")
    rows.fill(rows.input_value().replace("Dr. Mario", "Waluigi"))
    page.get_by_label("A name for this preset").fill("Our mod")
    press(page, "Save")
    expect(page.locator(".preview")).to_contain_text("Waluigi")
    expect(page.get_by_label("Forget Our mod")).to_be_visible()

    page = evening.screen("/new/smash")
    press(page, "Our mod")
    expect(page.get_by_label("Melee")).to_be_checked()
    press(page, "Start on this screen")
    expect(page.locator(".match li > b").first).to_have_text("Waluigi")


def test_whoever_is_beaten_to_reporting_a_match_is_told(evening):
    _, ann, bob = evening.party("Ann", "Bob", game="smash", choices={"stages": "in-order"})
    tap(ann, "Ann")
    tap(bob, "Bob")
    send(bob, "Confirm")
    expect(ann.locator("#toast")).to_contain_text("Bob got there first")
    expect(bob.locator("#toast")).to_be_empty()


def test_corrected_rows_are_queried_and_go_with_their_edition(evening):
    page = evening.screen("/new/smash")
    unfold(page)
    page.locator(".option.rows summary").click()
    rows = page.get_by_label("Correct the select screen")
    rows.fill("Mario, –, Lugi")
    rows.blur()
    expect(page.locator(".doubt")).to_contain_text('Did you mean "Luigi"?')
    expect(page.locator(".preview .fighter")).to_have_count(3)
    page.get_by_label("Melee").check()
    expect(page.locator(".preview")).to_contain_text("Pichu")
    expect(rows).to_be_empty()
    press(page, "Start on this screen")
    expect(page.locator(".match li > b").first).to_have_text("Dr. Mario")


def test_a_doubtful_replay_dropped_on_the_page_is_confirmed_from_a_phone(evening):
    host, ann = evening.party(
        "Ann",
        "Bob",
        with_no_phone=["Bob"],
        game="smash",
        dice="table",
        choices={"edition": "melee"},
    )
    dropped = host.evaluate_handle(
        """(bytes) => {
            const carried = new DataTransfer();
            carried.items.add(new File([new Uint8Array(bytes)], "game.slp"));
            carried.items.add(new File(["Not a replay"], "notes.txt"));
            return carried;
        }""",
        list(replay(method=1)),
    )
    host.dispatch_event(".board", "drop", {"dataTransfer": dropped})
    expect(host.locator("#toast")).to_contain_text("1 waiting to be confirmed and 1 passed over")
    expect(ann.locator(".offered")).to_contain_text("Time ran out")
    press(ann, "Enter it")
    expect(host.locator(".match li > b")).to_have_text(["Dr. Mario", "Mario"])


def test_enter_goes_to_the_next_name_and_back_brings_the_whole_form(evening):
    page = evening.screen("/new/smash")
    page.get_by_label("Player 1").press_sequentially("Ann\n")
    expect(page.get_by_label("Player 2")).to_be_focused()
    page.get_by_label("Melee").check()
    page.get_by_text("More options").click()
    page.locator("[data-key=skip] summary").click()
    page.get_by_label("Pichu").check()
    press(page, "Invite phones")
    connected(page).go_back()
    expect(page.get_by_label("Pichu")).to_be_checked()
    expect(page.get_by_label("Player 1")).to_have_value("Ann")
