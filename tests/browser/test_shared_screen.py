"""The World Race on one screen."""

import json
from itertools import combinations

from playwright.sync_api import expect

from tests.browser.evening import answer, connected, headline, press, reach, seq


def test_a_race_starts_in_two_clicks_and_is_won_through_a_restart(evening):
    page = evening.screen()
    page.get_by_role("link", name="Play The World Race").click()
    press(page, "Start on this screen")
    for clicks in range(400):
        if clicks == 6:
            before = headline(page).text_content()
            evening.server.kill()
            evening.server.start()
            page.goto("/")
            page.get_by_role("link", name="Resume").click()
            expect(headline(page)).to_have_text(before)
        number = seq(connected(page))
        if page.locator(".finale .card").count():
            break
        page.locator(".controls .go").click()
        reach(page, number + 1)

    expect(headline(page)).to_contain_text("wins!")
    expect(page.locator(".finale")).to_contain_text("beat Bowser")
    press(page, "Rematch")
    expect(headline(page)).to_have_text("Mario: roll to see who starts")


def test_real_dice_one_ups_and_undo(evening):
    page = evening.host("Ann", "Bob")
    answer(page, 5, 2, 6, "cleared", 1, "died", 1, "tails")
    expect(headline(page)).to_have_text("Ann: play Donut Plains 1 and reach the SECRET exit")
    press(page, "One more 1-UP")
    press(page, "One more 1-UP")
    answer(page, "died")
    expect(page.locator(".standings li.red")).to_contain_text("♥ 6")
    press(page, "Undo")
    expect(page.locator(".standings li.red")).to_contain_text("♥ 5")
    expect(page.locator(".log li").first).to_contain_text("The host took back")


def test_a_pawn_hops_unless_motion_is_reduced(evening):
    for motion, hops in (("no-preference", ["pawn-0"]), ("reduce", [])):
        page = evening.host("Ann", "Bob", reduced_motion=motion)
        answer(page, 5, 2)
        page.evaluate("""() => {
            const animate = Element.prototype.animate;
            window.moved = [];
            Element.prototype.animate = function (...how) {
                if (this.matches(".pawn")) moved.push(this.id);
                return animate.apply(this, how);
            };
        }""")
        answer(page, 6)
        assert page.evaluate("moved") == hops


def test_no_label_overlaps_another_label_or_tile(evening):
    boxes = evening.host().eval_on_selector_all(
        ".overworld .label, .overworld .tile > use",
        """parts => parts.map(part => ({
            ...part.getBoundingClientRect().toJSON(),
            label: part.textContent,
            owner: part.closest(".tile")?.id ?? part.textContent,
        }))""",
    )
    assert sum(bool(box["label"]) for box in boxes) > 60
    assert [
        (a["owner"], b["owner"])
        for a, b in combinations(boxes, 2)
        if a["owner"] != b["owner"]
        and min(a["right"], b["right"]) > max(a["left"], b["left"])
        and min(a["bottom"], b["bottom"]) > max(a["top"], b["top"])
    ] == []


def test_a_table_is_exported_and_imported(evening, tmp_path):
    page = evening.host("Ann", "Bob")
    answer(page, 5, 2, 3)
    press(page, "Menu")
    with page.expect_download() as download:
        page.get_by_role("link", name="Export record").click()
    download.value.save_as(tmp_path / "race.json")
    assert json.loads((tmp_path / "race.json").read_text())["answers"] == [5, 2, 3]

    other = evening.screen()
    other.get_by_text("Import a record").click()
    other.locator("[type=file]").set_input_files(tmp_path / "race.json")
    press(other, "Import")
    expect(headline(other)).to_have_text("Ann: play Yoshi's Island 2")


def test_a_bundle_is_exported_and_imported_after_a_wrong_file(evening, tmp_path):
    page = evening.host("Ann", "Bob")
    answer(page, 5, 2, 3)
    press(page, "Menu")
    with page.expect_download() as download:
        page.get_by_role("link", name="Export bundle").click()
    (tmp_path / "rules.pdf").write_bytes(b"%PDF-1.7")

    other = evening.screen()
    other.get_by_text("Import a record or a bundle").click()
    other.locator("[type=file]").set_input_files(tmp_path / "rules.pdf")
    with evening.server.frozen():
        other.get_by_role("button", name="Import").click()
        expect(other.get_by_role("progressbar")).to_be_visible()
    expect(other.locator("#import .problem")).to_contain_text("It is a PDF, not a record")
    other.locator("[type=file]").set_input_files(download.value.path())
    press(other, "Import")
    expect(headline(other)).to_have_text("Ann: play Yoshi's Island 2")


def test_a_refused_set_up_says_why_and_keeps_what_was_typed(evening):
    page = evening.screen("/new/world")
    page.get_by_text("More options").click()
    redraws = []
    page.route("**/new/world/form", lambda route: redraws.append(route))
    for label, typed in {"Player 1": "Ann", "Player 2": "ann", "House rules": "No capes"}.items():
        page.get_by_label(label).fill(typed)
    press(page, "Start on this screen")
    expect(page.locator(".problem")).to_contain_text("Two players are called")
    for overtaken in redraws:
        overtaken.continue_()
    expect(page.get_by_text("Changed: House rules")).to_be_visible()
    expect(page.locator(".problem")).to_contain_text("Two players are called")
    expect(page.get_by_label("House rules")).to_have_value("No capes")


def test_the_keyboard_plays_undoes_looks_back_and_mutes(evening):
    page = evening.host("Ann", "Bob")
    for number, key in enumerate("523zyc", start=1):
        page.keyboard.press(key)
        reach(page, number)
    expect(headline(page)).to_have_text("Bob: roll the die")
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".status")).to_contain_text("Looking back: step 3 of 4")
    page.keyboard.press("Escape")
    expect(headline(page)).to_have_text("Bob: roll the die")
    page.keyboard.press("m")
    page.reload()
    expect(page.locator("#mute")).to_have_attribute("aria-pressed", "true")


def test_sounds_play_until_they_are_muted(evening):
    page = evening.host("Ann", "Bob")
    page.evaluate("() => { window.notes = 0; OscillatorNode.prototype.start = () => notes++; }")
    page.evaluate("() => { OscillatorNode.prototype.stop = () => {}; }")
    answer(page, 5, 2, 3)
    heard = page.evaluate("notes")
    press(page, "Mute")
    answer(page, "cleared")
    assert page.evaluate("notes") == heard > 0
