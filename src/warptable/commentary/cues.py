"""What screens act out for a run of steps."""

from collections.abc import Iterator, Sequence

from warptable.commentary.places import leader
from warptable.engine.capabilities.roster import Joined, Returned, TimeCalled
from warptable.engine.dispatch import EngineEvent
from warptable.engine.position import Position
from warptable.engine.wording import listing
from warptable.kit.cues import Billing, Cue, Moment, Reveal, Sound, Throw
from warptable.kit.presenter import AnyPresenter
from warptable.tables.model import Step


def cues_of(presenter: AnyPresenter, steps: Sequence[Step]) -> list[Cue]:
    """The dice, the pieces and the sounds."""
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


def cues_with_moments(
    presenter: AnyPresenter, steps: Sequence[Step], before: Position, after: Position
) -> list[Cue]:
    """The result, then the pieces, then what that has changed, and then what comes next."""
    show = presenter.show
    events = [event for step in steps for event in step.read_events(presenter.game)]
    cues = [show.result(events), *cues_of(presenter, steps)]
    if after.prompt:
        cues += [*_news(presenter, before, after), show.versus(events, after.state)]
    elif steps:
        cues.append(Reveal())
    return [cue for cue in cues if cue is not None]


def _news(presenter: AnyPresenter, before: Position, after: Position) -> Iterator[Moment]:
    if after.attendance.is_time_called and not before.attendance.is_time_called:
        yield Moment("last-round", f"Last {presenter.round_name}!", "The host has called time.")
    if before.attendance != after.attendance:
        return  # Nobody earns a lead by another's leaving.

    show, names = presenter.show, after.game.players
    close = {
        seat: stakes
        for seat in range(len(names))
        if (stakes := show.match_point(after.state, seat))
        and not show.match_point(before.state, seat)
    }
    if close:
        title = show.match_point_title.format(listing(names[seat] for seat in close))
        yield Moment("match-point", title, close[min(close)], tuple(map(Billing, close)))
    ahead = leader(presenter, after)
    if ahead is not None and ahead not in close and ahead != leader(presenter, before):
        yield Moment("lead", f"{names[ahead]} takes the lead!", players=(Billing(ahead),))
