"""Four phones and a TV, through a cup of three different games and a restart."""

import json
from random import Random

import httpx
from playwright.sync_api import expect

from tests.browser.evening import PHONE, connected, headline, press, rested
from tests.browser.test_accessibility import faults

NAMES = ["Ann", "Bob", "Cy", "Di"]


def start(host, title, everyone):
    """Two taps: the game, and who is here. Gives the table's code."""
    host.get_by_role("link", name=title).click()
    press(host, "Start the game")
    code = connected(host).locator("#screen").get_attribute("data-code")
    for page in everyone:
        expect(page.locator("#screen[data-seq]")).to_have_attribute("data-code", code)
    return code


def finish(evening, code, phones, host, choose):
    """Each answer is sent as the form of the phone that is asked, with that phone's cookie."""
    cookies = {name: page.context.cookies()[0]["value"] for name, page in phones.items()}
    cookies["host"] = host.context.cookies()[0]["value"]
    with httpx.Client(base_url=evening.server.url, trust_env=False, verify=False) as client:

        def send(who, action, **form):
            headers = {"Origin": evening.url, "Cookie": f"warptable={cookies[who]}"}
            return client.post(f"/t/{code}/do/{action}", data=form, headers=headers)

        is_time_called = False
        while not (summary := client.get(f"/api/tables/{code}").json())["finished"]:
            prompt = summary["prompt"]
            if not is_time_called and prompt["topic"] in ("result", "level", "route"):
                is_time_called = send("host", "call-time").raise_for_status()
            given = {"roll": ""} if prompt["kind"] == "chance" else choose(prompt)
            who = prompt["player"] or "Ann"
            send(who, "answer", seq=summary["seq"], **given).raise_for_status()
    expect(headline(host)).to_contain_text("win")
    ranked = host.locator(".finale .ranking li")
    expect(ranked).to_have_count(4)
    places = (int(each.strip("=")[0]) for each in ranked.locator("i").all_text_contents())
    return dict(zip(ranked.locator("b").all_text_contents(), places, strict=True))


def test_nobody_types_a_code_twice_and_a_restart_loses_nothing(evening):
    host = evening.screen()
    host.get_by_text("Start a club").click()
    host.get_by_label("The club’s name").fill("Friday Night Club")
    press(host, "Start the club")
    address = host.locator(".qr title").text_content()
    tv = evening.screen()
    tv.get_by_label("Join code").fill(address[-6:].lower())
    press(tv, "Join")
    tv.get_by_role("link", name="Show on this TV").click()

    phones = {name: evening.screen(address, PHONE) for name in NAMES}
    found = {"joining": faults(phones["Ann"])}
    for name, phone in phones.items():
        phone.get_by_label("Your name").fill(name)
        press(phone, "Ask to join")
        rested(host)
        press(host, f"Let {name} in")
        expect(phone.get_by_text(f"You’re in, {name}!")).to_be_visible()
    host.get_by_text("Play for a cup").click()
    host.get_by_label("The cup’s name").fill("the Star Cup")
    press(host, "Start the cup")
    expect(tv.get_by_text("0 of 3 games played")).to_be_visible()

    random, results = Random(1), []

    def choose(prompt):
        if prompt["topic"] == "result":
            return {"answer": json.dumps(["Cy", "Ann", "Di", "Bob"])}
        return {"answer": json.dumps(random.choice(prompt["options"]))}

    for title in ("The Character Race", "The World Race", "The Girder Climb"):
        code = start(host, title, [tv, *phones.values()])
        results.append(finish(evening, code, phones, host, choose))
        press(host, "Next game")
        expect(tv.locator(".latest .result")).to_have_count(len(results))
    assert results[0] == {"Cy": 1, "Ann": 2, "Di": 3, "Bob": 4}

    evening.server.kill()
    evening.server.start()
    points = {name: sum((10, 7, 5, 4)[each[name] - 1] for each in results) for name in NAMES}
    tv.reload()
    expect(tv.locator(".board h2")).to_contain_text("the Star Cup!")
    expect(tv.locator(".ranking .first .score").first).to_have_text(
        f"{max(points.values())} points"
    )
    for name in NAMES:
        row = tv.locator(".ranking li", has=tv.get_by_text(name, exact=True))
        expect(row).to_contain_text(f"{points[name]} points")
    found["tv"] = faults(tv)

    ann = phones["Ann"]
    ann.goto(address)
    expect(ann.get_by_text("You’re in, Ann!")).to_be_visible()
    ann.get_by_role("link", name="Ladders").click()
    ladder = ann.get_by_role("region", name="The Character Race").locator(".ladder b")
    expect(ladder).to_have_text(["Cy", "Ann", "Di", "Bob"])
    found["ladders"] = faults(ann)
    ann.get_by_role("link", name="History").click()
    winners = [[name for name in NAMES if each[name] == 1] for each in reversed(results)]
    expect(ann.locator(".result .won span")).to_have_text([n for each in winners for n in each])
    ann.get_by_role("link", name="Look back at The Character Race").click()
    press(connected(ann), "Board")
    press(ann, "Step back")
    expect(ann.get_by_role("button", name="Back to now")).to_be_visible()
    host.goto(f"{address}/members/1")
    found["a member"] = faults(host)
    assert {name: each for name, each in found.items() if each} == {}
