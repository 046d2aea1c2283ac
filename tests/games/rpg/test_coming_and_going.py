import pytest

from tests.coming_and_going import CALL_TIME, asks, each, join, leave, played
from warptable import IllegalAnswerError

TESS = {"name": "Tess", "race": "goomba", "hometown": "sewers", "points": {"heart": 3}}
CHECK = {"do": "check", "who": "Kip", "stat": "heart", "difficulty": 5}
FOUR = ["Ann", "Bob", "Cy", "Di"]


def campaign(*answers, players=("Ann",)):
    return played("rpg", players, *answers, adventure=True)


def test_rule_26_a_latecomer_brings_a_character_and_the_record_replays():
    match = campaign(join("Bob"), {"do": "bring", "character": TESS, "by": "Bob"})
    assert each(match, "figures") == [["Kip"], ["Tess"]]


def test_rule_27_the_gm_plays_for_one_who_is_away():
    match = campaign(CHECK, leave("Ann"))
    assert asks(match) == (None, "check")
    with pytest.raises(IllegalAnswerError, match="come back first"):
        match.answer({"do": "note", "text": "Boo", "by": "Ann"})
    match.answer(join("Ann"))
    assert (asks(match), each(match, "figures")) == (("Ann", "check"), [["Kip"]])


@pytest.mark.parametrize("leaves_first", [True, False])
def test_rule_27_no_vote_waits_for_one_who_is_away(leaves_first):
    vote = [CHECK, {"do": "timed-hit", "who": "Kip", "bonus": 3}]
    aye = {"do": "vote", "who": "Kip", "by": "Bob"}
    answers = [leave("Di"), *vote, aye] if leaves_first else [*vote, aye, leave("Di")]
    boost = campaign(*answers, players=FOUR)._position.state.check.boost
    assert (boost.timed, boost.vote) == (3, None)


def test_nobody_calls_time_on_a_campaign():
    with pytest.raises(IllegalAnswerError, match="no last round"):
        campaign(CALL_TIME)
