import pytest

from tests.games.rpg.packs.arena import (
    arena,
    blow,
    cases,
    changes,
    covers,
    fork,
    lay_out,
    stride,
    trade_blows,
    use,
    wait_for,
)
from warptable import IllegalAnswerError

FIGHT, ATTACK = "the fight", "an attack"
RIVALS = {"Kip": "Foe", "Pal": "Foe", "Foe": "Pal"}
# A number is how many turns end before it does: Kip's, Pal's, Foe's and then Gus's.
STATUSES = [
    ("freeze", "Foe", {"move": -8}, 3),
    ("pinning-spear", "Foe", {"move": -8}, 3),
    ("dizzy-spin", "Foe", {"hit": -2}, 3),
    ("teethe", "Foe", {"hit": -2, "dodge": -2, "move": -4}, 3),
    ("heckle", "Foe", {"dodge": -2}, 4),
    ("barge", "Foe", {"dodge": -2}, 2),
    ("dossier", "Foe", {"takes": 2}, FIGHT),
    ("family-curse", "Foe", {"hit": -1, "deals": -1, "dodge": -1, "move": -2}, FIGHT),
    ("ninja-tricks", "Kip", {"hit": 2, "dodge": 2, "move": 4}, 4),
    ("buzz-past", "Kip", {"dodge": 2}, 4),
    ("topple", "Kip", {"dodge": -2}, 4),
    ("see-red", "Kip", {"deals": 2, "dodge": -1}, FIGHT),
    ("take-offence", "Kip", {"deals": 1}, FIGHT),
    ("charge-up", "Kip", {"hit": 2, "deals": 8}, ATTACK),
    ("delegate", "Pal", {"hit": 1, "deals": 2}, ATTACK),
    ("bark-orders", "Pal", {"hit": 2}, ATTACK),
    ("embiggen", "Pal", {"deals": 2}, FIGHT),
    ("second-coat", "Pal", {"takes": -1}, FIGHT),
]
HARMFUL = ["frozen", "dizzy", "poisoned", "burning", "pinned", "flustered", "exposed", "stunned"]


def turns_it_lasts(table, who):
    table = fork(table)
    for turns in range(1, 10):
        if not table.end().effects(who):
            return turns
    return None if table.do("end-fight").effects(who) else FIGHT


def cannot_be_attacked(table, who):
    with pytest.raises(IllegalAnswerError, match=f"{who} cannot be targeted"):
        blow(table, "Foe", who)


@cases("entry who changed lasts", STATUSES)
def test_a_status_changes_what_it_says_for_as_long_as_it_says(entry, who, changed, lasts):
    table, rival = arena(entry), RIVALS[who]
    before = trade_blows(table, who, rival)
    assert (
        changes(before, trade_blows(use(table, entry, who if who == "Pal" else "Foe"), who, rival))
        == changed
    )
    assert turns_it_lasts(table, who) == (FIGHT if lasts == ATTACK else lasts)
    if lasts in (FIGHT, ATTACK):
        wait_for(table, who).use("attack", rival, 1)
        assert bool(table.effects(who)) == (lasts == FIGHT)


@cases(
    "entry hp lasts", [("cellar-breath", [30, 29, 28, 27], FIGHT), ("scald", [26, 25, 25, 25], 3)]
)
def test_poison_hurts_every_turn_and_burning_only_once(entry, hp, lasts):
    table = use(arena(entry), entry)
    assert turns_it_lasts(table, "Foe") == lasts
    assert [table.end(turns)["Foe"].hp for turns in (1, 1, 4, 4)] == hp


def test_the_stunned_can_only_end_their_turn():
    table = lay_out(use(arena("dreadful-stare"), "dreadful-stare"), Kip=(0, 0), Foe=(1, 0))
    assert table.end(2).prompt.options == (("end",),)
    assert {("ability", "attack", "Kip"), ("move", 2, 0)} <= {*table.end(4).prompt.options}


def test_a_cure_ends_every_harmful_status_and_no_other():
    table = arena("nasty-tonic")
    for status in (*HARMFUL, "cursed", "limping", "off-balance", "furious", "fiery"):
        table.do("add-effect", who="Pal", status=status)
    assert use(table, "nasty-tonic", "Pal").effects("Pal") == ["furious", "fiery"]


def test_vanish_lasts_until_an_attack_or_the_end_of_the_next_turn():
    assert turns_it_lasts(use(arena("vanish"), "vanish", "Pal"), "Pal") == 2
    table = use(arena("vanish"), "vanish", "Kip")
    cannot_be_attacked(table, "Kip")
    assert table.end(4).effects("Kip") == ["invisible"]
    assert table.use("attack", "Foe", 1).effects("Kip") == []


def test_fade_away_hides_for_a_round_and_adds_3_to_one_attack():
    table = use(arena("fade-away"), "fade-away")
    cannot_be_attacked(table, "Kip")
    assert table.end(4).effects("Kip") == ["lurking"]
    assert turns_it_lasts(table, "Kip") == FIGHT
    assert (table.use("attack", "Foe", 6)["Foe"].hp, table.effects("Kip")) == (24, [])


def test_a_spare_broom_crosses_pits_and_attacks_from_above_for_the_fight():
    table = lay_out(arena("spare-broom", "all-look-like-ants"), Kip=(0, 0), Foe=(0, 1))
    for y in range(8):
        table.do("place", obstacle="pit", x=3, y=y)
    assert (("move", 4, 0) in table.prompt.options, blow(table, "Kip", "Foe")[2]) == (False, 3)
    use(table, "spare-broom", "Kip")
    assert (("move", 4, 0) in table.prompt.options, blow(table, "Kip", "Foe")[2]) == (True, 4)
    assert turns_it_lasts(table, "Kip") == FIGHT


def test_ninja_tricks_is_spent_by_one_check():
    table = use(arena("ninja-tricks"), "ninja-tricks")
    table.do("check", who="Kip", stat="speed", difficulty=8).answer(1)
    assert "= 8, against 8. It is a success" in table.log()
    assert table.effects("Kip") == []


def test_withdraw_doubles_defense_and_allows_nothing_but_coming_out():
    table = use(arena("withdraw"), "withdraw")
    assert (blow(table, "Foe", "Kip")[1:], stride(table, "Kip")) == ((9, 4), 0)
    assert table.end(8).prompt.options == (("drop", "withdrawn"), ("end",))
    table.answer(["drop", "withdrawn"]).use("attack", "Foe", 6)
    assert (table["Foe"].hp, blow(table, "Foe", "Kip")[1:]) == (27, (7, 6))


@covers("kick")
def test_an_ally_kicks_the_withdrawn_as_a_shell():
    table = lay_out(use(arena("withdraw"), "withdraw"), Pal=(0, 0), Kip=(1, 0), Foe=(10, 0)).end()
    with pytest.raises(IllegalAnswerError, match="not first in line"):
        use(lay_out(fork(table), Foe=(0, 5)), "kick")
    use(table, "kick", die=2)
    assert (table["Foe"].hp, table["Pal"].fp) == (25, 27)
    assert (table["Kip"].at, table["Kip"].hp) == ((9, 0), 20)


@covers("mean-streets")
def test_mean_streets_trades_coolness_for_defense_once_for_the_day():
    table = arena("mean-streets").answer(["ability", "mean-streets", "", 3])
    assert (table["Kip"].fp, blow(table, "Foe", "Kip")[1:]) == (26, (10, 3))
    table.do("end-fight").do("check", who="Kip", stat="coolness", difficulty=6).answer(1)
    assert "= 5, against 6. It is a failure" in table.log()
    with pytest.raises(IllegalAnswerError, match="does not stack"):
        table.do("use", who="Kip", kind="ability", id="mean-streets", amount=1)
    assert table.do("new-day").effects("Kip") == []


@cases("entry ball hp", [("fire-flower", "fireball", 23), ("ice-flower", "iceball", 25)])
def test_a_flower_gives_its_attack_until_the_next_damage(entry, ball, hp):
    table = use(arena(entry), entry).end(4)
    assert use(table, ball)["Foe"].hp == hp
    table.end(2).use("attack", "Kip", 6).end(2)
    with pytest.raises(IllegalAnswerError, match="has no ability"):
        use(table, ball)


@cases(
    "entry lasts",
    [("fire-flower", None), ("super-mushroom", None), ("ice-flower", None), ("puff-up", FIGHT)],
)
def test_a_shield_ignores_one_lot_of_damage(entry, lasts):
    table = use(arena(entry), entry)
    assert turns_it_lasts(table, "Kip") == lasts
    assert (table.end(2).use("attack", "Kip", 6)["Kip"].hp, table.effects("Kip")) == (20, [])
    assert table.end().use("attack", "Kip", 6)["Kip"].hp == 14


def test_shields_go_one_at_a_time_and_the_fire_flower_first():
    entries = ["puff-up", "ice-flower", "super-mushroom", "fire-flower"]
    table = arena(*entries)
    for entry in entries:
        use(wait_for(table, "Kip"), entry)
    for left in (3, 2, 1, 0):
        wait_for(table, "Foe").use("attack", "Kip", 6)
        assert table.effects("Kip") == ["inflated", "frosty", "super"][:left]
