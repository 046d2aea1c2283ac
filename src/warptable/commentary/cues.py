"""What screens act out for a run of steps."""

from collections.abc import Sequence

from warptable.engine.capabilities.roster import Joined, Returned, TimeCalled
from warptable.engine.dispatch import EngineEvent
from warptable.kit.cues import Cue, Sound, Throw
from warptable.kit.presenter import AnyPresenter
from warptable.tables.model import Step


def cues_of(presenter: AnyPresenter, steps: Sequence[Step]) -> list[Cue]:
    cues: list[Cue] = []
    for step in steps:
        if step.topic in presenter.throws and step.answer is not None and cues[-1:] != [Throw()]:
            cues.append(Throw())
        for event in step.read_events(presenter.game):
            if not isinstance(event, EngineEvent):
                cues += presenter.cues(event)
            elif isinstance(event, Joined | Returned | TimeCalled):
                cues.append(Sound("bonus"))
    return cues
