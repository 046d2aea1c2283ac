"""Rules 31 to 33."""

import pytest

import warptable
from tests.games.rpg.no_gm.stories import (
    EITHER_WAY,
    GIVE_UP,
    LEAVE,
    ending,
    figures,
    party,
    play,
    story,
)

THREE = ("Kip", "Gritty", "Hush")
ABSTAIN = "I leave it to the others"


def climb(difficulty, **more):
    check = {"stat": "speed", "difficulty": difficulty, **more}
    return story({"text": "Climb", "check": check, **EITHER_WAY})


def sheet(match, name="Kip"):
    position = match._position
    return position.game.session(position.state).sheet(position.state.stage.named[name])


def hero(match):
    return sheet(match).character


def speed(name):
    return sheet(party(story(LEAVE), name), name)["speed"]


def test_a_vote_is_over_once_the_rest_could_not_change_it():
    match = play(party(story(LEAVE, GIVE_UP), *THREE), "Leave", "Leave")
    assert (ending(match), match.summary()["winners"]) == ("home", ["Ann", "Bob", "Cy"])


def test_nobody_wins_a_bad_ending():
    summary = play(party(story(LEAVE, GIVE_UP)), "Give up").summary()
    assert (summary["finished"], summary["ending"], summary["winners"]) == (True, "jail", [])


def test_the_dice_break_a_tie_among_the_leaders_alone():
    adventure = story(LEAVE, GIVE_UP, {"text": "Wait"})
    match = play(party(adventure, *THREE), "Leave", "Give up", ABSTAIN)
    assert (match.prompt.kind, list(match.prompt.options)) == ("chance", ["Leave", "Give up"])
    assert ending(play(match, "Give up")) == "jail"


def test_anyone_can_vote_out_of_turn_and_change_their_mind():
    votes = [("Cy", "Leave"), ("Cy", "Give up"), ("Bob", "Give up")]
    picks = ({"do": "pick", "by": by, "choice": choice} for by, choice in votes)
    assert ending(play(party(story(LEAVE, GIVE_UP), *THREE), *picks)) == "jail"


def test_no_vote_waits_for_someone_who_has_left():
    match = play(party(story(LEAVE, GIVE_UP), "Kip", "Hush"), "Leave")
    assert ending(play(match, {"do": "leave", "player": "Bob"})) == "home"


def test_a_latecomer_picks_a_hero_and_then_votes():
    match = play(party(story(LEAVE, GIVE_UP)), {"do": "join", "player": "Bob"})
    assert (match.prompt.player, "Kip" in match.prompt.options) == ("Bob", False)
    assert play(match, "Hush", "Leave").prompt.player == "Bob"


def test_a_vote_goes_on_while_a_latecomer_is_choosing():
    match = play(party(story(LEAVE, GIVE_UP), "Kip", "Hush"), "Leave")
    play(match, {"do": "join", "player": "Cy"}, {"do": "pick", "by": "Bob", "choice": "Leave"})
    assert ending(match) == "home"


@pytest.mark.parametrize(
    ("timing", "bonus"),
    [(["miss"], 0), (["steady"], 1), (["good"], 1), (["perfect"], 2), (["flourish", "perfect"], 3)],
)
def test_a_timed_hit_is_a_recorded_choice_that_adds_to_the_roll(timing, bonus):
    adventure = climb(speed("Kip") + 3 + bonus)
    assert ending(play(party(adventure), "Climb", *timing, 2)) == "jail"
    match = play(party(adventure), "Climb", *timing, 3)
    assert (ending(match), match.record()["answers"][2:-1]) == ("home", timing)


def test_a_description_counts_once_a_scene():
    check = {"stat": "speed", "difficulty": 5}
    adventure = story({"text": "Hop", "check": check}, {"text": "Skip", "check": check}, LEAVE)
    match = play(party(adventure), "Hop", "flourish", "steady", 3, "Skip")
    assert (match.prompt.topic, "flourish" in match.prompt.options) == ("timing", False)


def test_the_likeliest_hero_rolls():
    assert speed("Kip") > speed("Mr Clank")
    match = play(party(climb(9), "Mr Clank", "Kip"), "Climb", "Climb")
    assert match.prompt.player == "Bob"


@pytest.mark.parametrize(("last", "reached"), [(2, "home"), (1, "jail")])
def test_when_everyone_rolls_their_average_counts(last, reached):
    together = speed("Kip") + speed("Hush") + 6 + 2
    difficulty, odd = divmod(together + 1, 2)
    match = play(party(climb(difficulty, everyone=True), "Kip", "Hush"), "Climb", "Climb")
    assert ending(play(match, "miss" if odd else "steady", 6, "miss", last)) == reached


@pytest.mark.parametrize(
    ("when", "is_offered"),
    [
        ({"race": "koopa"}, True),
        ({"race": "boo"}, False),
        ({"hometown": "sewers"}, True),
        ({"race": "koopa", "hometown": "sewers"}, False),
        ({"class": "paratroopa"}, False),
        ({"item": "green-shell"}, True),
        ({"item": "pow-block"}, False),
        ({"coins": 6}, True),
        ({"coins": 7}, False),
    ],
)
def test_a_condition_must_be_true_of_one_hero(when, is_offered):
    match = party(story(LEAVE, GIVE_UP | {"when": when}), "Kip", "Hush")
    assert ("Give up" in match.prompt.options) == is_offered


def test_flags_open_and_close_choices():
    search = {"text": "Search", "then": {"set": ["key"]}}
    knock = {"text": "Knock", "when": {"unless": ["key"]}}
    match = party(story(search, knock, LEAVE | {"when": {"flags": ["key"]}}, GIVE_UP))
    assert list(match.prompt.options) == ["Search", "Knock", "Give up", ABSTAIN]
    assert list(play(match, "Search").prompt.options) == ["Leave", "Give up", ABSTAIN]


def test_going_round_again_earns_nothing_more_and_harm_knocks_nobody_out():
    lap = {"text": "Lap", "then": {"to": "hall", "xp": 1, "coins": 2, "hp": -99}}
    match = play(party(story(lap, LEAVE)), "Lap", "Lap")
    assert (hero(match).xp, hero(match).coins, figures(match)["Kip"]["hp"]) == (1, 8, 1)


def test_a_level_is_taken_as_soon_as_it_can_be_paid_for():
    match = play(party(story({"text": "Study", "then": {"xp": 5}}, LEAVE)), "Study")
    play(match, "smarts", "smarts", "no-class")
    assert (hero(match).level, match.prompt.topic) == (2, "vote")


def test_a_player_shops_only_where_there_is_a_shop():
    buying = {"do": "buy", "by": "Ann", "who": "Kip", "item": "food"}
    assert hero(play(party(story(LEAVE, shop=True)), buying)).count("food") == 3
    with pytest.raises(warptable.AnswerError, match="shop"):
        play(party(story(LEAVE)), buying)


def test_an_adventure_that_is_played_in_circles_is_stopped(monkeypatch):
    monkeypatch.setattr("warptable.games.rpg.rules.table_gm.running.MOST_CHOICES_MADE", 3)
    match = party(story({"text": "Lap", "then": {"to": "hall"}}, LEAVE))
    assert ending(play(match, "Lap", "Lap", "Lap")) == "unfinished"
