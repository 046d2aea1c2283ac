"""People arrive late, step out and come back, on a TV and phones."""

import pytest
from playwright.sync_api import expect

import warptable
from tests.browser.evening import answer, connected, headline, press, rested, spills
from warptable.kit.files import read_json

THREE = ("Ann", "Bob", "Cy")
SET_UP = {
    "world": ({}, (6, 1, 1)),
    "smash": ({"choices": {"stages": "in-order"}}, ()),
    "kong": ({"fields": {"Cards dealt": "0"}}, (6, 1, 1)),
    "rpg": ({}, ()),
}


def under_way(evening, game, with_no_phone):
    options, rolls = SET_UP[game]
    host, *phones = evening.party(*THREE, game=game, with_no_phone=with_no_phone, **options)
    answer(host, *rolls)
    return host, connected(evening.screen(f"{host.url}/tv")), phones


def ask_to_join(evening, tv, name):
    expect(tv.locator(".invite .qr")).to_be_in_viewport(ratio=1)
    late = evening.phone(tv)
    late.get_by_label("Your name").fill(name)
    press(late, "Ask to join")
    expect(late.get_by_text("Waiting for the host")).to_be_visible()
    return late


def newest_in_the_log(page):
    return page.locator(".log > li").first


@pytest.mark.parametrize("game", SET_UP)
def test_a_game_survives_a_join_a_leave_a_return_an_undo_of_each_and_a_restart(evening, game):
    host, tv, (bob,) = under_way(evening, game, with_no_phone=["Ann", "Cy"])
    di = ask_to_join(evening, tv, "Di")
    expect(tv.get_by_text("Di wants to join")).to_be_visible()
    press(host, "Let Di in")
    expect(newest_in_the_log(tv)).to_contain_text("Di joins")
    expect(di.get_by_text("Waiting for the host")).to_be_hidden()

    press(bob, "Menu")
    press(bob, "Leave for now")
    expect(newest_in_the_log(tv)).to_contain_text("Bob leaves")
    evening.server.kill()
    expect(bob.locator("#offline")).to_be_visible()
    evening.server.start()
    for page in (host, bob):
        expect(page.locator("#offline")).to_be_hidden()
    press(bob, "I’m back")
    expect(newest_in_the_log(tv)).to_contain_text("Bob is back")
    assert not any(map(spills, (host, tv, bob, di)))

    record = read_json(
        host.evaluate("fetch(location.pathname + '/record').then(r => r.text())").encode()
    )
    players = warptable.replay(record).summary()["players"]
    assert [(each["name"], each["present"]) for each in players] == [
        (n, True) for n in (*THREE, "Di")
    ]

    for undone in ("Bob's joining", "Bob's leaving", "Di's joining"):
        for page in (tv, host):
            rested(page)
        press(host, "Undo")
        for page in (tv, host):
            expect(newest_in_the_log(page)).to_contain_text(f"took back {undone}")
    expect(di.get_by_text("You are watching")).to_be_visible()
    expect(bob.get_by_role("button", name="I’m back")).to_be_hidden()


def test_the_host_adds_someone_calls_time_and_the_rematch_is_for_those_present(evening):
    host, tv, (ann, cy) = under_way(evening, "world", with_no_phone=["Bob"])
    host.on("dialog", lambda question: question.accept())
    press(host, "Menu")
    host.get_by_label("A player on this screen").fill("Gran")
    press(host, "Add")
    press(host, "Cy leaves")
    expect(tv.locator(".standings .away")).to_contain_text("Cy")
    press(host, "Call time")
    expect(tv.get_by_role("status").get_by_text("Last round!")).to_be_visible()
    answer(host, 1, "cleared", 1, "died", 3, "cleared")
    expect(headline(tv)).to_have_text("Gran wins!")
    expect(tv.locator(".finale h2")).to_contain_text("when time ran out")
    host.get_by_text("How it went").click()
    expect(host.locator(".swings svg")).to_be_visible()

    press(host, "Rematch")
    expect(tv.locator(".standings b")).to_have_text(["Ann", "Bob", "Gran"])
    expect(ann.get_by_text("Your turn!")).to_be_visible()
    expect(cy.get_by_role("button", name="Ask to join")).to_be_visible()


def test_the_tv_shows_the_code_and_everyone_however_many_have_joined(evening):
    host = evening.host(*"ABCDEFGH")
    tv = evening.screen(f"{host.url}/tv", {"width": 1280, "height": 720})
    for part in (".invite .qr", ".standings li"):
        expect(tv.locator(part).last).to_be_in_viewport(ratio=1)


def test_a_bot_minds_a_seat_and_the_chances_follow_who_is_present(evening):
    host, tv, (ann,) = under_way(evening, "kong", with_no_phone=["Bob", "Cy"])
    press(ann, "Menu")
    press(ann, "Let a bot play for me")
    expect(headline(tv)).to_contain_text("Bob")
    press(ann, "I’m back")
    expect(ann.get_by_text("Waiting for Bob")).to_be_visible()

    press(host, "Menu")
    press(host, "Show each player’s chance")
    press(host, "+ Greedy bot")
    press(host, "Cy leaves")
    expect(tv.locator(".chances .unseen")).to_have_text(["Ann", "Bob", "Greedy Bot"])
