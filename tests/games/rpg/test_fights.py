import json

import pytest

from tests.games.rpg.tabletop import Tabletop, stated
from warptable import AnswerError, IllegalAnswerError
from warptable.engine.capabilities.secrets import ANYBODY
from warptable.tables.secrets import position_for

KENNY = stated("Kenny", ["shell-spin"], heart=6, coolness=4, power=5, speed=4)
GOOMBA = stated("Goomba", heart=6)


def duel(hero=KENNY, enemy=GOOMBA, **options):
    return Tabletop(**options).hero(hero).enemy(enemy).fight(hero["name"])


def on_a_map(hero=KENNY, **obstacles):
    """Kenny is on A1, and the Goomba on H1."""
    table = Tabletop().hero(hero).enemy(GOOMBA).do("map", width=8, height=4)
    table.do("place", who="Kenny", x=0, y=0).do("place", who="Goomba", x=7, y=0)
    for obstacle, column in obstacles.items():
        for row in range(4):
            table.do("place", obstacle=obstacle, x=column, y=row)
    return table.fight("Kenny")


def furthest(table):
    return max(option[1] for option in table.prompt.options if option[0] == "move")


def test_the_rulebooks_worked_example():
    table = duel()
    assert table["Kenny"].fp == 10
    table.use("attack", "Goomba", 5).end(2).use("shell-spin", "Goomba", 3)
    assert (table["Kenny"].fp, table["Goomba"].hp, table.prompt.topic) == (8, 0, "next")
    for words in (
        "rolls 5: Hit Rating 9 (Die 5 + Speed 4) against Dodge 6. A hit.",
        "Damage Rating 5 (Power 5) − Defense Rating 3 = 2 damage",
        "rolls 3: Hit Rating 7",
        "Damage Rating 7 (Power 5 + Shell Spin 2) − Defense Rating 3 = 4 damage",
        "Goomba is knocked out!",
    ):
        assert words in table.log()


def test_rule_12_ties_go_to_speed_and_then_to_a_dice_off():
    table = Tabletop().hero(stated("Kip")).hero(stated("Zip", speed=4), "Bob").enemy(GOOMBA)
    table.do("fight").answer(4, 3, 4)
    assert (table.prompt.topic, table.prompt.player) == ("dice-off", "Ann")
    table.answer(2, 2, 1, 5)
    assert [each.name for each in table.state.stage.order] == ["Zip", "Goomba", "Kip"]
    assert (table.prompt.topic, table.turn) == ("turn", "Zip")


def test_rule_13_a_turn_has_one_action_and_one_move_in_either_order():
    table = on_a_map().do("place", who="Goomba", x=5, y=0)
    assert furthest(table) == 4
    with pytest.raises(IllegalAnswerError, match="10 feet away, and Attack reaches 2"):
        table.use("attack", "Goomba")
    table.answer(["move", 4, 1]).use("attack", "Goomba", 6)
    assert table.prompt.options == (("end",),)
    for again in (["move", 4, 2], ["ability", "attack", "Goomba"]):
        with pytest.raises(IllegalAnswerError, match="has had this turn's"):
            table.answer(again)
    assert table.end(2).use("attack", "Goomba", 1).answer(["move", 0, 0])["Kenny"].at == (0, 0)


def test_rule_13_fliers_cross_pits_and_nobody_crosses_walls():
    flier = KENNY | {"levels": [{"class": "paratroopa"}]}
    assert [furthest(on_a_map(hero, pit=2)) for hero in (KENNY, flier)] == [1, 4]
    assert furthest(on_a_map(flier, wall=2)) == 1


@pytest.mark.parametrize(
    ("enemy", "options", "die", "hp"),
    [
        ({}, {}, 2, 4),
        ({}, {}, 1, 6),
        ({"speed": 9}, {}, 6, 6),
        ({"speed": 9}, {"sure_six": True}, 6, 4),
        ({"defense": 6, "speed": 1}, {}, 6, 6),
        ({"defense": 6, "speed": 1}, {"chip_damage": True}, 6, 5),
    ],
)
def test_rules_14_and_15_and_the_options_that_soften_them(enemy, options, die, hp):
    table = duel(enemy=stated("Goomba", heart=6, **enemy), **options)
    assert table.use("attack", "Goomba", die)["Goomba"].hp == hp


def test_rule_16_an_ability_is_paid_for_hit_or_miss_and_fp_can_add_to_the_roll():
    assert duel().use("shell-spin", "Goomba", 1)["Kenny"].fp == 8
    table = duel().use("shell-spin", "Goomba")
    with pytest.raises(IllegalAnswerError, match="8 FP to spare"):
        table.do("prepare", who="Kenny", fp=9)
    table.do("prepare", who="Kenny", fp=1).answer(1)
    assert (table["Kenny"].fp, table["Goomba"].hp) == (7, 2)


@pytest.mark.parametrize(
    ("answer", "why"),
    [
        (["ability", "shell-spin", "Goomba"], "costs 2 FP, and Kenny has 1"),
        (["ability", "attack", "Kenny"], "is for an enemy"),
        (["ability", "attack", "Gomba"], 'Did you mean "Goomba"'),
        (["ability", "blast", "Goomba"], 'has no ability "blast"'),
        (["ability", "attack", "Goomba", "lots"], "amount"),
        (["move", 1, 1], "no map"),
        (["drop", "frozen"], "cannot end"),
        (["dance"], "nothing that can be done"),
        (4, "A turn takes a list"),
        ({"do": "use", "who": "Kenny", "id": "food"}, "only on their turn"),
        ({"do": "new-day", "by": "Ann"}, "Only the GM"),
        ({"do": "drop", "who": "Goomba", "by": "Ann"}, "not yours to play"),
    ],
)
def test_what_cannot_be_done_says_why(answer, why):
    with pytest.raises(AnswerError, match=why):
        duel().do("set", who="Kenny", number="fp", to=1).answer(answer)


def test_rule_17_the_knocked_out_lose_turns_and_get_up_when_healed_or_afterwards():
    table = Tabletop().hero(stated("Doc", ["mend"], smarts=4)).hero(KENNY, "Bob").enemy(GOOMBA)
    table.fight("Doc", "Kenny").do("set", who="Kenny", number="hp", to=0)
    assert table.end().turn == "Goomba"
    assert table.end().use("mend", "Kenny").end().turn == "Kenny"
    assert table.do("set", who="Kenny", number="hp", to=0).turn == "Goomba"
    table.do("set", who="Goomba", number="hp", to=0).do("end-fight")
    assert [(each.name, each.hp) for each in table.state.stage.figures] == [
        ("Doc", 3),
        ("Kenny", 1),
    ]


def test_rule_17_a_passing_change_to_a_stat_leaves_the_maximum_alone():
    table = duel().do("add-effect", who="Kenny", name="Brave", add=3, to="heart")
    assert (table.sheet("Kenny")["heart"], table.sheet("Kenny")["hp"]) == (9, 6)
    assert table.do("set", who="Kenny", number="max-hp", to=2)["Kenny"].hp == 2


def test_joining_and_leaving_do_not_disturb_whose_turn_it_is():
    table = duel().use("attack", "Goomba", 1).enemy(GOOMBA).answer(6)
    assert (table.turn, table.prompt.options) == ("Kenny", (("end",),))
    assert table.do("remove", who="Goomba").turn == "Kenny"
    assert table.end().turn == "Goomba 2"
    assert table.enemy(GOOMBA).answer(1).do("remove", who="Goomba 2").turn == "Goomba"


def test_an_attack_on_someone_who_leaves_is_withdrawn_at_no_cost():
    table = duel().enemy(GOOMBA).answer(1).use("shell-spin", "Goomba").do("remove", who="Goomba")
    assert (table.prompt.topic, table["Kenny"].fp) == ("turn", 10)
    assert "withdrawn, at no cost: Goomba has left" in table.log()


@pytest.mark.parametrize(("until", "turns"), [("turn-start", 1), ("turn-end", 2)])
def test_an_effect_ends_at_the_start_or_end_of_a_named_turn(until, turns):
    table = duel().do("add-effect", who="Kenny", name="Marked", until=until, of="Goomba")
    assert table.end(turns - 1).effects("Kenny") == ["gm-marked"]
    assert table.end().effects("Kenny") == []


def test_a_minion_is_played_by_its_owner():
    owner = {"name": "Gus", "race": "goomba", "hometown": "sewers", "points": {}}
    owner |= {"perks": ["minion"], "flaws": ["self-reliant"], "choices": {"minion": "Bully"}}
    table = Tabletop().hero(owner, "Bob").enemy(GOOMBA).fight("Bully")
    assert (table.turn, table.prompt.player) == ("Bully", "Bob")


def test_the_gm_can_set_any_number_skip_a_turn_and_give_one_and_it_is_logged():
    table = (
        duel()
        .do("set", who="Kenny", number="power", to=9)
        .do("set", who="Goomba", number="dodge", to=2)
    )
    assert table.do("pass-turn").turn == "Goomba"
    assert table.do("pass-turn", to="Kenny").use("attack", "Goomba", 1)["Goomba"].hp == 0
    assert "Kenny has Power set to 9 by the GM" in table.public_log


def test_an_encounter_is_saved_and_staged_again():
    table = on_a_map(wall=3).do("end-fight").enemy(GOOMBA, hidden=True)
    before = table.do("save-encounter", name="Ambush").state.stage
    table.do("remove", who="Goomba").do("map").do("stage-encounter", name="ambush")
    assert table.state.stage.grid == before.grid
    assert [(f.name, f.at) for f in table.state.stage.figures[1:]] == [
        (f.name, f.at) for f in before.figures[1:]
    ]


@pytest.fixture
def files(tmp_path):
    for character in (KENNY, GOOMBA, stated("Wall", defense=9, power=1)):
        (tmp_path / character["name"]).write_text(json.dumps(character))
    return tmp_path


@pytest.mark.parametrize(
    ("defender", "flags", "odds"),
    [
        ("Goomba", [], (5 / 6, 2, 3.6)),
        ("Goomba", ["--ability", "Shell Spin"], (5 / 6, 4, 2.4)),
        ("Wall", [], (0, 0, None)),
        ("Wall", ["--sure-six", "--chip-damage"], (1 / 6, 1, 18)),
    ],
)
def test_the_exact_odds_of_an_attack(run, files, defender, flags, odds):
    printed = json.loads(
        run("rpg", "odds", files / "Kenny", files / defender, "--json", *flags).output
    )
    assert printed == dict(zip(("hit", "damage", "attacks_to_ko"), odds, strict=True))


def test_a_fight_in_the_terminal_with_real_dice(run, files):
    fought = run(
        "rpg",
        "fight",
        files / "Kenny",
        "--vs",
        "goomba",
        "--bots",
        "none",
        "--dice",
        "real",
        typing=[6, 1, 1, 5, "end", 2, 3],
    )
    assert "Attack (0 FP): Goomba  83% to hit, 2 damage" in fought.output
    assert fought.output.endswith("The party has won the fight.\n")


def test_bots_that_cannot_hurt_each_other_stop_at_a_stalemate(run, files):
    assert (
        "stalemate" in run("rpg", "fight", files / "Wall", files / "Wall", "--bots", "all").output
    )


def test_newcomers_to_a_fight_in_which_everyone_has_fallen_roll_and_carry_on():
    table = (
        duel().do("set", who="Kenny", number="hp", to=0).do("set", who="Goomba", number="hp", to=0)
    )
    table.enemy(stated("Ogre")).hero(stated("Kip"), "Bob").answer(1, 6)
    assert table.turn == "Kip"


def test_an_encounter_that_is_built_backstage_shows_nothing_until_it_is_staged():
    table = Tabletop().hero(KENNY)
    before, told = position_for(table.position, ANYBODY).state, table.public_log
    table.do("backstage").do("scene", title="Lair", climate="cold").do("map", width=5, height=5)
    table.enemy(GOOMBA).do("save-encounter", name="Lair")
    assert (position_for(table.position, ANYBODY).state, table.public_log) == (before, told)
    table.do("note", text="Tea?", by="Ann").do("backstage", open=False).do(
        "stage-encounter", name="Lair"
    )
    assert table.fight("Kenny")["Goomba"].at == (3, 2)
