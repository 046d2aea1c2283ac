from itertools import islice
from random import Random

import pytest

from tests.games.kong.climbing import Climb
from tests.playing import random_game
from tests.tables.sitting import HOST, Sitting
from warptable.engine.position import Position
from warptable.games.kong.bots import Search, greedy
from warptable.kit.registry import set_up
from warptable.tables import bots, play, seats
from warptable.tables.errors import NotAllowedError

QUICK_SEARCH = Search(budget=40)
NO_RED_DOTS = {"girders": [{"spaces": 12, "ladders": [9], "red_dots": []}]}


def choose(bot, position, seed=0):
    return bot(position.game, position.state, position.prompt, Random(seed))


@pytest.mark.parametrize("bot", [greedy, QUICK_SEARCH])
def test_a_bot_finishes_when_that_wins_and_not_when_it_loses(bot):
    more = {"diagram": "6  . . . A . . . . . . . .", "deck": ["jump-100"]}
    assert choose(bot, Climb(**more).play(2, "rest").position)[-1] == "top"
    behind = Climb(**more, piles={"B": ["hammer-400"] * 2}).play(2, "rest")
    assert choose(bot, behind.position)[-1] != "top"


def test_search_is_repeatable_for_a_seed_and_a_budget():
    game = set_up("kong", ["Ann", "Bob"], {})
    positions = [played.position for played in islice(random_game(game, Random(1)), 200)]
    choices = [position for position in positions if position.prompt.kind == "choice"]
    moves = [[choose(QUICK_SEARCH, each, seed) for each in choices] for seed in (1, 1, 2)]
    assert moves[0] == moves[1] != moves[2]


@pytest.mark.parametrize("bot", [greedy, QUICK_SEARCH])
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"bonus": 0},
        {"hand": 16, "red_die": ["rest"]},
        {"board": NO_RED_DOTS, "bonus": 0},
        {"style": "arcade", "board": NO_RED_DOTS, "red_die": ["rest"], "bonus": 0},
    ],
    ids=str,
)
def test_games_between_bots_end(bot, options):
    position, random = Position.opening(set_up("kong", ["A", "B", "C"], options)), Random(2)
    for _ in range(3000):
        if prompt := position.prompt:
            chance = prompt.weights and random.choices(prompt.options, prompt.weights)[0]
            position = position.play(
                chance or bot(position.game, position.state, prompt, random)
            ).position
    assert position.winners


def test_at_a_table_one_press_rolls_both_dice_but_a_program_sees_each(store):
    sitting = Sitting(store, "kong", "table", answers=[2, 1], options={"hand": 0})
    sitting.answer(HOST)
    assert sitting.table.position.prompt.topic == "red"
    sitting.undo(HOST)
    with store.writing() as db:
        play.answer(
            db, sitting.code, db.tokens(HOST, sitting.code), sitting.table.seq, follow_up=True
        )
    assert len(sitting.answers) >= 5
    sitting.undo(HOST)
    assert sitting.answers == [2, 1]


def test_a_player_may_leave_their_cards_to_a_bot_and_ask_for_hints(store):
    hands = ["jump-100", "hammer-300"] * 2
    to_a_barrel = [
        2,
        1,
        6,
        "rest",
        ["1.1", "1.2", "1.3", "1.4", "1.5", "1.6"],
        2,
        "rest",
        ["1.1", "1.2"],
    ]
    to_a_barrel += [5, "rest", ["1.7", "1.7+", "2.7", "2.8", "2.9"]]
    sitting = Sitting(
        store, "kong", phones=["Ann", "Bob"], answers=hands + to_a_barrel, options={"hand": 2}
    )
    assert bots.bot_to_play(sitting.table) is None
    with pytest.raises(NotAllowedError):
        sitting.do("Bob", seats.set_autoplay, "Ann", True)
    with pytest.raises(NotAllowedError):
        bots.adviser(sitting.table, [sitting.table.seats[1].token])
    assert bots.adviser(sitting.table, [sitting.table.seats[0].token]) == "search"
    table = sitting.do("Ann", seats.set_autoplay, "Ann", True)
    assert bots.BotRequest.at(table, bots.bot_to_play(table)).think() == "hammer-300"


def test_a_whole_game_against_a_bot_in_the_terminal(run):
    typing = ["", "auto", *["", "hint", "1"] * 2, *["", "1"] * 200]
    played = run("play", "kong", "Ann", "--bot", "greedy", "--board", "scaffold", typing=typing)
    for words in (
        "Greedy Bot rolls white",
        "O barrel",
        "Play my cards for me: on",
        "reached the top",
    ):
        assert words in played.output
