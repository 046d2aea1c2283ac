import pytest

import warptable
from warptable import IllegalAnswerError, MalformedAnswerError, SetupError


def race(*players, **options):
    return warptable.start("world", players or ["Ann", "Bob"], **options)


def test_the_summary_says_where_the_game_stands():
    match = race(lives=3)
    for answer in (5, 2, 3, "cleared"):
        match.answer(answer)
    assert match.summary() == {
        "game": "world",
        "finished": False,
        "winners": [],
        "prompt": {"kind": "chance", "topic": "move", "player": "Bob", "options": [*range(1, 7)]},
        "players": [
            {"name": "Ann", "space": "yoshis-island-2", "lives": 3, "present": True},
            {"name": "Bob", "space": "yellow-switch-palace", "lives": 3, "present": True},
        ],
    }


def test_a_chance_prompt_has_a_weight_for_each_option():
    assert race().prompt.weights == (1, 1, 1, 1, 1, 1)


@pytest.mark.parametrize("answer", [True, 4.0, "4", None, [4], {"die": 4}, object()])
def test_what_is_not_a_whole_number_is_not_a_die_roll(answer):
    with pytest.raises(MalformedAnswerError, match="1, 2, 3, 4, 5 or 6"):
        race().answer(answer)


@pytest.mark.parametrize("answer", [0, 7, -1, pytest.param(10**5000, id="huge")])
def test_a_number_that_is_not_on_the_die_is_illegal(answer):
    with pytest.raises(IllegalAnswerError, match="Ann's"):
        race().answer(answer)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"livse": 3}, 'no option "livse". Did you mean "lives"'),
        ({"lives": 0}, "from 1 to 99, not 0"),
        ({"lives": 100}, "from 1 to 99, not 100"),
        ({"lives": True}, "whole number"),
        ({"lives": "3"}, "whole number"),
        ({"star_world": "ajar"}, '"open" or "closed"'),
        ({"exact_finish": 1}, "true or false"),
        ({"house_rules": "\x1b[2J"}, "plain text"),
    ],
)
def test_a_wrong_option_is_named(options, cause):
    with pytest.raises(SetupError, match=cause):
        race(**options)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("ann ", "Two players"),
        ("An\u200bn", "Two players"),
        ("  ", "blank"),
        ("\u200b", "blank"),
        ("B" * 41, "longer than 40"),
        ("\x1b[31mBob", "control character"),
        ("\u202eBob", "control character"),
        ("\ud800", "control character"),
        (7, "must be text"),
    ],
    ids=ascii,
)
def test_a_wrong_name_is_refused_in_printable_words(name, cause):
    with pytest.raises(SetupError, match=cause) as refusal:
        race("Ann", name)
    assert str(refusal.value).isprintable() or "\u200b" in str(refusal.value)


def test_names_keep_their_accents_and_emoji():
    match = race(" Zoe\u0308 ", "👩‍🚀 李")
    assert [player["name"] for player in match.summary()["players"]] == ["Zoë", "👩‍🚀 李"]


def test_one_string_is_not_a_list_of_players():
    with pytest.raises(SetupError, match="list of names"):
        warptable.start("world", "Ann")


def test_an_unknown_game_gets_the_nearest_one():
    with pytest.raises(SetupError, match='Did you mean "world"'):
        warptable.start("wrold", ["Ann", "Bob"])
