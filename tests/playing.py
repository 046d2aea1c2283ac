"""Seeded random play, for any game."""

from warptable.engine.position import Position

LONGEST_GAME = 20_000


def is_a_ranking(prompt):
    return prompt.kind == "report" and prompt.player is None


def listed_answers(prompt):
    return [prompt.options] if is_a_ranking(prompt) else prompt.options


def random_answer(prompt, random):
    if prompt.kind == "chance":
        return random.choices(prompt.options, prompt.weights)[0]
    if is_a_ranking(prompt):
        return random.sample(prompt.options, len(prompt.options))
    return random.choice(prompt.options)


def random_game(game, random):
    """Every answer of one game, as `Played`."""
    position = Position.opening(game)
    for _ in range(LONGEST_GAME):
        if position.prompt is None:
            return
        played = position.play(random_answer(position.prompt, random))
        position = played.position
        yield played
    raise AssertionError(f"{game.id} did not end in {LONGEST_GAME} answers")
