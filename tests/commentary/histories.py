"""Games as a table keeps them, without a table."""

import msgspec

from warptable.engine.position import Position
from warptable.kit.registry import presenter_for, set_up
from warptable.tables.model import NO_STATE, Step

NAMES = ["Ann", "Bob", "Cy", "Di"]


def history(game_id, answers, players=3, **options):
    opening = Position.opening(set_up(game_id, NAMES[:players], options))
    steps = [(Step(number=0, state=NO_STATE), opening)]
    for number, played in enumerate(opening.play_through(answers), start=1):
        step = Step(
            number=number,
            state=NO_STATE,
            kind=played.prompt.kind,
            topic="" if isinstance(played.answer, dict) else played.prompt.topic,
            seat=played.prompt.seat,
            answer=played.answer,
            events=msgspec.Raw(msgspec.json.encode(played.events)),
        )
        steps.append((step, played.position))
    return steps


def presenter_of(steps):
    return presenter_for(steps[-1][1].game)
