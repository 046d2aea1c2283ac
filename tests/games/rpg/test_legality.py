from random import Random

import pytest

from warptable.engine.errors import IllegalAnswerError
from warptable.engine.lenient import read_as
from warptable.games.rpg.rules.characters.changes import CHANGES, change
from warptable.games.rpg.rules.characters.character import Character
from warptable.games.rpg.rules.characters.inventory import with_kit
from warptable.games.rpg.rules.characters.legality import errors, problems, spare_xp
from warptable.games.rpg.rules.characters.surprise import surprise
from warptable.games.rpg.rules.content.effects import STATS
from warptable.games.rpg.rules.content.loading import library_of

LIBRARY = library_of()
KIP = {
    "name": "Kip",
    "race": "koopa",
    "hometown": "nimbus-land",
    "perks": ["i-met-bowser-once"],
    "flaws": ["self-reliant"],
    "points": {"heart": 3, "smarts": 2, "power": 1, "speed": 1},
}
SIXES = dict.fromkeys(STATS, 6)


def kip(**fields):
    return read_as(Character, KIP | fields)


def level(career=None, **points):
    return {"points": points, "class": career}


def after(character, do, **fields):
    return change(LIBRARY, character, read_as(CHANGES[do], fields))


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"race": "goomba", "points": {"smarts": 4, "heart": 3}},
        {"hometown": "monstro-town", "perks": "thought-full"},
        {"points": None, "rolls": SIXES},
        {"perks": ["speedster", "thought-full"], "flaws": ["self-reliant", "late-riser"]},
        {"xp": 5, "levels": level("magikoopa", heart=1, smarts=1)},
        {"xp": 9, "levels": level("bum", power=2), "bought_perks": "speedster"}
        | {"abilities": "shell-spin"},
        {"points": None, "stats": SIXES, "race": None, "abilities": ["blast", "withdraw"]},
        {"coins": 110, "items": ["coin-pouch", "food"]},
    ],
)
def test_a_legal_character_has_no_problems(fields):
    assert problems(LIBRARY, kip(**fields)) == []


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"points": {"heart": 3, "smarts": 3, "speed": 2}}, "7 points to spend, not 8"),
        ({"points": {"heart": 4}}, "Heart would start at 6"),
        ({"race": "goomba", "points": {"defense": 3}}, "Defense would start at 6"),
        ({"rolls": SIXES}, "This has points and rolls"),
        ({"points": None}, "This has none"),
        ({"points": None, "rolls": {"heart": 1}}, "The rolls leave out Smarts"),
        ({"race": None}, "Choose a race"),
        ({"race": "kooper"}, 'Did you mean "koopa"?'),
        ({"creature": "bully"}, "Only a character with stated stats"),
        ({"flaws": []}, "1 perk and 0 flaws"),
        ({"flaws": "self-relient"}, 'Did you mean "self-reliant"?'),
        ({"perks": ["minion"] * 2, "flaws": ["Shy", "Loud"]}, "minion is taken twice"),
        ({"flaws": ["Shy", "Loud", "Damp"]}, "2 pairs"),
        ({"perks": "minion-baby-yoshi"}, "needs the hometown Yos'ter Isle"),
        ({"perks": "minion", "choices": {"minion": "Thwomp"}}, 'not "Thwomp"'),
        ({"xp": 4, "levels": level()}, "1 more XP"),
        ({"xp": 5, "levels": level(power=3)}, "Level 2 has 2 points to spend, not 3"),
        ({"xp": 5, "levels": level(heart=2)}, "cannot take Heart past 6"),
        ({"xp": 5, "levels": level("paragoomba")}, "needs the race Goomba"),
        ({"xp": 10, "levels": [level("magikoopa"), level(smarts=2)]}, "needs Smarts 5"),
        ({"xp": 10, "levels": [level("bum")] * 2}, "bum is taken twice"),
        ({"xp": 4, "bought_perks": ["speedster", "minion"]}, "Kip has 1 class"),
        ({"xp": 2, "bought_perks": "thought-full"}, "only at creation"),
        ({"xp": 2, "abilities": "blast"}, "cannot be bought"),
        ({"xp": 2, "abilities": "shell-spin", "race": "boo"}, "needs the race Koopa"),
        ({"coins": 31}, "can carry 3 items, and that makes 4"),
        ({"items": ["food", "food"]}, 'List it once, with a "count"'),
        ({"items": {"id": "food", "equipped": True}}, "not something to equip"),
    ],
)
def test_a_broken_rule_is_one_error(fields, words):
    [error] = errors(LIBRARY, kip(**fields))
    assert words in error


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"points": {"heart": 3}}, "4 points still unspent"),
        ({"perks": [], "flaws": []}, "has not yet"),
        ({"flaws": "Afraid of stairs"}, "needs the GM's consent"),
        ({"flaws": "🐢"}, "needs the GM's consent"),
        ({"perks": "minion"}, "still to choose"),
        ({"adjustments": {"hp": 2}}, "A GM has overruled"),
    ],
)
def test_what_is_unfinished_or_up_to_the_gm_is_a_warning(fields, words):
    [problem] = problems(LIBRARY, kip(**fields))
    assert problem.is_warning
    assert words in problem.text


@pytest.mark.parametrize(
    ("career", "needs"),
    [
        ("magikoopa", {"smarts": 5}),
        ("shopkeeper", {"smarts": 5, "coolness": 4}),
        ("craftsman", {"smarts": 6}),
        ("ninja", {"speed": 5, "coolness": 5}),
        ("pirate", {"heart": 5, "coolness": 5}),
        ("bum", {}),
    ],
)
def test_a_class_needs_exactly_the_rulebooks_stats(career, needs):
    def can_enter(stats):
        rolls = dict.fromkeys(STATS, 1) | stats
        rolls["speed"] += 1
        return not errors(LIBRARY, kip(points=None, rolls=rolls, xp=5, levels=level(career)))

    assert can_enter(needs)
    assert not any(can_enter(needs | {stat: least - 1}) for stat, least in needs.items())


def test_a_yoshi_comes_on_top_of_two_pairs():
    perks, flaws = ["speedster", "thought-full", "minion-baby-yoshi"], ["Shy", "Loud"]
    assert errors(LIBRARY, kip(hometown="yoster-isle", perks=perks, flaws=flaws)) == []


def test_taking_back_a_level_returns_its_xp():
    grown = after(kip(xp=6), "level-up", raises=["smarts", "smarts"], **{"class": "Magikoopa"})
    assert (grown.level, grown.careers, spare_xp(LIBRARY, grown)) == (2, ["magikoopa"], 1)
    assert after(grown, "take-back") == kip(xp=6)
    with pytest.raises(IllegalAnswerError, match="no such thing to take back"):
        after(kip(), "take-back")


def test_buying_takes_coins():
    shopper = after(kip(coins=7), "buy", item="food", count=3)
    assert (shopper.coins, shopper.count("food")) == (1, 3)
    with pytest.raises(IllegalAnswerError, match="That takes 2 coins, and Kip has 1"):
        after(shopper, "buy", item="food")


def test_a_weapon_takes_the_place_of_another_and_leaves_the_armour():
    def equipped(character):
        return [stack.id for stack in character.items if stack.equipped]

    worn = [{"id": "bucket", "equipped": True}, {"id": "stout-stick", "equipped": True}]
    armed = after(kip(items=[*worn, "wooden-mallet"]), "equip", item="wooden-mallet")
    assert equipped(armed) == ["bucket", "wooden-mallet"]
    assert after(armed, "equip", item="stout-stick", on=False) == armed


def test_someone_overloaded_can_drop_things_but_take_no_more():
    laden = kip(items={"id": "fire-flower", "count": 5})
    assert after(laden, "drop", item="fire-flower").count("fire-flower") == 4
    with pytest.raises(IllegalAnswerError, match="that makes 6"):
        after(laden, "gain", item="food")


def test_someone_short_of_xp_cannot_go_further_into_debt():
    with pytest.raises(IllegalAnswerError, match="6 more XP"):
        after(kip(xp=4, levels=level()), "level-up")


def test_a_kit_is_cut_to_what_can_be_carried():
    strong, weak = (kip(hometown="tadpole-pond", points={"power": n}) for n in (1, 0))
    assert with_kit(LIBRARY, strong).coins == 8
    assert with_kit(LIBRARY, weak).coins == 0
    assert with_kit(LIBRARY, weak).count("pondweed-soup") == 2


@pytest.mark.parametrize("extras", [True, False])
def test_a_surprise_is_legal_and_has_spent_its_points(extras):
    library = library_of((), extras)
    for seed in range(20):
        character = with_kit(library, surprise(library, Random(seed)))
        assert errors(library, character) == []
        assert (sum(character.points.values()), len(character.perks)) == (7, 1)
