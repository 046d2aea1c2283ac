"""The host plays like anyone else, until they take over."""

import json

import pytest

import warptable
from tests.games.rpg.no_gm.stories import (
    FIGHT,
    GIVE_UP,
    LEAVE,
    ending,
    foe,
    party,
    play,
    story,
)
from tests.web.visiting import Person

TAKE_OVER, HAND_BACK = {"do": "take-over"}, {"do": "hand-back"}
LURKER = {"creature": "goomba", "name": "Plugh", "hidden": True, "hp": [3]}
SECRETIVE = story(
    {"text": "Search", "then": {"text": "A plugh!", "set": ["plugh"], "handout": "Letter"}},
    LEAVE | {"text": "Say plugh", "when": {"flags": ["plugh"]}},
    GIVE_UP,
    notes="Plugh is the password.",
    cast=[LURKER],
) | {"handouts": [{"title": "Letter", "text": "Plugh"}]}


@pytest.mark.parametrize(
    "command", [{"do": "award-xp", "xp": 5}, {"do": "go-to-scene", "id": "home"}, {"do": "new-day"}]
)
def test_the_host_has_none_of_a_gms_commands(command):
    with pytest.raises(warptable.AnswerError, match="needs a GM"):
        play(party(story(LEAVE)), command)


def test_a_player_cannot_take_over():
    with pytest.raises(warptable.AnswerError, match="GM"):
        play(party(story(LEAVE)), TAKE_OVER | {"by": "Ann"})


def test_nobody_takes_over_in_a_fight():
    with pytest.raises(warptable.AnswerError, match="Finish the fight"):
        play(party(story(FIGHT, cast=[foe()])), "Fight", TAKE_OVER)


def test_a_gm_takes_over_follows_a_choice_and_hands_back_with_its_flag_set():
    match = play(party(SECRETIVE), TAKE_OVER)
    assert match.prompt.topic == "next"
    play(match, {"do": "follow", "choice": "Search"}, HAND_BACK, "Say plugh")
    assert ending(match) == "home"
    assert warptable.replay(match.record()).summary() == match.summary()


def test_a_campaign_that_has_a_gm_goes_on_after_the_tables_ending():
    match = warptable.start("rpg", ["Ann"], story=story(LEAVE))
    summary = play(match, HAND_BACK, "Kip", "Leave").summary()
    assert (summary["finished"], summary["scene"], match.prompt.topic) == (False, "Home", "next")


def test_no_page_tells_the_host_a_secret_until_they_take_over(server):
    host = Person(server).host("Ann", game="rpg", gm="table", dice="table")
    host.answer({"do": "load-story", "story": SECRETIVE}, "Kip")
    pages = ["", "/log", "/file?name=adventure/", "/panel/graph", "/panel/scene?id=hall"]
    pages.append("/panel/search?q=plu")

    def leaks():
        seen = {page: host.sees(page) for page in pages} | {"api": json.dumps(host.summary)}
        return {page for page, text in seen.items() if "plugh" in text.lower()}

    assert not leaks()
    host.answer(TAKE_OVER)
    assert leaks() >= {"", "/file?name=adventure/", "/panel/scene?id=hall"}
