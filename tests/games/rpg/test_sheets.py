"""The numbers of everything in `core`, worked out from the rulebook."""

import pytest

from warptable.engine.lenient import read_as
from warptable.games.rpg.rules.characters.character import Character
from warptable.games.rpg.rules.characters.inventory import load
from warptable.games.rpg.rules.characters.sheet import sheet_of
from warptable.games.rpg.rules.content.effects import NUMBERS, STATS
from warptable.games.rpg.rules.content.library import KINDS, id_of
from warptable.games.rpg.rules.content.loading import library_of
from warptable.games.rpg.rules.content.packs import built_in

CORE = library_of((), False)
DERIVED = ("hp", "fp", "dodge", "defense-rating", "move", "slots")
PLAIN = {
    "name": "Kip",
    "race": "shy-guy",
    "hometown": "nimbus-land",
    "points": {"heart": 2, "smarts": 3, "power": 1, "speed": 1},
}
"""Heart 4, Smarts 5, Coolness 2, Power 3, Defense 2 and Speed 3, with nothing to change them."""

CAREER = {"hp": 5, "fp": 7}
LASTING = [
    ("races", "goomba", {"smarts": 4, "defense": 3, "dodge": 6, "defense-rating": 3}),
    (
        "hometowns",
        "new-koopsburg",
        {"heart": 3, "speed": 4, "hp": 3, "fp": 5, "dodge": 6, "move": 8, "initiative": 4},
    ),
    ("hometowns", "yoster-isle", {"heart": 5, "hp": 5, "fp": 7, "hit": -1}),
    ("hometowns", "tadpole-pond", {"smarts": 6, "power": 2, "slots": 2}),
    (
        "hometowns",
        "monstro-town",
        {"heart": 5, "power": 4, "defense": 3, "hp": 5, "fp": 7}
        | {"dodge": 6, "defense-rating": 3, "slots": 4},
    ),
    ("hometowns", "sewers", {"coolness": 1, "fp": 5}),
    ("hometowns", "mole-mountain", {"heart": 5, "hp": 5, "fp": 7}),
    ("hometowns", "barrel-volcano", {"defense": 3, "dodge": 6, "defense-rating": 3}),
    ("hometowns", "delfino-plaza", {}),
    ("perks", "thought-full", {"smarts": 7}),
    ("perks", "speedster", {"speed": 6, "dodge": 8, "move": 12, "initiative": 6}),
    ("classes", "magikoopa", {"hp": 5, "fp": 10}),
    ("classes", "shopkeeper", CAREER | {"slots": 6}),
    ("classes", "lakitu", CAREER),
    ("abilities", "buy-in-bulk", {"slots": 6}),
]
UNDER_TAGS = [
    ("hometowns", "delfino-plaza", "swimming", {"check": 1}),
    ("hometowns", "delfino-plaza", "freezing", {"hp": 3}),
    ("hometowns", "delfino-plaza", "cold", {}),
    ("hometowns", "monstro-town", "smarts weird-things", {"check": 1}),
    ("hometowns", "monstro-town", "power weird-things", {}),
    ("hometowns", "sewers", "sneaking", {"check": 1}),
    ("hometowns", "mole-mountain", "underground", {"check": 1}),
    ("hometowns", "barrel-volcano", "cold", {"hp": 2}),
    ("hometowns", "barrel-volcano", "freezing", {"hp": 2}),
    ("perks", "i-met-bowser-once", "coolness impressing", {"check": 6}),
    ("perks", "i-met-bowser-once", "power impressing", {}),
    ("abilities", "all-look-like-ants", "from-above", {"weapon": 1}),
    ("abilities", "thats-my-thing", "own-craft", {"smarts": 8}),
    ("abilities", "whar-ye-arr", "pirate-accent", {"coolness": 4}),
]
STATUSES = [
    ("withdrawn", {"defense": 4, "dodge": 7, "defense-rating": 4}),
    ("tricky", {"speed": 5, "dodge": 7, "move": 10, "initiative": 5}),
    ("streetwise", {"coolness": 0, "defense": 4, "dodge": 7, "defense-rating": 4}),
    ("super", {}),
]
GRANTS = [
    ("races", "koopa", "withdraw"),
    ("races", "goomba", "sideways-shuffle"),
    ("classes", "paratroopa", "all-look-like-ants"),
    ("classes", "paragoomba", "all-look-like-ants"),
    ("classes", "hammer-bro", "hammer-throw"),
    ("classes", "magikoopa", "koopa-magic blast mend vanish freeze"),
    ("classes", "shopkeeper", "buy-in-bulk"),
    ("classes", "craftsman", "thats-my-thing"),
    ("classes", "ninja", "ninja-tricks"),
    ("classes", "pirate", "whar-ye-arr"),
    ("classes", "bum", "mean-streets"),
]


def sheet(tags="", statuses=(), library=CORE, **fields):
    character = read_as(Character, PLAIN | fields)
    held = tuple((library.statuses[status], 2) for status in statuses)
    return sheet_of(library, character, held, frozenset(tags.split()))


def having(kind, entry):
    special = {"races": "race", "hometowns": "hometown"}
    return {"levels": {"class": entry}} if kind == "classes" else {special.get(kind, kind): entry}


def differences(before, after):
    return {number: after[number] for number in NUMBERS if after[number] != before[number]}


def numbers(of, which=STATS):
    return [of[number] for number in which]


def test_the_numbers_that_follow_from_stats():
    assert numbers(sheet()) == [4, 5, 2, 3, 2, 3]
    assert numbers(sheet(), DERIVED) == [4, 6, 5, 2, 6, 3]


def test_tess_is_as_the_rulebook_has_her():
    points = {"heart": 3, "power": 2, "speed": 2}
    tess = sheet(race="goomba", hometown="tadpole-pond", perks="speedster", points=points)
    assert numbers(tess) == [5, 2, 2, 3, 3, 8]
    assert numbers(tess, DERIVED) == [5, 7, 11, 3, 16, 3]
    assert str(tess.number("smarts")) == "Start 2 − Goomba 1 + Tadpole Pond 1"


@pytest.mark.parametrize(("kind", "entry", "changed"), LASTING)
def test_an_entry_changes_these_numbers_and_no_others(kind, entry, changed):
    assert differences(sheet(), sheet(**having(kind, entry))) == changed


@pytest.mark.parametrize(("kind", "entry", "tags", "changed"), UNDER_TAGS)
def test_an_entry_changes_these_numbers_only_under_its_tags(kind, entry, tags, changed):
    fields = having(kind, entry)
    assert differences(sheet(**fields), sheet(tags, **fields)) == changed


@pytest.mark.parametrize(("status", "changed"), STATUSES)
def test_a_status_changes_these_numbers_and_no_maximum(status, changed):
    assert differences(sheet(), sheet(statuses=[status])) == changed


@pytest.mark.parametrize(("kind", "entry", "granted"), GRANTS)
def test_an_entry_grants_these_abilities(kind, entry, granted):
    abilities = sheet(**having(kind, entry)).abilities
    assert [ability.id for ability in abilities] == ["attack", *granted.split()]


def test_no_entry_that_changes_a_number_or_starts_with_an_ability_is_untested():
    tested = {case[1] for case in LASTING + UNDER_TAGS + GRANTS} | {case[0] for case in STATUSES}
    untested = {
        id_of(entry)
        for kind in KINDS
        for entry in getattr(built_in("core"), kind)
        if any(e.to or (e.grant and kind in ("races", "classes")) for e in entry.effects)
    }
    assert untested - tested == set()


def test_a_fire_flower_grants_fireball():
    assert sheet(statuses=["fiery"]).abilities[-1].name == "Fireball"


@pytest.mark.parametrize("career", ["paratroopa", "paragoomba"])
def test_wings_give_flight(career):
    assert "flying" in sheet(**having("classes", career)).tags


def test_the_self_reliant_are_forbidden_power_ups():
    assert sheet(flaws="self-reliant").forbidder(["power-up"]).name == "Self-Reliant"
    assert sheet().forbidder(["power-up"]) is None


@pytest.mark.parametrize(
    ("die", "stats"), [(6, [6, 5, 6, 6, 5, 5]), (3, [3, 2, 3, 3, 2, 2]), (1, [1, 1, 1, 1, 2, 1])]
)
def test_rolls_take_their_penalties_and_then_the_race(die, stats):
    assert numbers(sheet(race="goomba", points=None, rolls=dict.fromkeys(STATS, die))) == stats


def test_a_stat_is_raised_to_1_only_after_its_perks():
    rolled = {"points": None, "rolls": dict.fromkeys(STATS, 1)}
    assert sheet(race="goomba", perks="thought-full", **rolled)["smarts"] == 2


def test_speedster_doubles_speed_from_a_hometown_and_not_from_levels():
    fields = {"hometown": "new-koopsburg", "levels": {"points": {"speed": 2}}}
    assert sheet(perks="speedster", **fields)["speed"] == 4 * 2 + 2
    assert sheet(bought_perks="speedster", **fields)["speed"] == 4 * 2 + 2


def test_nothing_changes_stated_stats():
    stated = {"points": None, "stats": dict.fromkeys(STATS, 7)}
    changers = {"race": "goomba", "hometown": "monstro-town", "perks": "speedster"}
    assert numbers(sheet(**stated, **changers)) == [7] * 6


def test_cold_never_takes_the_last_hp():
    assert sheet("cold", hometown="barrel-volcano", points={})["hp"] == 1


def test_each_later_career_adds_an_hp_and_an_fp():
    levels = [{"class": "bum"}, {}, {"class": "snifit"}]
    assert numbers(sheet(levels=levels), ("hp", "fp")) == [6, 8]


@pytest.mark.parametrize(("equipped", "hp_and_fp"), [(True, [6, 8]), (False, [4, 6])])
def test_a_charm_adds_hp_and_fp_while_it_is_equipped(equipped, hp_and_fp):
    medal = {"id": "long-service-medal", "equipped": equipped}
    assert numbers(sheet(library=library_of(), items=medal), ("hp", "fp")) == hp_and_fp


@pytest.mark.parametrize(
    ("coins", "items", "filled"),
    [
        (10, [], 1),
        (11, [], 2),
        (100, ["coin-pouch"], 1),
        (101, ["coin-pouch"], 2),
        (0, [{"id": "food", "count": 5}], 1),
        (0, [{"id": "food", "count": 6}, "fire-flower"], 3),
    ],
)
def test_a_stack_or_a_pouch_fills_one_slot(coins, items, filled):
    assert load(CORE, sheet(coins=coins, items=items).character).total == filled


@pytest.mark.parametrize("choice", ["Bob-omb", "bobomb", "BOB OMB"])
def test_a_minion_follows_however_it_is_spelt(choice):
    owner = sheet(library=library_of(), perks="minion", choices={"minion": choice})
    assert [effect.follower for _, effect, _ in owner.working if effect.follower] == ["bob-omb"]
