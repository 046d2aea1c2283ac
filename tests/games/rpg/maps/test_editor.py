import pytest

import warptable
from tests.games.rpg.maps.dungeon import in_two_rooms
from tests.games.rpg.tabletop import Tabletop

PICTURE = {"id": "map-" + "a" * 24, "width": 24_000, "height": 12_000}


def grid(table):
    return table.state.stage.grid


def test_a_floor_carves_a_room_out_of_walls_and_whoever_is_walled_up_steps_aside():
    table = in_two_rooms(fog=False).do(
        "paint", squares=[4, 5, 0, 0], rectangle=True, obstacle="wall"
    )
    assert table["Kip"].at[0] == 5
    table.do("paint", squares=[1, 1, 2, 1], floor="wood").do("paint", squares=[2, 1], floor="sand")
    assert len(grid(table).walls) == 28
    assert {p.floor: set(p.area) for p in grid(table).floors} == {
        "wood": {(1, 1)},
        "sand": {(2, 1)},
    }


def test_a_door_cuts_the_wall_that_it_is_drawn_on_and_erasing_takes_both():
    table = in_two_rooms().do("draw-door", line=[6000, 4000, 6000, 5000])
    assert grid(table).lines[1:] == ((6000, 3000, 6000, 4000), (6000, 5000, 6000, 6000))
    table.do("paint", squares=[5, 3, 5, 4], erase=True)
    assert grid(table).lines == ((6000, 0, 6000, 2000), (6000, 5000, 6000, 6000))
    assert [door.middle for door in grid(table).doors] == [(6000, 2500)]


def test_a_smaller_map_keeps_what_still_fits():
    table = (
        in_two_rooms().do("paint", squares=[1, 1, 9, 1], prop="barrel").do("map", width=8, height=4)
    )
    assert [prop.at for prop in grid(table).props] == [(1, 1)]
    assert grid(table).lines == ((6000, 0, 6000, 2000), (6000, 3000, 6000, 4000))


def test_lining_up_puts_the_pictures_own_squares_on_ours():
    table = Tabletop().do("load-map", width=24, height=12, picture=PICTURE)
    table.do("line-up", line=[2500, 1000, 8500, 1000], squares=3)
    picture = grid(table).picture
    assert (picture.left, picture.top, picture.width, picture.height) == (-250, 500, 12_000, 6000)
    assert (grid(table).width, grid(table).height) == (12, 7)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ({"do": "map", "width": 201, "height": 9}, "4 to 200"),
        ({"do": "paint", "squares": [1, 1]}, "Give a floor"),
        ({"do": "paint", "squares": [1, 1, 2], "erase": True}, "an x and a y"),
        (
            {"do": "paint", "squares": [0, 0, 99, 99], "rectangle": True, "prop": "bed"},
            "2,000 props",
        ),
        ({"do": "draw-wall", "line": [0, 0, 200_000, 0] * 100}, "30,000 squares long"),
        ({"do": "draw-door", "line": [0, 0, 0, 21_000]}, "20 squares wide"),
        ({"do": "label", "x": 1, "y": 1, "text": "Second"}, "Erase it first"),
        ({"do": "line-up", "line": [0, 0, 10, 0], "squares": 3}, "each side must be"),
        ({"do": "paint-fog", "squares": [1, 1], "to": "hide"}, "Turn the fog on"),
        ({"do": "paint", "squares": [1, 1], "erase": True, "by": "Ann"}, "Only the GM"),
    ],
)
def test_a_stroke_that_cannot_be_drawn_says_why(command, cause):
    table = Tabletop().do("load-map", width=100, height=100, picture=PICTURE)
    with pytest.raises(warptable.AnswerError, match=cause):
        table.do("label", x=1, y=1, text="First").answer(command)
