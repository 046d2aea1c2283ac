"""What screens act out for a run of steps."""

from collections.abc import Iterator, Sequence

from warptable.engine.capabilities.roster import Joined, Returned, TimeCalled
from warptable.engine.dispatch import EngineEvent
from warptable.engine.position import Position
from warptable.engine.rolloff import Starts
from warptable.engine.wording import count, listing
from warptable.kit.cues import Billing, Cue, Moment, Reveal, Sound, Throw
from warptable.kit.places import leader
from warptable.kit.presenter import AnyPresenter
from warptable.kit.registry import presenter_for
from warptable.tables.model import Step

MOST_NAMES_ON_A_RIBBON = 2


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
        has_just_begun = any(isinstance(event, Starts) for event in events)
        cues.append(_last_round(presenter, before, after))
        # Nobody earns a lead by a head start, or by another's leaving.
        if not has_just_begun and before.attendance == after.attendance:
            cues += _race_news(presenter, before, after)
        cues.append(show.versus(events, after.state))
    elif steps:
        cues.append(Reveal())
    return [cue for cue in cues if cue is not None]


def _last_round(presenter: AnyPresenter, before: Position, after: Position) -> Moment | None:
    def reason(position: Position) -> str:
        if position.attendance.is_time_called:
            return "The host has called time."
        return presenter_for(position.game, presenter.viewer).show.last_round(position.state)

    if reason(before) or not reason(after):
        return None
    return Moment("last-round", f"Last {presenter.round_name}!", reason(after))


def _race_news(presenter: AnyPresenter, before: Position, after: Position) -> Iterator[Moment]:
    """Who has just reached match point, and who has just taken the lead."""
    show, names = presenter.show, after.game.players
    close = {
        seat: stakes
        for seat in range(len(names))
        if (stakes := show.match_point(after.state, seat))
        and not show.match_point(before.state, seat)
    }
    if close:
        is_a_crowd = len(close) > MOST_NAMES_ON_A_RIBBON
        who = count(len(close), "player") if is_a_crowd else listing(names[s] for s in close)
        title = show.match_point_title.format(who)
        yield Moment("match-point", title, close[min(close)], tuple(map(Billing, close)))
    ahead = leader(presenter, after)
    if ahead is not None and ahead not in close and ahead != leader(presenter, before):
        yield Moment("lead", f"{names[ahead]} takes the lead!", players=(Billing(ahead),))
