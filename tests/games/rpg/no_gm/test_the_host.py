"""The host plays like anyone else, until they take over."""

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
from tests.web.visiting import Person, open_table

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


def test_no_page_tells_the_host_a_secret_until_they_take_over(server, client):
    options = {"gm": "table", "story": SECRETIVE}
    api, key = open_table(client, game="rpg", players=["Ann"], options=options, answers=["Kip"])
    host = Person(server, api.replace("/api/tables", "/t"))
    host.do("redeem", token=key["Authorization"].split()[1])
    pages = ["", "/log", "/file?name=adventure/", "/panel/graph", "/panel/scene?id=hall"]
    pages.append("/panel/search?q=plu")

    def leaks():
        seen = {page: host.sees(page) for page in pages} | {
            "api": client.get(api, headers=key).text
        }
        return {page for page, text in seen.items() if "plugh" in text.lower()}

    assert not leaks()
    host.answer(TAKE_OVER)
    assert leaks() >= {"", "api", "/file?name=adventure/", "/panel/scene?id=hall"}


def test_a_fight_that_everyone_walked_out_of_is_not_won_on_handing_back():
    match = warptable.start("rpg", ["Ann"], story=story(FIGHT, cast=[foe()]))
    play(match, HAND_BACK, "Kip", "Fight", {"do": "leave", "player": "Ann"})
    play(match, {"do": "join", "player": "Ann"}, {"do": "end-fight"}, HAND_BACK)
    assert (match.summary()["scene"], match.prompt.topic) == ("Hall", "vote")


def test_a_player_with_no_hero_takes_one_that_nobody_plays():
    match = warptable.start("rpg", ["Ann"], story="the-missing-lunch")
    play(match, {"do": "join", "player": "Bob"}, HAND_BACK)
    assert list(match.prompt.options) == ["Gritty", "Hush", "Mr Clank"]
    assert play(match, "Gritty").summary()["players"][1]["figures"] == ["Gritty", "Bob-omb"]


def test_an_adventure_that_is_opened_at_the_table_has_its_own_rules_and_is_played_again(server):
    host = Person(server).host("Ann", game="rpg", gm="table", dice="table")
    assert "A natural 6 always hits" in host.sees()
    host.answer({"do": "load-story", "story": story(LEAVE, GIVE_UP)})
    assert "House rules in this adventure" not in host.sees()
    host.answer("Kip", "Leave")
    assert host.request("GET", f"/new/rpg?like={host.code}").status_code == 200
    host.page = host.do("rematch").json()["go"]
    assert host.summary["scene"] == "Hall"


def test_in_a_terminal_each_scene_is_read_out_and_choices_have_numbers(run):
    typing = ["1", "2", "perfect", "1", "set off"]
    played = run("play", "rpg", "Ann", "--gm", "table", typing=typing).output
    assert "2) Ask the cook what was in it  (Coolness 7: Kip" in played
    assert "Play it steady" in played
    assert "A Thwomp keeps the counter" in played
