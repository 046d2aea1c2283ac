import pytest

from tests.games.rpg.packs.arena import (
    arena,
    begin,
    blow,
    cases,
    fork,
    gather,
    kip,
    lay_out,
    put,
    use,
)
from warptable import IllegalAnswerError

# Kip adds Speed 5, Coolness 7 or Smarts 9 to hit. With no bonus, his Power 6 deals 3.
COLUMNS = "entry fp feet to_hit damage status"
ABILITIES = [
    ("attack", 0, 2, 5, 3, ""),
    ("shell-spin", 2, 2, 5, 5, ""),
    ("sideways-shuffle", 1, 2, 5, 6, ""),
    ("hammer-throw", 1, 10, 5, 4, ""),
    ("blast", 1, 20, 9, 7, ""),
    ("freeze", 2, 20, 9, 0, "frozen"),
    ("fireball", 1, 20, 5, 7, ""),
    ("pocket-catapult", 1, 12, 5, 5, ""),
    ("lunge", 1, 6, 5, 5, ""),
    ("armoured-charge", 2, 10, 5, 5, ""),
    ("spiny-egg", 1, 16, 5, 5, ""),
    ("cellar-breath", 2, 4, 5, 0, "poisoned"),
    ("nozzle-shot", 0, 20, 5, 4, ""),
    ("pinning-spear", 2, 10, 5, 6, "pinned"),
    ("heckle", 1, 20, 7, 0, "flustered"),
    ("buzz-past", 1, 2, 5, 4, ""),
    ("borrowed-time", 2, 2, 5, 5, ""),
    ("dossier", 2, 20, 9, 0, "exposed"),
    ("warm-embrace", 1, 2, 5, 5, "burning"),
    ("dreadful-stare", 2, 10, 7, 0, "stunned"),
    ("family-curse", 2, 20, 9, 0, "cursed"),
    ("ankle-biter", 1, 2, 5, 5, "limping"),
    ("breach", 2, 12, 7, 5, ""),
    ("second-helping", 1, 2, 5, 4, ""),
    ("tail-fire", 1, 20, 5, 7, ""),
    ("singe", 2, 20, 9, 7, "burning"),
    ("forty-winks", 3, 20, 9, 0, "stunned"),
    ("spear-jab", 0, 4, 5, 4, ""),
    ("iceball", 1, 20, 5, 5, "frozen"),
    ("barge", 0, 2, 5, 4, "off-balance"),
    ("teethe", 1, 2, 5, 4, "limping"),
    ("taste", 1, 6, 5, 4, ""),
    ("headbutt", 0, 2, 5, 4, ""),
    ("nip", 0, 2, 5, 4, ""),
    ("turnip-toss", 0, 12, 5, 4, ""),
    ("chuck", 3, 2, 5, 4, "dizzy"),
    ("ink", 2, 10, 5, 4, "dizzy"),
    ("scald", 1, 6, 5, 4, "burning"),
    ("stomp", 2, 6, 5, 4, ""),
    ("plunger", 2, 12, 5, 3, "pinned"),
]
ITEMS = [
    ("koopa-shell", 0, 20, 5, 5, ""),
    ("green-shell", 0, 30, 5, 5, ""),
    ("red-shell", 0, 20, 7, 5, ""),
    ("yellow-shell", 0, 20, 5, 5, "dizzy"),
    ("blue-shell", 0, 40, 9, 6, ""),
    ("black-shell", 0, 10, 4, 8, ""),
    ("gold-shell", 0, 20, 5, 5, ""),
    ("throwing-turnip", 0, 12, 5, 5, ""),
    ("banana-skin", 0, 10, 7, 0, "pinned"),
]
ON_EVERY_ENEMY = [
    ("dizzy-spin", 2, 4, 5, 4, "dizzy"),
    ("big-scare", 2, 6, 7, 5, ""),
    ("dazzle", 2, 10, 7, 0, "dizzy"),
    ("roll-over", 2, 2, 5, 6, ""),
    ("shape-shower", 3, 8, 9, 6, ""),
    ("go-off", 1, 4, 7, 5, ""),
    ("topple", 2, 2, 5, 3, ""),
    ("a-few-words", 3, 6, 7, 0, "stunned"),
    ("stampede", 3, 4, 5, 3, ""),
    ("pow-block", 0, 12, 6, 5, ""),
]
# Kip's HP, from 10, after a hit and after a miss, and the status that he has after either.
TO_THE_USER = {
    "borrowed-time": (12, 10, []),
    "taste": (11, 10, []),
    "go-off": (7, 7, []),
    "buzz-past": (10, 10, ["evasive"]),
    "topple": (10, 10, ["off-balance"]),
    "stampede": (10, 10, ["off-balance"]),
}
FIERY = ["fireball", "warm-embrace", "tail-fire", "singe", "go-off", "scald"]


def harm(table, who):
    return 30 - table[who].hp, " ".join(table.effects(who))


def at_range(entry, feet):
    return lay_out(arena(entry), Kip=(0, 0), Foe=(feet // 2, 0), Gus=(0, 1))


@cases(COLUMNS, ABILITIES + ITEMS + ON_EVERY_ENEMY)
def test_an_attack_hits_and_misses_as_it_says(entry, fp, feet, to_hit, damage, status):
    table = put(put(at_range(entry, feet), "Foe", dodge=to_hit + 3), "Kip", hp=10)
    hit, miss = use(fork(table), entry, die=3), use(table, entry, die=2)
    assert (harm(hit, "Foe"), harm(miss, "Foe")) == ((damage, status), (0, ""))
    *hp, effects = TO_THE_USER.get(entry, (10, 10, []))
    assert [hit["Kip"].hp, miss["Kip"].hp] == hp
    for after in (hit, miss):
        assert (after["Kip"].fp, after.effects("Kip")) == (27 - fp, effects)
        assert after["Kip"].character.count(entry) == (1 if entry == "gold-shell" else 0)
        assert after.state.stage.battle.has_acted == (
            entry not in ("heckle", "second-helping", "dossier", "dazzle")
        )


@cases("entry feet", [(entry, feet) for entry, _, feet, *_ in ABILITIES + ITEMS])
def test_an_aimed_attack_reaches_no_further_than_it_says(entry, feet):
    with pytest.raises(IllegalAnswerError, match=rf"reaches {feet}\."):
        use(at_range(entry, feet + 2), entry)


@cases("entry feet done", [(row[0], row[2], row[4:]) for row in ON_EVERY_ENEMY])
def test_an_attack_on_every_enemy_spares_allies_and_the_distant(entry, feet, done):
    near, far = (use(lay_out(at_range(entry, f), Pal=(1, 1)), entry) for f in (feet, feet + 2))
    assert [harm(near, "Foe"), harm(near, "Gus"), harm(far, "Gus")] == [done] * 3
    assert (harm(far, "Foe"), far["Pal"].hp, far.effects("Pal")) == ((0, ""), 20, [])


@pytest.mark.parametrize(
    "entry",
    [
        "armoured-charge",
        *(f"{c}-shell" for c in ("koopa", "green", "red", "yellow", "black", "gold")),
    ],
)
def test_what_slides_needs_a_clear_straight_line(entry):
    for table in (
        at_range(entry, 6).do("place", x=2, y=0, obstacle="pit"),
        lay_out(at_range(entry, 6), Foe=(3, 1)),
    ):
        with pytest.raises(IllegalAnswerError, match="not first in line"):
            use(table, entry)


def test_a_blue_shell_flies_over_a_pit():
    table = at_range("blue-shell", 6).do("place", x=2, y=0, obstacle="pit")
    assert use(table, "blue-shell")["Foe"].hp == 24


@cases("entry damage", [("shell-spin", 7), ("buzz-past", 6), ("sideways-shuffle", 6), ("nip", 4)])
def test_a_weapon_of_2_helps_only_attacks_with_no_fixed_bonus(entry, damage):
    assert blow(arena(entry, "claw-hammer"), "Kip", "Foe", entry)[2] == damage


@cases("entry damage", [("wooden-mallet", 5), ("claw-hammer", 6), ("sledgehammer", 7)])
def test_hammer_throw_takes_the_best_hammer_carried_and_it_comes_back(entry, damage):
    table = begin(gather(kip("hammer-throw", *{"wooden-mallet", entry}, equipped=False)))
    use(table, "hammer-throw")
    assert (harm(table, "Foe"), table["Kip"].character.count(entry)) == ((damage, ""), 1)


def test_a_guards_spear_gives_spear_jab():
    assert harm(use(at_range("guards-spear", 4), "spear-jab"), "Foe") == (4, "")


@cases(
    "entry flaw more",
    [*((each, "highly-flammable", 2) for each in FIERY), ("stomp", "stompable", 1)],
)
def test_fire_and_stomping_find_out_a_flaw(entry, flaw, more):
    tables = (begin(gather(hero, foe_has=[entry])).end(2) for hero in (kip(), kip(flaw)))
    sound, flawed = (use(table, entry, "Kip")["Kip"].hp for table in tables)
    assert sound - flawed == more


@cases("entry damage", [("shape-shower", 7), ("singe", 8), ("freeze", 0), ("forty-winks", 0)])
def test_a_wand_helps_every_spell(entry, damage):
    table = put(arena(entry, "second-hand-wand"), "Foe", dodge=11)
    assert 30 - use(table, entry, die=1)["Foe"].hp == damage
    assert "Hit Rating 11" in table.log()
