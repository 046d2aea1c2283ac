"""Boards that are laid out with no help."""

from itertools import chain, combinations, pairwise
from math import dist

import pytest

from tests.games.world.racing import OVERWORLD
from warptable.games.world.rules.maps import read_map
from warptable.games.world.rules.overworld import overworld_of
from warptable.games.world.screens.drawing.crossings import crossings_among
from warptable.games.world.screens.drawing.crowds import MARK_WIDTH, crowd_on
from warptable.games.world.screens.drawing.layout import layout_of
from warptable.games.world.screens.drawing.space import Box
from warptable.games.world.screens.drawing.terrain import is_inside
from warptable.games.world.screens.editor.draft import Draft
from warptable.kit.registry import find_plugin, presenter_for, with_stand_ins

NAMES = (
    "Hill",
    "The Very Long and Winding Road to Nowhere",
    "クッパのさいごのおしろへようこそ",
    "Iggy's Castle",
)


def drawn(*levels):
    return layout_of(overworld_of(read_map({"name": "Ours", "levels": levels})))


def a_list(length):
    return drawn(*(f"{NAMES[n % len(NAMES)]} {n}" for n in range(length)))


def the_built_in_map_afresh():
    draft = Draft(OVERWORLD)
    draft.tidy_up()
    return layout_of(overworld_of(draft.finished()))


@pytest.fixture(params=[1, 2, 7, 19, 60, None])
def layout(request):
    return a_list(request.param) if request.param else the_built_in_map_afresh()


def test_every_tile_is_on_land_and_clear_of_the_others(layout):
    places = [spot.at for spot in layout.spots.values()]
    assert all(any(is_inside(at, land.outline) for land in layout.lands) for at in places)
    assert min(dist(*pair) for pair in combinations(places, 2)) > 100


def test_names_are_on_the_board_and_cover_no_tile_or_other_name(layout):
    names = [spot.label.box(spot.at) for spot in layout.spots.values() if spot.label]
    tiles = [Box.around(spot.at, 40, 34) for spot in layout.spots.values()]
    assert not any(one.overlap(other) for one, other in combinations(names + tiles, 2))
    assert all(
        Box.holding([layout.frame[:2], layout.frame[2:], n[:2], n[2:]]) == layout.frame
        for n in names
    )


def test_the_board_suits_a_screen(layout):
    assert 1 < layout.width / (layout.frame.bottom - layout.frame.top) < 2.2


def test_a_road_bends_round_the_tiles_that_it_skips():
    row = [{"name": name, "at": [150 * n, 0]} for n, name in enumerate("ABCD")]
    layout = drawn(row[0] | {"secret": "D"}, *row[1:])
    (short_cut,) = [road for road in layout.roads if road.is_secret]
    assert all(dist(point, layout.spots[t].at) > 35 for point in short_cut.points() for t in "bc")
    assert [layout.spots[tile].at for tile in "ad"] == [(0, 0), (450, 0)]


@pytest.mark.parametrize("first_fork", range(1, 12))
def test_side_paths_that_overlap_do_not_cross_wherever_the_board_folds(first_fork):
    main = [{"name": f"Main {n}", "normal": f"Main {n + 1}"} for n in range(17)]
    sides = []
    for fork in (first_fork, first_fork + 1):
        main[fork]["secret"] = f"Side {fork}"
        sides.append({"name": f"Side {fork}", "normal": f"Main {fork + 3}"})
    roads = drawn(*main, *sides, "Main 17").roads
    parts = (pairwise(road.at(n / 10) for n in range(11)) for road in roads)
    assert crossings_among(chain(*parts)) == 0


def test_crossings_are_counted_but_not_meetings():
    corners = [(0, 0), (9, 0), (9, 9), (0, 9)]
    assert crossings_among(combinations(corners, 2)) == 1


def test_a_map_asks_to_be_prepared_only_until_it_is_laid_out():
    game = with_stand_ins(find_plugin("world"), {"map": {"name": "Unseen", "levels": ["A", "B"]}})
    prepared = presenter_for(game).slow_preparation()()
    assert presenter_for(game).slow_preparation() is None
    assert presenter_for(game).board.layout is prepared


def test_names_suggest_how_things_look():
    layout = drawn({"name": "Iggy's Castle", "region": "Frozen Peak"}, "Nice Booth", "Castle 2")
    assert [spot.icon for spot in layout.spots.values()] == ["flag", "castle", "level", "door"]
    assert [land.theme for land in layout.lands] == ["ice"]
    assert [name for name, _ in layout.signs] == ["Frozen Peak"]


@pytest.mark.parametrize("pawns", [*range(2, 9), 16])
def test_pawns_on_one_tile_hide_nothing_of_each_other_and_stay_on_the_board(pawns):
    for layout in (layout_of(OVERWORLD), a_list(7)):
        for tile in layout.spots:
            crowd = crowd_on(layout, tile, pawns)
            width, (left, top, right, bottom) = MARK_WIDTH * crowd[0].scale, layout.frame
            assert len(crowd) == pawns
            assert min(dist(a.at, b.at) for a, b in combinations(crowd, 2)) > 0.9 * width
            assert all(
                left + 20 < x < right - 20 and top + 20 < y < bottom - 20 for (x, y), _ in crowd
            )
