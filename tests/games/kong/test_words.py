"""What a newcomer reads: the log, the routes, the tips and the story."""

import re
import shutil
from random import Random

import pytest

from tests.games.kong.climbing import NAMES, Climb
from tests.playing import random_game
from tests.test_released import RELEASED, SUMMARIES
from warptable.commentary.log import entries
from warptable.engine.position import Position
from warptable.engine.prompts import DIE
from warptable.games.kong.screens import places
from warptable.games.kong.screens.story import points_by_source
from warptable.kit.registry import presenter_for, set_up
from warptable.tables.store import FILE_NAME, Store

A_SPACES_NAME = re.compile(r"\d\.\d")
JUMP, HAMMER = "jump-300", "hammer-200"
BARRELS_AHEAD = "1  . . A O . O . . . . . ."


def first_label(climb):
    at = climb.position
    return presenter_for(at.game).label(at.state, at.prompt, at.prompt.options[0])


def tip(climb):
    at = climb.position
    return presenter_for(at.game).tip(at.state, at.prompt)


def told(position, answers):
    return [
        line.text
        for played in position.play_through(answers)
        if not isinstance(played.answer, dict)
        for event in played.events
        for line in presenter_for(played.position.game).tell(event)
    ]


def story(climb, *answers):
    events = [event for each in climb.position.play_through(answers) for event in each.events]
    return [line.text for line in presenter_for(climb.position.game).story(events)]


def test_a_deal_is_one_line_and_so_is_a_latecomers():
    opening = Position.opening(set_up("kong", NAMES, {"hand": 2}))
    assert told(opening, [JUMP] * 6) == ["Everyone is dealt 2 cards."]
    late = [*[JUMP] * 6, 6, 1, 1, {"do": "join", "player": "Di"}, HAMMER, HAMMER]
    assert told(opening, late)[-2:] == ["Ann rolled highest, and starts.", "Di is dealt 2 cards."]


def test_a_deal_that_the_first_release_saved_is_one_line_too(tmp_path):
    shutil.copy(RELEASED / FILE_NAME, tmp_path)
    code = next(code for code, table in SUMMARIES["tables"].items() if table["game"] == "kong")
    with Store(tmp_path) as store, store.reading() as db:
        table = db.table(code)
        log = entries(presenter_for(table.position.game), db.steps(code, 0, table.step), [])
        lines = [line.text for entry in log for line in entry.lines]
    assert [line for line in lines if "dealt" in line] == ["Everyone is dealt 3 cards."]


@pytest.mark.parametrize(
    ("diagram", "roll", "more", "label"),
    [
        (
            BARRELS_AHEAD,
            1,
            {"hands": {"A": [JUMP, HAMMER]}},
            "Jump a barrel: +300 (right 1; 1 nearer)",
        ),
        (BARRELS_AHEAD, 3, {"hands": {"A": [JUMP, HAMMER]}}, "Beat 2 barrels: +500 ("),
        (
            BARRELS_AHEAD,
            3,
            {"hands": {"A": [HAMMER]}},
            "Hammer a barrel: +200. Hit a barrel: −1 card (",
        ),
        (BARRELS_AHEAD, 3, {"piles": {"A": [JUMP] * 3}}, "Hit 2 barrels: −2 cards ("),
        (BARRELS_AHEAD, 1, {"piles": {"A": [JUMP]}, "forfeit": False}, "Hit a barrel: no points ("),
        (BARRELS_AHEAD, 2, {"deck": [JUMP]}, "Hit a barrel: no points. Draw a card ("),
        (
            "1  A . . . . . . . . . . .",
            2,
            {"deck": [JUMP] * 3, "style": "arcade"},
            "Draw an extra card (",
        ),
        (
            "1  A . . . . . . . . . . .",
            2,
            {"deck": [JUMP] * 2, "style": "arcade"},
            "Walk along girder 1 (",
        ),
        ("1  . . . . . A . . . . . .", 2, {}, "Stop on a ladder (right 1, up 1; 2 nearer)"),
        (
            "1  . . . . . A . . . . . .",
            4,
            {},
            "Climb to girder 2 (right 1, up 2, left 1; 4 nearer)",
        ),
        ("6  . . . A . . . . . . . .", 6, {}, "Reach the top: +500 (up 2; 2 nearer)"),
    ],
)
def test_a_route_says_what_it_does(diagram, roll, more, label):
    assert first_label(Climb(diagram, **more).play(roll, "rest")).startswith(label)


@pytest.mark.parametrize(
    "board",
    ["girders", "scaffold", {"girders": [{"spaces": 14, "ladders": [7, 8], "rungs": 3}] * 2}],
)
def test_no_two_routes_read_alike(board):
    board = set_up("kong", NAMES, {"board": board}).board
    for space in board.spaces:
        for roll in DIE:
            routes = board.routes(space, roll)
            assert len({places.in_arrows((space, *route)) for route in routes}) == len(routes)


def test_tips_come_in_the_first_turns_and_then_stop():
    assert "The highest score wins" in tip(Climb("1  . . . . . . . . . . . ."))
    newcomer = Climb(BARRELS_AHEAD, hands={"A": [JUMP] * 3})
    assert "red dots" in tip(newcomer.play(3, "rest"))
    assert "once you play it" in tip(newcomer.play(["1.4", "1.5", "1.6"]))
    assert not tip(newcomer.play(JUMP))
    old_hand = Climb(BARRELS_AHEAD, hands={"A": [JUMP]}, piles={"A": [JUMP]})
    assert not tip(old_hand)
    assert not tip(old_hand.play(3, "rest"))
    assert "costs you points" in tip(Climb(BARRELS_AHEAD, piles={"A": [JUMP]}))


def test_a_player_who_can_reach_the_top_is_told_whether_that_would_lead():
    climb = Climb("6  . . . A . . . . . . . .", piles={"C": [JUMP] * 2}).play(2, "rest")
    assert tip(climb).endswith("You could have 500, against 600.")


def test_the_story_says_where_the_points_came_from():
    climb = Climb("6  . . . O O A . . . . . .", hands={"A": [JUMP, HAMMER]}, piles={"B": [JUMP]})
    assert story(climb, 4, "rest", ["6.5", "6.4", "6.4+", "top"], JUMP, HAMMER)[:2] == [
        "Ann reached the top, and won with the highest score, 1,000 to 300.",
        "Ann scored 1,000: jumps +300, hammers +200, the top +500.",
    ]


@pytest.mark.parametrize(
    ("bonus", "outcome"),
    [
        (200, "Ann reached the top, but Bob won with the highest score, 300 to 200."),
        (300, "Ann reached the top, and won with the highest score, 300, as the top breaks a tie."),
    ],
)
def test_the_story_says_why_the_top_was_or_was_not_enough(bonus, outcome):
    climb = Climb("6  . . . A . . . . . . . .", piles={"B": [JUMP]}, bonus=bonus)
    assert story(climb, 2, "rest", ["6.4+", "top"])[0] == outcome


@pytest.mark.parametrize("style", ["classic", "arcade"])
@pytest.mark.parametrize("seed", range(3))
def test_the_points_add_up_and_no_line_has_a_spaces_name(style, seed):
    game = set_up("kong", NAMES, {"style": style, "board": "scaffold"})
    history, presenter = list(random_game(game, Random(seed))), presenter_for(game)
    events = [event for played in history for event in played.events]
    points = points_by_source(game, events)
    assert tuple(points[seat].total() for seat in range(3)) == events[-1].scores
    lines = [
        *(line for event in events for line in presenter.tell(event)),
        *presenter.story(events),
    ]
    assert not [line.text for line in lines if A_SPACES_NAME.search(line.text)]
