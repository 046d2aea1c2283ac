"""Who is in which place, with those who are level sharing one."""

from collections.abc import Hashable

from msgspec import Struct

from warptable.engine.position import Position
from warptable.kit.presenter import AnyPresenter, Standing


class Place(Struct, frozen=True):
    standing: Standing
    number: int
    is_shared: bool

    @property
    def seat(self) -> int:
        return self.standing.seat


def places(presenter: AnyPresenter, position: Position) -> list[Place]:
    """Everyone, from first to last. Winners come first, and those who are away come last."""
    show, state = presenter.show, position.state
    winners, away = position.game.winners(state), position.attendance.away

    def order(standing: Standing) -> tuple[bool, bool, tuple[float, ...]]:
        seat = standing.seat
        return seat in winners, seat not in away, show.merit(state, seat) or ()

    def level(standing: Standing) -> Hashable:
        has_won, is_here, merit = order(standing)
        return has_won or (is_here, merit or standing.score)

    standings = sorted(presenter.standings(state), key=order, reverse=True)
    levels = [level(standing) for standing in standings]
    return [
        Place(standing, levels.index(own) + 1, levels.count(own) > 1)
        for standing, own in zip(standings, levels, strict=True)
    ]


def leader(presenter: AnyPresenter, position: Position) -> int | None:
    """The seat that is ahead of everyone else who is here, if one is."""
    show, away = presenter.show, position.attendance.away
    merits = {
        seat: merit
        for seat in range(len(position.game.players))
        if seat not in away and (merit := show.merit(position.state, seat))
    }
    best = max(merits.values(), default=None)
    leaders = [seat for seat in merits if merits[seat] == best]
    return leaders[0] if len(leaders) == 1 else None
