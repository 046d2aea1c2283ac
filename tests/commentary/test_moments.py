from random import Random

import pytest

from tests.commentary.histories import NAMES, history, presenter_of
from tests.playing import random_game
from warptable.commentary.cues import cues_with_moments
from warptable.kit.cues import Moment, Reveal, Travel
from warptable.kit.registry import set_up

ANN_STARTS = [6, 1, 1]
STAGE = "Battlefield"


def last_cues(steps, count=1):
    shown = [step for step, _ in steps[-count:]]
    return cues_with_moments(presenter_of(steps), shown, steps[-count - 1][1], steps[-1][1])


def titles(steps, count=1):
    return [cue.title for cue in last_cues(steps, count) if isinstance(cue, Moment)]


@pytest.mark.parametrize(
    ("answers", "shown"),
    [
        ([1], ["Yoshi's Island 1"]),
        ([1, "cleared"], ["Cleared!", "Ann takes the lead!"]),
        ([1, "died"], ["Ouch!"]),
        ([1, "cleared", 3], ["Yoshi's Island 2"]),
        ([1, "cleared", 3, "cleared"], ["Cleared!", "Bob takes the lead!"]),
        ([1, "cleared", 1, "cleared"], ["Cleared!"]),
        ([3, "cleared", 1, "cleared"], ["Cleared!"]),
        ([{"do": "call-time"}], ["Last round!"]),
        ([3, "cleared", 1, "cleared", {"do": "leave", "player": "Ann"}], []),
    ],
    ids=str,
)
def test_a_level_has_a_card_and_a_result_and_only_an_earned_lead_is_announced(answers, shown):
    assert titles(history("world", [*ANN_STARTS, *answers])) == shown


def test_a_match_is_revealed_then_moved_then_its_news_is_told_and_the_next_is_billed():
    steps = history("smash", [STAGE, ["Cy", "Ann", "Bob"], STAGE], length=2)
    result, *travels, match_point, versus = (
        cue for cue in last_cues(steps, 2) if isinstance(cue, Moment | Travel)
    )
    assert [(each.seat, each.place) for each in result.players] == [(2, 1), (0, 2), (1, 3)]
    assert [each.piece for each in travels] == ["pawn-2", "pawn-0"]
    assert match_point.title == "Match point for Cy!"
    assert [each.note for each in versus.players] == ["Luigi", "Mario", "Random"]


def test_someone_who_stays_on_match_point_is_announced_once():
    answers = [STAGE, ["Cy", "Ann", "Bob"], STAGE, ["Ann", "Cy", "Bob"]]
    shown = titles(history("smash", answers, length=2))
    assert shown == ["Ann wins the match!", "Match point for Ann!"]


@pytest.mark.parametrize(
    ("game_id", "kinds"),
    [
        ("world", {"versus", "result", "match-point", "lead"}),
        ("smash", {"versus", "result", "match-point", "lead"}),
        ("kong", {"versus", "match-point", "lead"}),
    ],
)
def test_a_whole_game_has_each_of_its_moments_and_ends_on_the_reveal(game_id, kinds):
    options = {"lives": 99} if game_id == "world" else {}
    game = random_game(set_up(game_id, NAMES[:3], options), Random(2))
    steps = history(game_id, [played.answer for played in game], **options)
    cues = [cue for end in range(2, len(steps) + 1) for cue in last_cues(steps[:end])]
    assert {cue.kind for cue in cues if isinstance(cue, Moment)} == kinds
    assert cues.index(Reveal()) == len(cues) - 1


def test_a_crowd_that_reaches_match_point_together_is_counted_and_not_named():
    steps = history("smash", [STAGE, NAMES[:4]], players=4, length=1)
    assert titles(steps)[1] == "Match point for 3 players!"


def test_the_first_match_is_billed_once_a_shuffle_is_done_and_a_head_start_is_no_lead():
    options = {"shuffle": True, "length": 3, "stages": "in-order", "head_starts": [0, 1, 0]}
    steps = history("smash", ["Link", "Kirby", "Ness"], **options)
    assert titles(steps[:-1]) == []
    (versus,) = (cue for cue in last_cues(steps, 3) if isinstance(cue, Moment))
    assert [each.note for each in versus.players] == ["Link", "Kirby", "Link"]


def test_an_arcade_climb_bills_its_head_starts_and_calls_none_of_them_a_lead():
    steps = history("kong", ANN_STARTS, style="arcade", hand=0)
    (versus,) = (cue for cue in last_cues(steps) if isinstance(cue, Moment))
    notes = [each.note for each in versus.players]
    assert notes == ["Goes first", "Head start +75", "Head start +150"]


def test_an_arcade_climb_announces_its_last_round_once_and_no_match_point_after_it():
    game = random_game(set_up("kong", NAMES[:3], {"style": "arcade"}), Random(3))
    steps = history("kong", [played.answer for played in game], style="arcade")
    cues = [cue for end in range(2, len(steps) + 1) for cue in last_cues(steps[:end])]
    kinds = [cue.kind for cue in cues if isinstance(cue, Moment)]
    assert kinds.count("last-round") == 1
    assert "match-point" not in kinds[kinds.index("last-round") :]


@pytest.mark.parametrize("game_id", ["world", "kong"])
def test_a_latecomer_sets_off_no_moment(game_id):
    options = {"hand": 0} if game_id == "kong" else {}
    assert titles(history(game_id, [*ANN_STARTS, {"do": "join", "player": "Di"}], **options)) == []
