import pytest

from tests.games.rpg.tabletop import Tabletop, stated
from warptable import IllegalAnswerError
from warptable.games.rpg.rules.play import checks

MOLE = {"name": "Moe", "race": "koopa", "hometown": "mole-mountain", "points": {}}


@pytest.fixture
def table():
    table = Tabletop().hero(stated("Kip")).hero(stated("Lu"), "Bob").hero(stated("Max"), "Cy")
    return table.do("set", who="Kip", number="fp", to=3)


def call(table, difficulty=7, **more):
    return table.do("check", who="Kip", stat="power", difficulty=difficulty, **more)


@pytest.mark.parametrize(
    ("die", "difficulty", "degree"),
    [
        (4, 7, "success"),
        (3, 7, "failure"),
        (6, 6, "success"),
        (6, 5, "triumph"),
        (1, 7, "failure"),
        (1, 8, "disaster"),
    ],
)
def test_rules_6_and_7_a_check_meets_the_difficulty_and_4_either_way_is_extreme(
    table, die, difficulty, degree
):
    assert call(table, difficulty).prompt.player == "Ann"
    table.answer(die)
    assert f"Die {die} + Power 3 = {die + 3}, against {difficulty}. It is a {degree}" in table.log()
    assert table.prompt.topic == "next"


def test_rule_8_fp_adds_to_a_roll_and_is_paid_only_when_it_is_made(table):
    call(table).do("prepare", who="Kip", fp=2, by="Ann")
    session = table.position.game.session(table.state)
    assert (table["Kip"].fp, checks.chance(session, table.state.check)) == (3, 5 / 6)
    with pytest.raises(IllegalAnswerError, match="3 FP to spare"):
        table.do("prepare", who="Kip", fp=4)
    assert table.answer(2)["Kip"].fp == 1
    assert "It is a success" in table.log()


@pytest.mark.parametrize(
    ("dice", "result"), [((4, 3), "Kip wins"), ((2, 3), "Lu wins"), ((3, 3), "tie")]
)
def test_rule_9_the_higher_total_wins_a_contest(table, dice, result):
    table.do("contest", who="Kip", stat="power", against="Lu", against_stat="speed")
    assert table.answer(dice[0]).prompt.player == "Bob"
    assert result in table.answer(dice[1]).log()


def test_rule_11_a_timed_hit_that_succeeds_gives_fp_back_after_costs(table):
    call(table).do("prepare", who="Kip", fp=1).do("timed-hit", who="Kip", bonus=2)
    assert table.answer(1)["Kip"].fp == 4


def test_rule_11_not_on_a_failure_and_never_past_the_maximum(table):
    assert call(table, 20).do("timed-hit", who="Kip", bonus=2).answer(6)["Kip"].fp == 3
    table.do("set", who="Kip", number="fp", to=5)
    assert call(table).do("timed-hit", who="Kip", bonus=2).answer(6)["Kip"].fp == 6


def test_rule_10_only_heroes_and_bosses_have_timed_hits(table):
    table.enemy(stated("Mook")).enemy(stated("Chief"), boss=True)
    table.do("check", who=["Mook", "Chief"], stat="power", difficulty=5)
    with pytest.raises(IllegalAnswerError, match="Bosses"):
        table.do("timed-hit", who="Mook", bonus=1)
    assert table.do("timed-hit", who="Chief", bonus=1).state.checks[1].boost.timed == 1


@pytest.mark.parametrize(
    ("votes", "bonus", "is_open"),
    [
        ([], 2, True),
        ([True], 3, False),
        ([False], 2, True),
        ([False, True], 3, False),
        ([False, False], 2, False),
    ],
)
def test_rule_10_a_3_needs_all_the_other_players_but_one(table, votes, bonus, is_open):
    call(table).do("timed-hit", who="Kip", bonus=3)
    for player, aye in zip(("Bob", "Cy"), votes, strict=False):
        table.do("vote", who="Kip", aye=aye, by=player)
    boost = table.state.check.boost
    assert (boost.timed, boost.vote is not None) == (bonus, is_open)


def test_a_vote_never_hangs_and_nobody_votes_twice_or_for_themselves(table):
    call(table).do("timed-hit", who="Kip", bonus=3).do("vote", who="Kip", aye=False, by="Bob")
    for player in ("Ann", "Bob"):
        with pytest.raises(IllegalAnswerError, match="no vote"):
            table.do("vote", who="Kip", by=player)
    assert table.position.play(6).position.prompt.topic == "next"
    assert table.do("vote", who="Kip").state.check.boost.timed == 2
    table.do("timed-hit", who="Kip", bonus=3)
    assert table.do("vote", who="Kip").state.check.boost.timed == 3


def test_anyone_can_go_first_and_overlapping_contests_each_settle(table):
    table.do("contest", who="Kip", stat="power", against="Lu").answer(6)
    table.do("contest", who="Kip", stat="power", against="Max").do("step-up", who="Kip", by="Ann")
    table.answer(1, 2, 3)
    assert "Kip wins the contest with Lu" in table.log()
    assert "Max wins the contest with Kip" in table.log()


def test_an_offered_check_waits_for_the_gm_and_keeps_what_was_put_on_it(table):
    table.do("offer-check", who="Kip", stat="speed", about="Jump", by="Ann")
    assert table.do("prepare", who="Kip", fp=1, by="Ann").prompt.topic == "next"
    check = table.do("check", who="Kip", stat="speed", difficulty=6).state.check
    assert (check.about, check.boost.fp) == ("Jump", 1)


def test_a_check_for_someone_who_leaves_is_withdrawn_with_its_contest(table):
    table.do("contest", who="Kip", stat="power", against="Lu").do("remove", who="Lu")
    assert table.prompt.topic == "next"
    assert "Kip's check is withdrawn: Lu has left" in table.log()


def test_rule_25_a_climate_switches_hometowns_on_and_off():
    table = Tabletop().hero(MOLE).hero(MOLE | {"name": "Val", "hometown": "barrel-volcano"}, "Bob")
    table.do("scene", title="Ice cave", climate=["freezing", "underground"])
    assert (table.sheet("Val")["hp"], table["Val"].hp) == (1, 1)
    table.do("check", who="Moe", stat="power", difficulty=4).answer(1)
    assert "Power 2 + Mole Mountain 1 = 4" in table.log()
    table.do("scene", title="Outside")
    assert (table.sheet("Val")["hp"], table["Val"].hp) == (2, 1)
    assert table.do("new-day")["Val"].hp == 2
