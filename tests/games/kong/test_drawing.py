"""No mark on a board hides another, whatever its shape."""

from itertools import combinations, product
from xml.etree import ElementTree

import pytest

from tests.games.kong.climbing import Climb
from warptable.games.kong.screens.diagram import diagram
from warptable.kit.registry import presenter_for, set_up
from warptable.web.templating import render


def drawn(girders):
    presenter = presenter_for(set_up("kong", ["Ann", "Bob"], {"board": {"girders": girders}}))
    return presenter.layout, ElementTree.fromstring(render("kong/board.html", presenter=presenter))


def boxes(layout, svg):
    """Each part's left, top, right and bottom. Those of the art are measured from art.html."""

    def around(x, y, left, up, right, down):
        return x - left, y - up, x + right, y + down

    for number, ledge in enumerate(svg.findall(".//path[@class='ledge']")):
        left, y, right = map(float, ledge.get("d")[1:].replace("H", " ").split())
        yield f"ledge {number}", (left - 11, y - 11, right + 11, y + 11)
    for beam in layout.beams:
        (left, one), (right, other) = beam.left, beam.right
        yield f"girder {beam.level}", (left, min(one, other), right, max(one, other) + 23)
        y = (other if layout.faces == 1 else one) + 11
        half = 11 * len(str(beam.level))
        yield f"number {beam.level}", around(layout.girder_numbers, y, half, 15, half, 15)
    yield "kong", around(*layout.kong, 73, 145, 73, 0)
    yield "stranded", around(*layout.stranded, 40, 100, 40, 0)
    x, y = layout.at["start"]
    yield "start", around(x, y, 120, 30, 120, 8)
    for column, x in layout.column_numbers.items():
        yield f"column {column}", around(x, layout.height - 12, 22, 28, 22, 0)


def overlap(one, other):
    return all(one[n] < other[n + 2] and other[n] < one[n + 2] for n in (0, 1))


@pytest.mark.parametrize(("levels", "width"), list(product([1, 2, 3, 9, 10], [13, 24])))
@pytest.mark.parametrize("narrow", [None, 0, -1])
def test_kong_the_ledges_and_the_numbers_are_clear_of_each_other_and_in_view(levels, width, narrow):
    girders = [{"spaces": width, "ladders": [7]} for _ in range(levels)]
    girders[-1]["ladders"] = [1, 7, width]
    if narrow is not None and levels > 1:
        girders[narrow] = {"first_column": 4, "spaces": 10, "ladders": [7, 13] if narrow else [7]}
    layout, svg = drawn(girders)
    parts = dict(boxes(layout, svg))
    assert not [pair for pair in combinations(parts, 2) if overlap(*map(parts.get, pair))]
    for left, top, right, bottom in parts.values():
        assert 0 <= left < right <= layout.width
        assert 0 <= top < bottom <= layout.height


def test_a_black_dot_is_drawn_over_a_larger_red_one():
    layout, svg = drawn([{"spaces": 13, "ladders": [7], "black_dots": [3], "red_dots": [3]}])
    dots = [each for each in svg.iter("circle") if "dot" in each.get("class", "")]
    red, black = (dot for dot in dots if dot.get("cx") == str(layout.at["1.3"][0]))
    assert (red.get("class"), black.get("class")) == ("dot draws", "dot black")
    assert float(red.get("r")) >= float(black.get("r")) + 8


def test_a_terminal_shows_all_that_shares_a_space_and_keeps_its_columns():
    at = Climb("1  ABCO . . . . . . . . . O .").position
    *_, girder, numbers, _key = diagram(at.game.board, at.state, "ABC")
    assert girder.split()[1] == "ABCO+"
    assert girder.rindex("O+") == numbers.index("11")


def test_the_rules_page_has_a_diagram_before_the_first_rule(client):
    page = client.get("/rules/kong").text
    assert page.index("<h1") < page.index('<figure class="rules-diagram">') < page.index("rule-1")
    assert "rules-diagram" not in client.get("/rules/world").text
