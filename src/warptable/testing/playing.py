"""Seeded random play, in which people also come and go."""

import json
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any, TypeAlias

from warptable.engine.capabilities.game_master import GameMaster
from warptable.engine.capabilities.roster import CALL_TIME, JOIN, LEAVE, Roster
from warptable.engine.errors import AnswerError
from warptable.engine.game import AnyGame
from warptable.engine.position import Played, Position
from warptable.engine.prompts import Prompt
from warptable.kit.registry import find_plugin

MakeAnswer: TypeAlias = Callable[[Any, Prompt, Random], object]
"""Gives an answer or a command to try, for a state and its prompt. The rules may refuse it."""

MARKUP = "<marquee>"
NAMES = (f"Ann{MARKUP}", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
LONGEST_GAME, LENGTH_OF_AN_ENDLESS_GAME = 20_000, 150
CHANCE_OF_COMING_OR_GOING, CHANCE_OF_TIME = 0.15, 0.01


def require(is_so: object, problem: str) -> None:
    """Like `assert`, which `python -O` would leave out."""
    if not is_so:
        raise AssertionError(problem)


def as_json(value: object) -> Any:
    return json.loads(json.dumps(value))


def random_game(game: AnyGame, seed: int, make_answer: MakeAnswer | None) -> list[Played]:
    """Every answer of one game. With an odd seed, people come and go if the game lets them."""
    random, position = Random(seed), Position.opening(game)
    history: list[Played] = []
    has_an_end = not game.has(GameMaster)
    for _ in range(LONGEST_GAME if has_an_end else LENGTH_OF_AN_ENDLESS_GAME):
        if position.prompt is None:
            return history
        tries = [*_roster_commands(position, random)] if seed % 2 else []
        if make_answer:
            tries.append(make_answer(position.state, position.prompt, random))
        if played := _first_accepted(position, tries) or _listed(position, random):
            position = played.position
            history.append(played)
    require(not has_an_end, f"Random play did not end the game in {LONGEST_GAME:,} answers.")
    return history


def _roster_commands(position: Position, random: Random) -> Iterator[object]:
    if position.game.has(Roster):
        if random.random() < CHANCE_OF_TIME:
            yield {"do": CALL_TIME}
        if random.random() < CHANCE_OF_COMING_OR_GOING:
            yield {"do": random.choice((JOIN, LEAVE)), "player": random.choice(NAMES[:5])}


def _first_accepted(position: Position, tries: Sequence[object]) -> Played | None:
    for answer in tries:
        try:
            return position.play(as_json(answer))
        except AnswerError:
            continue
    return None


def _listed(position: Position, random: Random) -> Played | None:
    """A report's options are only a guide, so the game's lab model makes that."""
    prompt = position.pending()
    if not prompt.options:
        return None
    if prompt.kind != "report":
        return position.play(random.choices(prompt.options, prompt.weights)[0])
    model = find_plugin(position.game.id).model.at(position.game, position.state)
    return position.play(as_json(model.answer(position.state, prompt, random)))
