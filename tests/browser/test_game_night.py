"""A TV, phones and a host."""

import re
import subprocess

from playwright.sync_api import expect

from tests.browser.evening import PHONE, answer, connected, headline, press, reach, seq, spills
from tests.serving import WARPTABLE

MARKUP = '<img src=x onerror="throw 1">'
LONG = "Zoë 👩‍🚀 Wolfeschlegelsteinhausenberger"


def test_a_tv_and_two_phones_play_a_game_through_a_reload_and_a_restart(evening):
    host, ann, bob = evening.party("Ann", "Bob", dice="table", fields={"Lives": "1"})
    tv = connected(evening.screen(f"{host.url}/tv"))
    host.close()
    for taps in range(400):
        if taps == 4:
            ann.reload()
        if taps == 8:
            evening.server.kill()
            for page in (tv, ann, bob):
                expect(page.locator("#offline")).to_be_visible()
            evening.server.start()
        for page in (tv, ann, bob):
            reach(page, taps)
        if tv.locator(".finale .card").count():
            break
        asked, other = (ann, bob) if tv.locator(".who").text_content() == "Ann" else (bob, ann)
        expect(other.locator(".controls button")).to_have_count(0)
        # A death ends it soon after the restart. test_shared_screen.py goes all the way to Bowser.
        dying = asked.locator(".controls [name=answer][value*=died]")
        (dying if taps > 8 and dying.count() else asked.locator(".controls .go")).tap()

    for page in (tv, ann, bob):
        expect(headline(page)).to_contain_text("wins!")
        expect(page.locator(".finale .tally").first).to_be_attached()
        assert not spills(page)


def test_a_phone_has_the_board_one_tap_away_and_buzzes_on_its_turn(evening):
    _, ann, bob = evening.party("Ann", "Bob")
    bob.evaluate("() => { window.buzzes = 0; navigator.vibrate = () => buzzes++; }")
    expect(bob.locator("#pawn-0")).to_be_hidden()
    press(bob, "Board")
    expect(bob.locator("#pawn-0")).to_be_in_viewport()
    answer(ann, 5)
    expect(bob.get_by_text("Your turn!")).to_be_visible()
    assert bob.evaluate("buzzes") == 1


def test_a_watcher_can_take_a_seat_that_the_host_frees(evening):
    host, ann = evening.party("Ann", "Bob", with_no_phone=["Bob"])
    late = evening.phone(host)
    expect(late.get_by_text("You are watching")).to_be_visible()
    press(host, "Menu")
    press(host, "Free seat")
    expect(ann.get_by_text("You are watching")).to_be_visible()
    press(late, "Play as Ann")
    answer(late, 5)
    expect(headline(ann)).to_contain_text("Bob")


def test_a_seat_is_handed_over_with_no_secure_origin(evening):
    host = evening.host("Ann", "Bob")
    missing = "[isSecureContext, navigator.clipboard, navigator.wakeLock, crypto.randomUUID]"
    assert not any(host.evaluate(missing))
    press(host, "Menu")
    press(host, "Hand over")
    press(host, "Copy")
    expect(host.get_by_role("button", name="Copied")).to_be_visible()
    phone = evening.screen(host.get_by_label("Link to Ann’s seat").input_value(), PHONE)
    expect(phone.get_by_text("Your turn!")).to_be_visible()
    assert "#" not in phone.url


def test_a_host_who_lost_their_cookie_gets_back_in_and_renames_and_deletes(evening):
    old = evening.host("Ann", "Bob")
    command = [*WARPTABLE, "tables", "--data", evening.server.data]
    listed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    host = connected(evening.screen(re.search(r"http\S+", listed)[0]))
    press(host, "Menu")
    host.get_by_label("The table’s name").fill("Friday")
    press(host, "Rename")
    expect(old.locator(".title")).to_contain_text("Friday")
    host.on("dialog", lambda question: question.accept())
    press(host, "Delete table")
    expect(old.locator("#gone")).to_be_visible()
    expect(host.get_by_text("What shall we play?")).to_be_visible()


def test_everyone_follows_the_host_into_a_rematch_even_if_they_were_offline(evening):
    host, ann, bob = evening.party("Ann", "Bob", fields={"Lives": "1"})
    overlay = connected(evening.screen(f"{host.url}/overlay"))
    first = overlay.url
    answer(host, 5, 2, 1, "died")
    bob.context.set_offline(True)
    press(host, "Rematch")
    expect(headline(host)).to_contain_text("who starts")
    bob.context.set_offline(False)
    expect(ann.get_by_text("Your turn!")).to_be_visible()
    expect(bob.get_by_text("Waiting for Ann")).to_be_visible()
    expect(headline(overlay)).to_have_text("Ann: roll to see who starts")
    overlay.goto(first)
    expect(headline(overlay)).to_have_text("Ann: roll to see who starts")

    rematch = host.url
    host.goto(first.removesuffix("/overlay"))
    press(connected(host), "Undo")
    for page in (ann, overlay):
        expect(headline(page)).to_contain_text("Ann: play")
    host.goto(rematch)
    press(connected(host), "Bring everyone here")
    expect(headline(overlay)).to_have_text("Ann: roll to see who starts")
    host.on("dialog", lambda dialog: dialog.accept())
    for left in ("Ann: play", ""):
        press(connected(host), "Menu")
        press(host, "Delete table")
        for page in (host, ann, overlay) if left else ():
            expect(headline(page)).to_contain_text(left)
    expect(ann.locator("#gone")).to_be_visible()
    expect(overlay.locator(".caption")).to_be_hidden()
    press(host, "Bring back")
    expect(headline(overlay)).to_be_visible()
    expect(ann.locator("#gone")).to_be_hidden()


def test_the_overlay_is_transparent_and_has_the_standings(evening):
    overlay = evening.screen(f"{evening.host('Ann', 'Bob').url}/overlay")
    expect(overlay.locator(".standings li")).to_have_count(2)
    for layer in ("html", "body", "#screen"):
        expect(overlay.locator(layer)).to_have_css("background-color", "rgba(0, 0, 0, 0)")


def test_the_scrubber_stays_where_it_was_put_while_the_game_goes_on(evening):
    host, ann, bob = evening.party("Ann", "Bob")
    answer(ann, 5)
    answer(bob, 2)
    host.locator("#scrub").fill("1")
    expect(host.locator(".status")).to_contain_text("step 1 of 2")
    answer(ann, 3)
    expect(host.locator(".status")).to_contain_text("step 1 of 3")
    press(host, "Back to now")
    expect(headline(host)).to_have_text("Ann: play Yoshi's Island 2")
    assert seq(host) == 3


def test_names_stay_text_and_fit(evening):
    host, first, second = evening.party(MARKUP, LONG)
    for page, name in ((first, MARKUP), (second, LONG)):
        expect(host.locator(".who")).to_have_text(name)
        expect(page.locator(".controls button").last).to_be_in_viewport(ratio=1)
        assert not any(map(spills, (host, first, second)))
        answer(page, 3)
    assert host.locator("img[src=x]").count() == 0
