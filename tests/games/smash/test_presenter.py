from itertools import combinations
from math import dist

import pytest

from tests.web.visiting import Person
from warptable import AnswerError
from warptable.engine.position import Position
from warptable.games.smash.rules.editions import EDITIONS
from warptable.games.smash.screens.layout import COLOURS, NAME_DEPTHS
from warptable.games.smash.screens.typed_results import read_order
from warptable.kit.drawing import PAWN_RADIUS
from warptable.kit.registry import presenter_for, set_up

PLAYERS = ["Ann", "Andy", "Mary Ann", "Di"]


@pytest.mark.parametrize(
    ("typed", "order"),
    [
        ("4 3 2 1", [["Di"], ["Mary Ann"], ["Andy"], ["Ann"]]),
        ("d and=m ANN", [["Di"], ["Andy", "Mary Ann"], ["Ann"]]),
        ("mary ann ann, 2 = di", [["Mary Ann"], ["Ann"], ["Andy", "Di"]]),
        ("zed 9", [["zed"], ["9"]]),
    ],
)
def test_a_result_is_typed_as_names_prefixes_or_seat_numbers(typed, order):
    assert read_order(typed, PLAYERS) == order


def test_a_prefix_of_two_names_is_refused():
    with pytest.raises(AnswerError, match="could be Ann or Andy"):
        read_order("an", PLAYERS)


def test_the_card_flags_match_point_and_who_is_one_loss_from_mercy():
    game = set_up("smash", PLAYERS, {"length": 3, "stages": "in-order"})
    race = Position.opening(game).play(PLAYERS).position.state
    flags = [presenter_for(game).flag(race, seat) for seat in range(4)]
    assert flags == ["Match point", "", "", "One loss from mercy"]


def test_every_fighter_has_a_series():
    names = {name for edition in EDITIONS.values() for row in edition.rows for name in row}
    assert names - COLOURS.keys() == {"Random", "-"}


def test_only_the_host_strikes_a_stage_but_any_seat_reports(server):
    host = Person(server).host("Ann", "Bob", game="smash", stages="in-order")
    player, watcher = Person(server, host.page), Person(server, host.page)
    host.do("hand-over", name="Bob", to="free")
    player.do("claim", name="Bob")
    assert player.do("answer", seq=0, strike="Battlefield").status_code == 403
    assert host.do("answer", seq=0, strike="Battlefield").status_code == 200
    assert watcher.do("answer", seq=1, answer='["Ann", "Bob"]').status_code == 403
    player.answer(["Ann", "Bob"])
    assert host.summary["players"][0]["fighter"] == "Luigi"


def test_one_who_shared_the_bottom_place_is_not_said_to_have_come_last(server):
    host = Person(server).host("Ann", "Bob", "Cy", game="smash", stages="losers-pick")
    host.answer("Onett", ["Ann", ["Bob", "Cy"]])
    asked = host.sees()
    host.answer("Battlefield")
    assert "and chooses Battlefield" in host.sees()
    assert "came last" not in asked + host.sees()


@pytest.mark.parametrize("crowd", range(5, 9))
@pytest.mark.parametrize(("name", "lines"), [("Mario", 1), ("Rosalina & Luma", 2)])
def test_a_crowd_of_pawns_keeps_under_the_name_and_each_can_be_seen(crowd, name, lines):
    layout = presenter_for(set_up("smash", PLAYERS, {})).layout
    _, top = layout.corner(layout.tile_at(0))
    pawns = layout.pawns([0] * crowd, [name])
    assert min(y - PAWN_RADIUS * scale for (_, y), scale in pawns) >= top + NAME_DEPTHS[lines]
    for (one, scale), (other, _) in combinations(pawns, 2):
        assert dist(one, other) > 1.5 * PAWN_RADIUS * scale
