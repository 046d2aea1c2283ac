"""The log's lines for rolling to see who starts."""

from collections.abc import Iterator, Sequence

from warptable.engine.game import Event
from warptable.engine.rolloff import RolledForOrder, Starts, TiedForOrder
from warptable.engine.wording import listing
from warptable.kit.presenter import Line


def tell_roll_off(event: Event, names: Sequence[str], rule: int) -> Iterator[Line]:
    match event:
        case RolledForOrder(seat, die):
            yield Line(f"{names[seat]} rolls {die} to see who starts.", seat)
        case TiedForOrder(seats, die):
            tied = listing(names[seat] for seat in seats)
            yield Line(f"{tied} tie on {die}, and roll again.", rule=rule)
        case Starts(seat):
            yield Line(f"{names[seat]} rolled highest, and starts.", seat, rule)
