import msgspec
import pytest

import warptable
from tests.games.rpg.maps.dungeon import DOOR, GOOMBA, in_two_rooms
from tests.games.rpg.tabletop import stated
from warptable.engine.capabilities.secrets import Viewer
from warptable.games.rpg.rules.maps.areas import Area
from warptable.tables.secrets import position_for

ANN, THE_HALL = Viewer(seat=0), Area.box((0, 0), (5, 5))


def known(table):
    return position_for(table.position, ANN).state.stage


def sent_to_ann(table):
    seen = position_for(table.position, ANN)
    return msgspec.json.encode([seen.state, seen.prompt]), table.log(ANN)


def test_the_party_sees_nothing_until_it_is_placed():
    table = in_two_rooms().do("load-map", width=9, height=9, fog=True)
    assert not known(table).fog.seen
    assert len(known(table.do("place-party", x=1, y=1)).fog.seen.squares) == 81


def test_an_open_door_shows_only_what_lies_behind_it():
    table = in_two_rooms().enemy(GOOMBA, x=6, y=5)
    assert (known(table).fog.seen, list(known(table).named)) == (THE_HALL, ["Kip"])
    table.do("door", at=DOOR, who="Kip", by="Ann")
    assert list(known(table).named) == ["Kip", "Goomba"]
    assert table.public_log.endswith("Kip opens a door.\nGoomba appears.")
    assert [(11, 5) in known(table).fog.seen, (6, 5) in known(table).fog.seen] == [True, False]


def test_the_party_remembers_places_but_not_who_is_in_them():
    table = in_two_rooms().do("door", at=DOOR, who="Kip").do("door", at=DOOR, open=False)
    stage = known(table)
    assert ((9, 2) in stage.fog.seen, stage.fog.in_sight) == (True, THE_HALL)
    assert list(stage.named) == ["Kip"]


def test_whatever_is_done_in_the_fog_changes_nothing_that_a_player_gets():
    plain, busy = in_two_rooms(goomba=None), in_two_rooms()
    busy.do("paint", squares=[8, 0, 11, 1], rectangle=True, floor="wood", prop="chest")
    busy.do("paint", squares=[7, 4, 8, 4], obstacle="wall").do(
        "paint", squares=[7, 2], obstacle="pit"
    )
    busy.do("draw-wall", line=[9000, 3000, 12000, 3000]).do("label", x=9, y=5, text="Treasure")
    busy.do("draw-door", line=[10000, 3000, 11000, 3000]).do("door", at=[10500, 3000])
    busy.do("place", who="Goomba (hidden)", x=6, y=0).do(
        "label", x=1, y=1, text="Trap", secret=True
    )
    for table in (plain, busy):
        table.enemy(stated("Rat"), x=0, y=0).fight("Kip")
    assert sent_to_ann(plain) == sent_to_ann(busy)
    with pytest.raises(warptable.AnswerError, match="no door there"):
        busy.do("door", at=[10500, 3000], who="Kip", by="Ann")


def fled_to(square):
    table = in_two_rooms(goomba=(7, 2)).do("door", at=DOOR).fight("Goomba")
    return table.answer(["move", *square])


def test_one_who_flees_keeps_their_turns_but_players_do_not_know_where():
    one, other = fled_to((6, 0)), fled_to((6, 5))
    assert sent_to_ann(one) == sent_to_ann(other)
    assert one.public_log.endswith("Goomba is out of sight.")
    one.end()
    assert position_for(one.position, ANN).prompt == one.prompt
    with pytest.raises(warptable.AnswerError, match="Goomba is out of sight"):
        one.use("hammer-throw", "Goomba")
    assert known(one.answer(["move", 6, 2])).named["Goomba"].at == (6, 0)


def test_a_move_stops_short_of_an_enemy_that_was_not_seen():
    table = in_two_rooms(goomba=(7, 2)).do("door", at=DOOR).do("walk", who="Kip", x=6, y=2)
    table.do("walk", who="Kip", x=5, y=1).do("paint-fog", squares=[7, 2], to="reveal")
    table.fight("Goomba").answer(["move", 6, 0]).end()
    assert table["Goomba"].is_out_of_sight
    assert table.answer(["move", 6, 0])["Kip"].at == (6, 1)


def test_a_walk_keeps_to_known_ground_and_stops_when_someone_is_found():
    table = in_two_rooms(goomba=(7, 5)).do("door", at=DOOR)
    with pytest.raises(warptable.AnswerError, match="knows no way"):
        table.do("walk", who="Kip", x=11, y=0, by="Ann")
    assert table.do("walk", who="Kip", x=11, y=2, by="Ann")["Kip"].at == (6, 2)


def test_the_gm_reveals_and_hides_by_hand():
    table = in_two_rooms().do("paint-fog", squares=[9, 2], to="reveal")
    table.do("paint-fog", squares=[0, 0, 0, 5], rectangle=True, to="hide")
    assert known(table).fog.seen == Area.box((1, 0), (5, 5)) | Area.of([(9, 2)])
    assert "Goomba" in known(table).named
    table.do("paint-fog", squares=[0, 0, 11, 5], rectangle=True, to="reset")
    assert (known(table).fog.seen, list(known(table).named)) == (THE_HALL, ["Kip"])


def test_lifting_the_fog_shows_all_but_those_the_gm_hid():
    table = in_two_rooms().enemy(stated("Spy"), hidden=True).do("fog", on=False)
    assert list(known(table).named) == ["Kip", "Goomba"]


def test_a_saved_encounter_is_staged_in_fresh_fog_with_its_ambush():
    table = in_two_rooms().do("save-encounter", name="Crypt").do("door", at=DOOR, who="Kip")
    table.do("stage-encounter", name="Crypt")
    assert (known(table).fog.seen, table["Kip"].at) == (THE_HALL, (2, 2))
    assert "Goomba" in known(table.do("door", at=DOOR)).named


@pytest.mark.parametrize("command", [{"do": "walk", "x": 11, "y": 5}, {"do": "door", "at": DOOR}])
def test_a_creature_that_walks_off_into_the_fog_is_hidden_there(command):
    table = in_two_rooms(goomba=(0, 5)).do("door", at=DOOR)
    table.do("paint-fog", squares=[4, 0, 11, 5], rectangle=True, to="hide")
    assert list(known(table.do(who="Goomba", **command)).named) == ["Kip"]
