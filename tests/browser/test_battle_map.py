"""A map, under a game master's mouse and a player's fingers."""

from playwright.sync_api import expect

from tests.browser.evening import connected, headline, press
from tests.browser.mapping import drag, is_on, spot, take_up, tap, token
from tests.browser.test_campaign import desk, sit_down
from tests.games.rpg.maps.dungeon import as_a_file, two_rooms


def width_in_view(page):
    return float(page.locator(".map").get_attribute("viewBox").split()[2])


def pinch(page, x, y):
    touches = page.context.new_cdp_session(page)
    for kind, apart in (("touchStart", 20), ("touchMove", 60), ("touchEnd", None)):
        fingers = (
            [{"x": x + side * apart, "y": y, "id": side + 1} for side in (-1, 1)] if apart else []
        )
        touches.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})


def losing_a_tile(page):
    """Fails the next request for a tile, and waits for the page to fetch it after all."""
    lost = []

    def lose(route):
        lost.append(route.request.url)
        route.abort()

    page.route("**/picture/tile-*", lose, times=1)
    return page.expect_request_finished(lambda request: request.url in lost)


def test_a_dropped_map_an_ambush_behind_a_door_and_every_way_to_move(evening):
    gm, kip = sit_down(evening, "Kip")
    file = {"name": "crypt.dd2vtt", "mimeType": "", "buffer": as_a_file(two_rooms())}
    gm.locator("[name=map]").set_input_files(file)
    expect(gm.get_by_label("Party", exact=True)).to_be_checked()
    tap(gm, 4, 2)
    expect(gm.get_by_label("Move", exact=True)).to_be_checked()
    take_up(gm, "Creature")
    gm.get_by_label("Which creature").select_option("goomba")
    tap(gm, 8, 2)
    expect(token(gm, "Goomba (hidden)")).to_be_visible()
    take_up(gm, "Players’ view")
    expect(token(gm, "Goomba (hidden)")).to_be_hidden()

    with losing_a_tile(kip):
        tap(kip, 6.0, 2.95)  # The end of the door, and not its knob.
    is_on(kip, "Goomba", 8, 2)
    drag(kip, (5, 2), (6, 2), lets_go=False)
    expect(kip.locator(".plan")).to_contain_text("G3: 2 feet")
    kip.mouse.up()
    is_on(gm, "Kip", 6, 2)
    kip.locator(".map").focus()
    kip.keyboard.press("ArrowUp")
    expect(kip.locator(".plan")).to_contain_text("G2: 2 feet")
    kip.keyboard.press("Enter")
    is_on(gm, "Kip", 6, 1)

    before = width_in_view(kip)
    pinch(kip, *spot(kip, 6, 1))
    assert width_in_view(kip) < before / 2
    expect(headline(kip)).to_have_text("The party: what do you do?")


def test_each_stroke_of_the_editor_is_one_undo_and_a_drag_alone_builds_nothing(evening):
    gm = evening.host(game="rpg")
    desk(gm, "Scene").get_by_text("The map", exact=True).click()
    press(gm, "Draw a map")
    walls = connected(gm).locator(".walls .outline")
    expect(walls).to_have_attribute("d", "")
    drag(gm, (4, 4), (6, 4))
    take_up(gm, "Wall")
    drag(gm, (1, 1), (3, 1))
    expect(walls).to_have_attribute("d", "M80 80H320v80H80Z")
    take_up(gm, "Thin wall", "Rectangle")
    drag(gm, (5.0, 3.0), (8.0, 6.0))
    take_up(gm, "Door")
    tap(gm, 6.5, 3.1)
    expect(gm.locator(".doorway")).to_have_count(1)
    expect(gm.locator(".thin-walls")).to_have_attribute(
        "d", "M400 240 480 240M560 240 640 240 640 480 400 480 400 240"
    )
    press(gm, "Undo")
    expect(gm.locator(".doorway")).to_have_count(0)
    expect(gm.locator(".thin-walls")).not_to_have_attribute("d", "")
