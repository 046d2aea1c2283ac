import pytest

from tests.games.rpg.packs.arena import arena, begin, cases, covers, gather, kip, lay_out, put, use
from warptable import IllegalAnswerError

# Whoever is helped has 5 HP, 10 FP and a curse. These are how they stand afterwards.
COLUMNS = "entry cost feet hp fp effects"
MEALS = [
    ("food", 0, 2, 7, 10, "cursed"),
    ("barracks-biscuit", 0, 2, 6, 10, "cursed"),
    ("mushrooms-on-toast", 0, 2, 8, 10, "cursed"),
    ("cloud-meringue", 0, 2, 5, 13, "cursed"),
    ("island-melon", 0, 2, 7, 12, "cursed"),
    ("pondweed-soup", 0, 2, 7, 10, ""),
    ("magma-curry", 0, 2, 7, 10, "cursed peppery"),
    ("intercepted-cake", 0, 2, 11, 14, "cursed"),
]
ON_AN_ALLY = [
    ("1-up-mushroom", 0, 2, 20, 10, ""),
    ("smelling-socks", 0, 4, 6, 10, "cursed"),
    ("nasty-tonic", 0, 2, 5, 10, ""),
    ("mend", 2, 20, 9, 10, "cursed"),
    ("vanish", 2, 20, 5, 10, "cursed invisible"),
    ("house-call", 2, 6, 8, 10, ""),
    ("embiggen", 3, 20, 5, 10, "cursed enlarged"),
    ("second-coat", 2, 20, 5, 10, "cursed varnished"),
    ("spare-broom", 2, 20, 5, 10, "cursed airborne"),
    ("sticking-plaster", 2, 2, 7, 10, "cursed"),
]
ON_EVERY_ALLY = [
    ("delegate", 2, 10, 5, 10, "cursed motivated"),
    ("bark-orders", 2, 10, 5, 10, "cursed at-attention"),
    ("group-discount", 4, 6, 7, 10, ""),
]
ON_ONESELF = [
    ("withdraw", 5, 9, "cursed withdrawn"),
    ("ninja-tricks", 5, 9, "cursed tricky"),
    ("fade-away", 5, 9, "cursed faded lurking"),
    ("charge-up", 5, 9, "cursed charged"),
    ("puff-up", 5, 8, "cursed inflated"),
    ("see-red", 5, 8, "cursed furious"),
    ("take-offence", 5, 8, "cursed peppery"),
    ("reassemble", 8, 8, "cursed"),
    ("tea-break", 9, 8, ""),
    ("fire-flower", 5, 10, "cursed fiery"),
    ("ice-flower", 5, 10, "cursed frosty"),
    ("super-mushroom", 20, 10, "cursed super"),
]
DAILY = {
    1: ["go-off", "reassemble", "a-few-words", "take-offence", "tea-break"],
    2: ["cellar-breath", "puff-up", "dreadful-stare", "forty-winks", "stampede"],
    3: ["second-helping", "sticking-plaster"],
    4: ["tail-fire"],
}


def in_need(entry, feet=2):
    table = lay_out(arena(entry), Kip=(0, 0), Pal=(feet // 2, 0))
    for who in ("Kip", "Pal"):
        put(table, who, hp=5, fp=10).do("add-effect", who=who, status="cursed")
    return table


def standing(table, who):
    return table[who].hp, table[who].fp, " ".join(table.effects(who))


@cases(COLUMNS, MEALS + ON_AN_ALLY)
def test_help_for_an_ally_does_what_it_says_within_reach(entry, cost, feet, hp, fp, effects):
    table = use(in_need(entry, feet), entry, "Pal")
    assert standing(table, "Pal") == (hp, fp, effects)
    assert standing(table, "Kip") == (5, 10 - cost, "cursed")
    assert (table["Kip"].character.items, table.state.stage.battle.has_acted) == (
        (),
        entry != "embiggen",
    )
    with pytest.raises(IllegalAnswerError, match=rf"reaches {feet}\."):
        use(in_need(entry, feet + 2), entry, "Pal")


@cases(COLUMNS, ON_EVERY_ALLY)
def test_help_for_every_ally_in_reach_includes_its_user(entry, cost, feet, hp, fp, effects):
    near, far = (use(in_need(entry, each), entry, "") for each in (feet, feet + 2))
    assert standing(near, "Pal") == (hp, fp, effects)
    assert standing(near, "Kip") == (hp, fp - cost, effects)
    assert standing(far, "Pal") == (5, 10, "cursed")


@cases("entry hp fp effects", ON_ONESELF)
def test_help_for_oneself_does_what_it_says(entry, hp, fp, effects):
    table = use(in_need(entry), entry, "")
    assert (standing(table, "Kip"), table["Kip"].character.items) == ((hp, fp, effects), ())
    is_free = entry in ("ninja-tricks", "puff-up", "see-red", "take-offence")
    assert table.state.stage.battle.has_acted != is_free


@cases("entry times", [(entry, times) for times, entries in DAILY.items() for entry in entries])
def test_a_daily_limit_outlasts_the_fight_and_ends_with_the_day(entry, times):
    table, target = arena(entry), "Pal" if entry == "sticking-plaster" else "Foe"
    for _ in range(times):
        begin(use(table, entry, target).do("end-fight"))
    with pytest.raises(IllegalAnswerError, match=f"can be used {times} times? a day"):
        use(table, entry, target)
    begin(table.do("end-fight").do("new-day"))
    assert use(table, entry, target)["Kip"].fp < 27


def after_three_meals(entry):
    hero = kip()
    hero["items"] = [{"id": each, "count": n} for each, n in ({entry: 1} | {"food": 4}).items()]
    table = gather(hero)
    for _ in range(3):
        put(table, "Pal", hp=1).do("use", who="Kip", id="food", target="Pal")
    return table


@pytest.mark.parametrize("entry", [row[0] for row in MEALS])
def test_a_fourth_meal_is_refused(entry):
    with pytest.raises(IllegalAnswerError, match="food 3 times today"):
        after_three_meals(entry).do("use", who="Kip", id=entry, target="Pal")


@cases("entry hp", [("1-up-mushroom", 20), ("smelling-socks", 1)])
def test_what_wakes_the_knocked_out_is_not_a_meal(entry, hp):
    table = put(after_three_meals(entry), "Pal", hp=0)
    assert table.do("use", who="Kip", id=entry, target="Pal")["Pal"].hp == hp


@covers("koopa-magic")
def test_koopa_magic_gives_four_spells():
    table = arena("koopa-magic")
    offered = {option[1] for option in table.prompt.options if option[0] == "ability"}
    assert offered == {"attack", "blast", "mend", "vanish", "freeze"}
    assert use(table, "blast")["Foe"].hp == 23
