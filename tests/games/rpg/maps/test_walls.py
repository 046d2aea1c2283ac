import pytest

import warptable
from tests.games.rpg.maps.dungeon import DOOR, in_two_rooms, laid_out
from warptable.engine.capabilities.secrets import ANYBODY
from warptable.games.rpg.rules.maps.squares import square_name


def moves(table):
    return {option[1:] for option in table.prompt.options if option[0] == "move"}


def attacks(table):
    return {option[1] for option in table.prompt.options if option[2:] == ("Goomba",)}


@pytest.mark.parametrize(
    "corner", ["K#.. #... .... ...G", "K~.. #... .... ...G", "KG.. ~... .... ...."]
)
def test_nobody_steps_between_two_squares_that_they_could_not_enter(corner):
    assert moves(laid_out(corner)) == set()
    assert (1, 1) in moves(laid_out(corner, revision=2))


def test_one_corner_can_be_cut():
    table = laid_out("K#.. .... .... ...G").answer(["move", 2, 0])
    assert table.events[-1].via == ((1, 1),)


@pytest.mark.parametrize(
    ("diagram", "now", "before"),
    [
        ("K#.. #G.. .... ....", set(), {"attack", "hammer-throw"}),
        ("K#G. .... .... ....", set(), {"hammer-throw"}),
        ("K#.. .G.. .... ....", {"attack", "hammer-throw"}, {"attack", "hammer-throw"}),
        ("K~G. .... .... ....", {"hammer-throw"}, {"hammer-throw"}),
    ],
)
def test_walls_stop_attacks(diagram, now, before):
    assert (attacks(laid_out(diagram)), attacks(laid_out(diagram, revision=1))) == (now, before)


def test_a_door_is_free_to_use_from_beside_it_on_ones_own_turn():
    table = in_two_rooms(fog=False, goomba=(6, 2)).fight("Kip")
    opening = {"do": "door", "at": DOOR, "who": "Kip", "by": "Ann"}
    with pytest.raises(warptable.AnswerError, match="next to that door"):
        table.answer(opening)
    assert max(x for x, _ in moves(table)) == 5
    table.answer(["move", 5, 2])
    with pytest.raises(warptable.AnswerError, match="wall or a shut door between Kip and Goomba"):
        table.use("attack", "Goomba")
    assert "attack" in attacks(table.answer(opening))
    with pytest.raises(warptable.AnswerError, match="on their turn"):
        table.end().answer(opening | {"open": False})


def test_between_fights_a_hero_walks_to_a_door_and_finds_it_locked():
    table = in_two_rooms().do("door", at=DOOR, locked=True)
    assert not table.position.game.state_for(table.state, ANYBODY).stage.grid.doors[0].is_locked
    table.do("door", at=DOOR, who="Kip", by="Ann")
    assert table["Kip"].at == (5, 2)
    assert table.public_log.endswith("Kip tries a door. It is locked.")
    with pytest.raises(warptable.AnswerError, match="Only the GM can lock"):
        table.do("door", at=DOOR, who="Kip", locked=False, by="Ann")


def test_a_door_is_not_shut_on_anyone():
    table = in_two_rooms(fog=False).do("draw-door", line=[3500, 0, 3500, 1000])
    table.do("door", at=[3500, 500]).do("walk", who="Kip", x=3, y=0)
    with pytest.raises(warptable.AnswerError, match="Kip is in the doorway"):
        table.do("door", at=[3500, 500], open=False)


def test_a_follower_keeps_up_and_newcomers_stay_on_their_side_of_a_wall():
    gritty = {"name": "Gritty", "race": "goomba", "hometown": "sewers", "points": {"heart": 3}}
    gritty |= {"perks": ["minion"], "flaws": ["self-reliant"], "choices": {"minion": "Bully"}}
    table = in_two_rooms().do("place-party", x=5, y=5).hero(gritty, "Bob")
    assert max(each.at[0] for each in table.state.stage.present) == 5
    table.do("walk", who="Gritty", x=0, y=0, by="Bob")
    assert max(table["Bully"].at) == 1


def test_columns_go_on_past_z():
    assert [square_name((x, 0)) for x in (25, 26, 51, 52, 199)] == [
        "Z1",
        "AA1",
        "AZ1",
        "BA1",
        "GR1",
    ]
