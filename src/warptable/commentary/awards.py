"""One true and kind thing for each player at the end."""

from collections import Counter
from collections.abc import Iterator, Sequence

from warptable.engine.game import Event
from warptable.engine.position import Position
from warptable.engine.wording import count
from warptable.kit.places import Place, leader
from warptable.kit.presenter import AnyPresenter
from warptable.kit.registry import presenter_for
from warptable.kit.show import Award, for_the_most


def awards(
    presenter: AnyPresenter,
    events: Sequence[Event],
    turns: Sequence[Position],
    places: Sequence[Place],
) -> dict[int, Award]:
    """Each seat's award. The last place picks first, and a title is repeated only if need be."""
    earned = [*presenter.show.awards(events), *_in_any_game(presenter, turns)]
    given: dict[int, Award] = {}
    for place in reversed(places):
        own = [award for award in earned if award.seat == place.seat]
        taken = {award.title for award in given.values()}
        fresh = [award for award in own if award.title not in taken]
        given[place.seat] = (fresh or own or [_for_playing(presenter, turns, place)])[0]
    return given


def _in_any_game(presenter: AnyPresenter, turns: Sequence[Position]) -> Iterator[Award]:
    leaders = (leader(presenter_for(turn.game, presenter.viewer), turn) for turn in turns)
    led = Counter(seat for seat in leaders if seat is not None)
    yield from for_the_most(
        "Front runner", led, lambda most: f"Led for {count(most, *presenter.turn_names)}"
    )


def _for_playing(presenter: AnyPresenter, turns: Sequence[Position], place: Place) -> Award:
    seat = place.seat
    if place.number == 1:
        return Award(seat, "Champion", "Came out on top")
    present = sum(seat < len(t.game.players) and seat not in t.attendance.away for t in turns)
    stay = count(present, *presenter.turn_names)
    return Award(seat, "Good company", f"At the table for {stay}" if present else "Came along")
