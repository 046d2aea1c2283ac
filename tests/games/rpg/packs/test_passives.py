from functools import cache

import pytest

from tests.games.rpg.packs.arena import (
    HEROIC,
    arena,
    begin,
    cases,
    changes,
    covers,
    fork,
    gather,
    kip,
    put,
    trade_blows,
    use,
)
from warptable import IllegalAnswerError
from warptable.games.rpg.rules.play.events.rolls import Checked

CLIMATES = ("cold", "freezing", "hot", "underground", "dark", "underwater", "haunted")
ACTIONS = {"ranged": "turnip-toss", "fire": "fireball", "spell": "blast"}


def checks(by):
    return dict.fromkeys(HEROIC, by)


# All that an entry changes in a plain melee, and then in each circumstance that it names.
# A stat stands for checks on it.
ABILITIES = [
    ("all-look-like-ants", {}, {"from-above": {"deals": 1}}),
    ("thats-my-thing", {}, {"own-craft": {"smarts": 3}}),
    ("whar-ye-arr", {}, {"pirate-accent": {"coolness": 2}}),
    ("armoured-charge", {"takes": -1}, {}),
    ("pointed-hat", {"deals": 1}, {"ranged": {}, "from-above": {"deals": 1, "takes": -2}}),
    ("dossier", {}, {"sneaking": checks(2)}),
    ("warm-embrace", {}, {"fire": {"takes": -2}}),
    ("good-ears", {"hit": 2}, {"dark": {"hit": 2, **checks(2)}}),
    ("ankle-biter", {"dodge": 1}, {}),
    ("well-built", {"takes": -1}, {"ranged": {"takes": -2}}),
    ("dazzle", {}, {"impressing": checks(2)}),
    ("breach", {}, {"swimming": checks(3), "underwater": checks(3)}),
]
PLATE = {"takes": -2, "dodge": -1, "move": -2}
EQUIPMENT = [
    ("stout-stick", {"deals": 1}, {}),
    ("wooden-mallet", {"deals": 1}, {}),
    ("claw-hammer", {"deals": 2}, {}),
    ("sledgehammer", {"deals": 3, "hit": -1}, {}),
    ("frying-pan", {"deals": 1}, {"ranged": {"takes": -1}}),
    ("furled-parasol", {"deals": 1, "hit": 1}, {"ranged": {}}),
    ("guards-spear", {"deals": 1}, {}),
    ("second-hand-wand", {}, {"spell": {"hit": 1, "deals": 1}}),
    ("bucket", {"takes": -1, "hit": -1}, {}),
    ("padded-dungarees", {"takes": -1}, {}),
    ("oven-glove-suit", {}, {"fire": {"takes": -3}}),
    ("buzzy-helmet", {"takes": -1}, {"from-above": {"takes": -2}}),
    ("castle-plate", PLATE, {"sneaking": PLATE | checks(-2)}),
    ("heart-locket", {"hp": 2}, {}),
    ("pressed-flower", {"fp": 2}, {}),
    ("long-service-medal", {"hp": 2, "fp": 2}, {}),
    ("racing-stripes", {"initiative": 2, "move": 2}, {}),
    ("woolly-scarf", {}, {"cold": {"hp": 2}, "freezing": {"hp": 2}}),
    ("rubber-ring", {}, {"swimming": checks(2)}),
]
FLAWS = [
    ("butterfingers", {"speed": -1}, {"ranged": {"hit": -2, "speed": -1}}),
    ("late-riser", {"initiative": -3}, {}),
    ("needs-a-night-light", {}, {"dark": {"hit": -2, **checks(-2)}}),
    ("highly-flammable", {}, {"fire": {"takes": 2}, "hot": checks(-1)}),
    ("stompable", {}, {"from-above": {"dodge": -2, "takes": 1}}),
    ("squeaky-shoes", {"initiative": -1}, {"sneaking": {"initiative": -1, **checks(-3)}}),
    ("swims-like-a-thwomp", {}, {"swimming": checks(-3), "underwater": {"hit": -2, **checks(-3)}}),
    ("explains-the-plan", {}, {"lying": checks(-3)}),
    ("secretly-nice", {"deals": -1}, {"spell": {"deals": -1}}),
    ("easily-spooked", {"heart": -1}, {"haunted": {"heart": -1, "hit": -2}}),
]
# Kip's stats are stated, so a hometown leaves them alone.
OTHERS = [
    ("miners-lamp", {}, {"dark": {"hit": 1, **checks(1)}}),
    ("i-met-bowser-once", {}, {"impressing": {"coolness": 6}}),
    ("yoster-isle", {"hit": -1}, {}),
    ("delfino-plaza", {}, {"swimming": checks(1), "cold": {}, "freezing": {"hp": -1}}),
    ("monstro-town", {}, {"weird-things": {"smarts": 1}}),
    ("sewers", {}, {"sneaking": checks(1)}),
    ("mole-mountain", {}, {"underground": checks(1)}),
    ("barrel-volcano", {}, {"cold": {"hp": -2}, "freezing": {"hp": -2}}),
    ("cheep-cheep", {}, {"underwater": {"hit": 1, "dodge": 1}}),
    ("swooper", {}, {"dark": {"hit": 1}}),
    ("monty-mole", {}, {"underground": {"hit": 1}}),
    ("buzzy-beetle", {}, {"fire": {"takes": -3}}),
    ("lava-bubble", {}, {"fire": {"takes": -3}}),
]


@cache
def survey(where, *entries, equipped=True):
    """Kip rolls every check, rolls initiative, and trades blows with Foe."""
    climate = [where] if where in CLIMATES else []
    claims = [] if where in ("", *CLIMATES, *ACTIONS) else [where]
    table = gather(kip(*ACTIONS.values(), *entries, equipped=equipped), climate, ACTIONS.values())
    found = {"hp": table["Kip"].hp, "fp": table["Kip"].fp}
    for stat in HEROIC:
        table.do("check", who="Kip", stat=stat, difficulty=9)
        table.do("prepare", who="Kip", toggle=claims).answer(3)
        found[stat] = [each for each in table.events if isinstance(each, Checked)][-1].roll.total
    found["initiative"] = fork(table).do("fight").answer(3)["Kip"].initiative[0]
    return found | trade_blows(begin(table), "Kip", "Foe", ACTIONS.get(where, "attack"), claims)


@cases("entry plainly elsewhere", ABILITIES + EQUIPMENT + FLAWS + OTHERS)
def test_a_passive_changes_what_it_says_and_only_where_it_says(entry, plainly, elsewhere):
    for where, changed in {"": plainly, **elsewhere}.items():
        assert changes(survey(where), survey(where, entry)) == changed, where


@cases("entry where", [(entry, next(iter(elsewhere), "")) for entry, _, elsewhere in EQUIPMENT])
def test_equipment_does_nothing_until_it_is_equipped(entry, where):
    assert survey(where, entry, equipped=False) == survey(where)


@cases("entry most", [("attack", 60), ("buy-in-bulk", 120), ("coin-pouch", 150)])
def test_power_6_carries_this_many_coins(entry, most):
    table = put(gather(kip(entry)), "Pal", coins=200).do("give", who="Pal", to="Kip", count=most)
    assert table["Kip"].character.coins == most
    with pytest.raises(IllegalAnswerError, match="Kip can carry"):
        table.do("give", who="Pal", to="Kip", count=1)


@covers("self-reliant")
@pytest.mark.parametrize("item", ["fire-flower", "super-mushroom", "ice-flower"])
def test_the_self_reliant_cannot_use_power_ups(item):
    with pytest.raises(IllegalAnswerError, match="Self-Reliant stops Kip"):
        use(arena("self-reliant", item), item)


@covers("fussy-eater")
def test_a_fussy_eater_neither_eats_nor_feeds_nor_is_fed():
    table = gather(kip("fussy-eater", "food", "island-melon"))
    table.do("give", who="Kip", to="Pal", item="island-melon")
    for who, item, target in (
        ("Kip", "food", "Kip"),
        ("Kip", "food", "Pal"),
        ("Pal", "island-melon", "Kip"),
    ):
        with pytest.raises(IllegalAnswerError, match="Fussy Eater stops Kip"):
            table.do("use", who=who, id=item, target=target)
