"""Shadow casting, against a ray that is tried on every wall in whole numbers."""

from itertools import pairwise, product
from random import Random

import pytest

from warptable.games.rpg.rules.maps.areas import Area
from warptable.games.rpg.rules.maps.grid import Grid
from warptable.games.rpg.rules.maps.lines import UNIT, centre, points_of

SIDE = 8
SQUARES = list(product(range(SIDE), repeat=2))


def turn(a, b, c):
    cross = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
    return (cross > 0) - (cross < 0)


def is_clear(walls, one, other):
    """A wall that crosses the ray stops it, and so do two that touch it from opposite sides."""
    a, b, touched_from = centre(one), centre(other), set()
    for p, q in walls:
        if turn(p, q, a) * turn(p, q, b) < 0 and turn(a, b, p) * turn(a, b, q) <= 0:
            touched_from |= {turn(a, b, p), turn(a, b, q)}
    return not {-1, 1} <= touched_from


def random_map(random):
    step = random.choice([UNIT, UNIT // 2, UNIT // 4, 1])
    lines = tuple(
        tuple(random.randrange(0, SIDE * UNIT + 1, step) for _ in range(random.choice([4, 6])))
        for _ in range(3)
    )
    return Grid(width=SIDE, height=SIDE, lines=lines, walls=tuple(random.sample(SQUARES, 6)))


@pytest.mark.parametrize("seed", range(12))
def test_shadows_agree_with_rays(seed):
    grid = random_map(Random(seed))
    outlines = [
        [number * UNIT for number in (x, y, x + 1, y, x + 1, y + 1, x, y + 1, x, y)]
        for x, y in grid.walls
    ]
    walls = [wall for line in (*grid.lines, *outlines) for wall in pairwise(points_of(line))]
    floor = [square for square in SQUARES if square not in grid.sight.solid]
    for eye in floor[::3]:
        by_rays = {square for square in floor if is_clear(walls, eye, square)}
        assert set(Area.of_bits(grid.sight.seen_from(eye))) - grid.sight.solid == by_rays
        assert {square for square in floor if grid.sight.is_clear(eye, square)} == by_rays


@pytest.mark.parametrize("seed", range(3))
def test_an_area_is_a_set_of_squares(seed):
    random, edges = Random(seed), [0, 1, 2, 198, 199]
    one, other = (set(random.sample(list(product(edges, edges)), 14)) for _ in range(2))
    a, b = Area.of(one), Area.of(other)
    assert [set(a | b), set(a & b), set(a - b)] == [one | other, one & other, one - other]
    assert {square for square in product([-1, *edges, 200], repeat=2) if square in a} == one
