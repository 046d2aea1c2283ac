"""A battle map under a finger or a mouse."""

from playwright.sync_api import expect

ON_THE_SCREEN = """([x, y]) => {
  const map = document.querySelector(".map");
  const at = new DOMPoint(x * 80, y * 80).matrixTransform(map.getScreenCTM());
  return [at.x, at.y];
}"""


def spot(page, x, y):
    """Where a point of the map is on the screen. A whole number means its square's middle."""
    page.locator(".window").scroll_into_view_if_needed()
    return page.evaluate(ON_THE_SCREEN, [each + 0.5 * isinstance(each, int) for each in (x, y)])


def tap(page, x, y):
    finger = page.touchscreen.tap if page.viewport_size["width"] < 500 else page.mouse.click
    finger(*spot(page, x, y))


def drag(page, *points, lets_go=True):
    first, *rest = [spot(page, *point) for point in points]
    page.mouse.move(*first)
    page.mouse.down()
    for each in rest:
        page.mouse.move(*each, steps=2)
    if lets_go:
        page.mouse.up()


def token(page, name):
    return page.locator(f".token[data-piece='{name}']")


def is_on(page, name, x, y):
    expect(token(page, name)).to_have_attribute("data-at", f"{x * 80 + 40.0} {y * 80 + 40.0}")


def take_up(page, *tools):
    for tool in tools:
        page.locator("#map-tools").get_by_label(tool, exact=True).check()
