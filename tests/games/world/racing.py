"""Sets a race up in the middle, with Ann to roll."""

from warptable import Match
from warptable.engine.position import Position
from warptable.games.world.rules.overworld import BUILT_IN, overworld_of
from warptable.games.world.rules.state import Race, Racer
from warptable.kit.registry import set_up

OVERWORLD = overworld_of(BUILT_IN)
START, TILES = OVERWORLD.start, OVERWORLD.tiles


def position(space=START, coin=None, players=("Ann", "Bob"), **options):
    game = set_up("world", players, options)
    others = [Racer(START, game.options.lives) for _ in players[1:]]
    return Position(game, Race((Racer(space, game.options.lives, coin), *others), roll_off=None))


def ann_on(space=START, **set_up):
    return Match(position(space, **set_up))


def play(match, *answers):
    for answer in answers:
        match.answer(answer)
    return match


def ann(match):
    """Her space and lives."""
    summary = match.summary()["players"][0]
    return summary["space"], summary["lives"]


def asks(match):
    return match.prompt.player, match.prompt.topic


BOB_TAKES_A_TURN = (1, {"result": "died", "one_ups": 1})
