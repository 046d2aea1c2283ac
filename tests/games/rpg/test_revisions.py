import pytest

import warptable
from tests.games.rpg.tabletop import stated

UPDATE = {"do": "update-rules", "to": 2}
GOBLINS = [{"do": "summon", "character": stated(name)} for name in ("ゴブリン", "コブリン")]
EFFECTS = [{"do": "add-effect", "who": "ゴブリン", "name": name} for name in ("かき", "かぎ")]


def pack(name, item):
    return {"do": "add-pack", "pack": {"name": name, "items": [{"name": item}]}}


def campaign(*answers, **header):
    return warptable.replay({"game": "rpg", "players": [], "answers": [*answers], **header})


@pytest.mark.parametrize(
    ("header", "before", "second", "effects"),
    [
        ({"format": 1}, [], "コブリン 2", ["かぎ"]),
        ({"format": 1}, [UPDATE], "コブリン", ["かき", "かぎ"]),
        ({}, [], "コブリン", ["かき", "かぎ"]),
    ],
)
def test_revision_2_tells_figures_and_effects_apart_by_their_marks(header, before, second, effects):
    match = campaign(*before, *GOBLINS, *EFFECTS, **header)
    first, other = match.summary()["figures"]
    assert (other["name"], first["effects"]) == (second, effects)
    assert warptable.replay(match.record()).summary() == match.summary()


def test_an_id_that_an_old_campaign_gave_out_stays_with_its_item():
    with pytest.raises(warptable.RecordError, match='has the id "かき" already'):
        campaign(pack("Keys", "かぎ"), UPDATE, pack("Fruit", "かき"), format=1)


@pytest.mark.parametrize(("order", "between"), [(1, []), (-1, []), (-1, [UPDATE])])
def test_two_packs_can_have_items_that_differ_only_by_their_marks(order, between):
    first, second = [pack("Keys", "かぎ"), pack("Fruit", "かき")][::order]
    header = {"format": 1} if between else {}
    gains = [{"do": "gain", "who": "ゴブリン", "item": item} for item in ("かぎ", "かき")]
    match = campaign(first, *between, second, GOBLINS[0], *gains, **header)
    session = match._position.game.session(match._position.state)
    carried = [
        session.library.items[stack.id].name for stack in session["ゴブリン"].character.items
    ]
    assert carried == ["かぎ", "かき"]


def test_revision_2_numbers_a_look_alike_and_refuses_a_blank_name():
    match = warptable.start("rpg", [])
    for name in ("Kip", "K\u0456p"):
        match.answer({"do": "summon", "character": stated(name)})
    assert [each["name"] for each in match.summary()["figures"]] == ["Kip", "K\u0456p 2"]
    with pytest.raises(warptable.AnswerError, match="blank"):
        match.answer({"do": "summon", "character": stated("\ufe0f")})
