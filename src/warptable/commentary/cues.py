"""What screens act out for a run of steps."""

from collections.abc import Sequence

from warptable.kit.cues import Cue, Throw
from warptable.kit.presenter import AnyPresenter
from warptable.tables.model import Step


def cues_of(presenter: AnyPresenter, steps: Sequence[Step]) -> list[Cue]:
    cues: list[Cue] = []
    for step in steps:
        if step.topic in presenter.throws and cues[-1:] != [Throw()]:
            cues.append(Throw())
        for event in step.read_events(presenter.game):
            cues += presenter.cues(event)
    return cues
