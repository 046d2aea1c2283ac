"""The ways in which products like this one are known to fail."""

from playwright.sync_api import expect

from tests.browser.evening import answer, headline, press, reach, rested, seq


def is_above(upper, lower):
    box = upper.bounding_box()
    return box["y"] + box["height"] <= lower.bounding_box()["y"]


def test_a_phone_that_loses_wifi_says_so_and_comes_back_to_the_present(evening):
    host, ann = evening.party("Ann", "Bob", with_no_phone=["Bob"])
    ann.context.set_offline(True)
    expect(ann.locator("#offline")).to_be_visible()
    expect(ann.locator(".controls button").first).to_be_disabled()
    assert is_above(ann.locator("#offline"), ann.locator(".status"))
    answer(host, 5, 2)
    ann.context.set_offline(False)
    expect(headline(ann)).to_have_text("Ann: roll the die")
    expect(ann.locator("#offline")).to_be_hidden()
    answer(ann, 3)


def test_a_socket_that_goes_silent_is_noticed_and_replaced(evening):
    _, ann = evening.party("Ann", "Bob", with_no_phone=["Bob"])
    with evening.server.frozen():
        expect(ann.locator("#offline")).to_be_visible()
    expect(ann.locator("#offline")).to_be_hidden()
    answer(ann, 5)


def test_a_double_tap_does_not_answer_the_next_prompt_too(evening):
    host = evening.host("Ann", "Bob", dice="table")
    host.clock.install()
    host.clock.pause_at("2100-01-01")
    reach(host, 0)
    host.clock.run_for(1000)
    expect(host.locator("#offline")).to_be_hidden()
    box = host.locator(".controls button").bounding_box()
    sent = []
    host.on("request", lambda request: sent.append(request.method))
    for _ in range(2):
        host.mouse.click(box["x"] + 20, box["y"] + 20)
        reach(host, 1)
    host.clock.run_for(1000)
    rested(host)
    assert (sent.count("POST"), seq(host)) == (1, 1)


def test_of_two_people_answering_at_once_one_counts_and_the_other_is_told(evening):
    host, ann = evening.party("Ann", "Bob", with_no_phone=["Bob"])
    held = []
    ann.route("**/do/answer", lambda route: held.append(route))
    with ann.expect_request("**/do/answer"):
        ann.locator(".controls button").first.tap()
    answer(host, 6)
    reach(ann, 1)
    held[0].continue_()
    expect(ann.locator("#toast")).to_contain_text("already answered")
    assert is_above(ann.locator("#toast"), ann.locator(".status"))
    expect(ann.locator(".log")).not_to_contain_text("rolls 1")


def test_a_lost_reply_says_to_try_again_only_if_the_answer_was_not_saved(evening):
    host = evening.host("Ann", "Bob")
    toast, die = host.locator("#toast"), host.locator(".controls button").first
    host.route("**/do/answer", lambda route: route.abort())
    die.click()
    expect(toast).to_have_text("That has not been saved. Try again.")

    host.unroute("**/do/answer")
    host.evaluate(
        "() => { const send = fetch; fetch = (...all) => send(...all).then(() => { throw 0 }); }"
    )
    rested(host)
    die.click()
    reach(host, 1)
    expect(toast).to_contain_text("the table has moved on")


def test_looking_back_keeps_a_half_entered_answer(evening):
    host = evening.host("Ann", "Bob", "Cy", game="smash")
    host.locator(".controls [name=answer]").first.click()
    host.locator(".finishers [data-name=Cy]").click()
    press(host, "Step back")
    press(host, "Back to now")
    expect(host.locator(".finishers [data-name=Cy]")).to_contain_text("1st")
    host.locator(".finishers [data-name=Bob]").click()
    press(host, "Confirm")
    expect(host.locator(".log")).to_contain_text("Bob is 2nd")


def test_someone_joining_leaves_a_half_typed_name_alone(evening):
    host = evening.host(start="Invite phones")
    slow = evening.phone(host)
    slow.get_by_label("Teal").check()
    slow.get_by_label("Your name").press_sequentially("Bb")
    slow.keyboard.press("ArrowLeft")
    evening.phone(host, "Ann")
    expect(slow.locator(".roster")).to_contain_text("Ann")
    slow.keyboard.type("o")
    expect(slow.get_by_label("Your name")).to_have_value("Bob")
    expect(slow.get_by_label("Teal")).to_be_checked()
    expect(slow.get_by_label("Red")).to_be_disabled()


def test_someone_elses_move_leaves_typing_focus_and_scroll_alone(evening):
    host, ann, bob = evening.party("Ann", "Bob")
    press(host, "Menu")
    host.get_by_label("The table’s name").press_sequentially("Fri")
    press(bob, "Board")
    board = bob.locator(".board")
    board.tap()
    board.evaluate("board => board.scrollTo(500, 40)")
    answer(ann, 5)
    for page in (host, bob):
        reach(page, 1)
    host.keyboard.type("day")
    expect(host.get_by_label("The table’s name")).to_have_value("Friday")
    assert board.evaluate("board => [board.scrollLeft, board.scrollTop]") == [500, 40]


def test_on_a_slow_network_a_button_works_before_its_script_has_come(evening):
    page, held = evening.screen("/rules/kong"), []
    page.route("**/forms.js", lambda route: held.append(route))
    page.goto("/", wait_until="commit")
    press(page, "Be the game master")
    page.wait_for_url("**/t/*", wait_until="commit")
    expect(page.locator(".campaign")).to_be_attached()
    assert held
