"""An author adds a choice, and the table runs the adventure for a host and a phone."""

import tomli_w
from playwright.sync_api import expect

from tests.browser.evening import connected, headline, press, rested, spills
from tests.browser.no_gm import choose, play_on
from tests.browser.test_adventures import follow
from tests.games.rpg.no_gm.stories import FIGHT, LEAVE, story

MAP = {"rows": "......\n......", "entrance": [0, 0]}
TALE = story(FIGHT, LEAVE, cast=[{"creature": "goomba", "x": 5, "y": 1, "hp": [1]}], map=MAP)


def add_a_check(gm):
    follow(gm, "Graph and check")
    expect(gm.locator(".panel")).to_contain_text("Every scene can be reached")
    follow(gm.locator(".story-graph"), "Hall")
    panel = follow(gm, "Add a choice")
    panel.get_by_label("What the party can do").fill("Listen")
    panel.get_by_label("It takes").select_option("check")
    panel.get_by_label("Is of the race").select_option("chomp")
    panel.get_by_label("Difficulty").fill("1")
    panel.get_by_label("Tell them").first.fill("Something is chewing.")
    press(panel, "Save the choice")
    expect(panel.get_by_role("link", name="Edit Listen")).to_be_visible()
    follow(panel, "Close")


def test_a_vote_a_timed_hit_and_a_fight_lead_to_an_ending(evening):
    host, bob = evening.party(
        "Ann", "Bob", with_no_phone=["Ann"], game="rpg", dice="table", choices={"gm": "table"}
    )
    tv = connected(evening.screen(f"{host.url}/tv"))
    host.get_by_text("Play another adventure").click()
    file = {"name": "tale.toml", "mimeType": "text/plain", "buffer": tomli_w.dumps(TALE).encode()}
    host.locator("[name=story][type=file]").set_input_files(file)
    expect(tv.locator(".set")).to_contain_text("Hall")
    choose(host, "Kip")
    choose(bob, "Mr Clank")

    host.on("dialog", lambda dialog: dialog.accept())
    press(host, "Take over as GM")
    add_a_check(host)
    rested(host)
    press(host, "Let the table be the GM")
    choose(bob, "Listen")
    expect(tv.locator(".decision")).to_contain_text("Bob votes for this")
    choose(host, "Listen")

    expect(headline(tv)).to_contain_text("Mr Clank: go for a Timed Hit")
    expect(headline(bob)).to_contain_text("go for a Timed Hit")
    bob.emulate_media(reduced_motion="no-preference")
    bob.evaluate("""document.querySelector(".timing-bar i").getAnimations().forEach((sweep) => {
        sweep.pause();
        sweep.currentTime = sweep.effect.getTiming().duration / 2;
    })""")
    press(bob, "Now!")
    expect(tv.locator(".log")).to_contain_text("+2")
    bob.emulate_media(reduced_motion="reduce")
    expect(tv.locator(".set")).to_contain_text("Something is chewing.")

    play_on([host, bob], pick=lambda words: words[0])
    expect(tv.locator(".the-end")).to_be_visible()
    assert not spills(bob)
