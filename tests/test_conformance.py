"""What every registered game must do, under seeded random play."""

import json
from functools import cache
from random import Random

import msgspec
import pytest

import warptable
from tests.playing import listed_answers, random_game
from warptable.engine.options import describe
from warptable.engine.position import Position
from warptable.engine.records import write_record
from warptable.kit.registry import all_games, set_up

NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
NONSENSE = [None, True, 4.0, -7, "", "no such thing", [], [[]], ["?"], {}, {"result": []}]
GAMES_THAT_END = [game for game in all_games() if not game.has_game_master]
GAMES_EACH = 3
ENOUGH_ANSWERS = 1500


def variants(game):
    """The defaults with the fewest and most players, then each choice and switch by itself."""
    fewest = game.player_counts[0]
    yield fewest, {}
    yield game.players_for(game.options_type())[-1], {}
    for option in describe(game.options_type).values():
        for value in (True, False) if option.form == "switch" else option.choices:
            if value != option.default:
                yield fewest + 1, {option.name: value}


@cache
def play_some(game_id, players, options):
    game = set_up(game_id, NAMES[:players], dict(options))
    histories = []
    while len(histories) < GAMES_EACH and sum(map(len, histories)) < ENOUGH_ANSWERS:
        histories.append(list(random_game(game, Random(len(histories)))))
    return game, histories


@pytest.fixture(
    params=[
        pytest.param((game.id, players, tuple(options.items())), id=f"{game.id}-{players}{options}")
        for game in GAMES_THAT_END
        for players, options in variants(game)
    ]
)
def games(request):
    return play_some(*request.param)


def positions(games):
    game, histories = games
    return [Position.opening(game)] + [p.position for history in histories for p in history]


def test_games_end_with_a_winner_and_not_before(games):
    for position in positions(games):
        assert bool(position.winners) == (position.prompt is None)


def test_prompts_have_distinct_options_and_whole_weights(games):
    for prompt in filter(None, (position.prompt for position in positions(games))):
        assert len(set(prompt.options)) == len(prompt.options) > 0
        if prompt.kind == "chance":
            assert len(prompt.weights) == len(prompt.options)
            assert all(type(weight) is int and weight > 0 for weight in prompt.weights)
        else:
            assert prompt.weights is None


def test_every_listed_answer_is_accepted_as_json(games):
    for position in positions(games):
        for answer in listed_answers(position.prompt) if position.prompt else ():
            assert position.play(json.loads(json.dumps(answer))).answer == answer


def test_a_wrong_answer_changes_nothing(games):
    game, (history, *_) = games
    match = warptable.replay(write_record(game, []))
    for played in [*history, None]:
        before = match.summary(), match.record()
        for wrong in NONSENSE:
            with pytest.raises(warptable.AnswerError):
                match.answer(wrong)
        assert (match.summary(), match.record()) == before
        if played:
            match.answer(played.answer)


def test_a_state_survives_a_save_at_any_prompt(games):
    for position in positions(games):
        loaded = Position.load(position.game, position.save())
        assert (loaded.state, loaded.prompt) == (position.state, position.prompt)
        assert hash(loaded.state) == hash(position.state)


def test_events_survive_a_save(games):
    game, histories = games
    events = [event for history in histories for played in history for event in played.events]
    assert msgspec.json.decode(msgspec.json.encode(events), type=list[game.event_type]) == events


def test_a_record_replays_to_the_same_state(games):
    game, histories = games
    for history in histories:
        record = json.loads(json.dumps(write_record(game, [p.answer for p in history])))
        again = set_up(record["game"], record["players"], record["options"])
        replayed = Position.opening(again).play_through(record["answers"])
        assert [p.position.state for p in replayed] == [p.position.state for p in history]
        assert warptable.replay(record).summary() == history[-1].position.summary()
