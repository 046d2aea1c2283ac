"""Items, stages and fighters as people name them, and why a name cannot be taken."""

from collections.abc import Sequence

from warptable.engine.errors import IllegalAnswerError
from warptable.engine.names import matching
from warptable.engine.prompts import Answer, Prompt
from warptable.engine.wording import quote, suggestion
from warptable.games.smash.rules.editions import SMASH_BALL, Edition
from warptable.games.smash.rules.state import Race


def read_choice(edition: Edition, race: Race, prompt: Prompt, typed: str) -> str:
    for name in matching(typed, prompt.options):
        return name
    what = "fighter" if prompt.topic == "shuffle" else prompt.topic.removesuffix("-pick")
    if prompt.topic == "shuffle" and (drawn := matching(typed, race.shuffled)):
        raise IllegalAnswerError(f"{drawn[0]} is on the board already.")
    for name in matching(typed, {"item": edition.items, "stage": edition.stages}.get(what, ())):
        if name == SMASH_BALL:
            raise IllegalAnswerError("The Smash Ball is always on, so nobody picks it.")
        if prompt.topic != "stage" and name in race.item_picks + race.stage_picks:
            raise IllegalAnswerError(f"{name} has been picked already.")
        raise IllegalAnswerError(f"{name} is not on this game's list.")
    hint = suggestion(typed, prompt.options)
    raise IllegalAnswerError(f"There is no {what} {quote(typed)} to choose. {hint}")


def read_strike(race: Race, allowed: Sequence[str], typed: object) -> Answer:
    """Rule 23."""
    assert race.stage
    if not isinstance(typed, str) or not matching(typed, [race.stage]):
        raise IllegalAnswerError(f"Only this match's stage, {race.stage}, can be struck.")
    if len(allowed) == 1:
        raise IllegalAnswerError(f"{race.stage} is the only stage left, so it cannot be struck.")
    return {"strike": race.stage}
