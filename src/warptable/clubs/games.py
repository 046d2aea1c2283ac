"""One game of a club's history: its result, with each seat put down to a member or a guest."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypeAlias, TypeVar

from warptable.clubs.model import GUEST
from warptable.clubs.results import Result
from warptable.clubs.storage import Links
from warptable.kit.scorekeeper import Order

T = TypeVar("T")
Who: TypeAlias = int | str
"""A member's id, or a guest's name."""


class Game(NamedTuple):
    code: str
    result: Result
    who: tuple[Who | None, ...]
    """For each seat. A bot is None."""
    places: Mapping[Who, int]
    """Among its people alone, if it was a contest between two or more."""
    winners: frozenset[Who]
    orders: tuple[Order, ...]
    """What is rated, by member's id. Bots and guests are left out."""

    @classmethod
    def of(cls, code: str, result: Result, links: Links) -> "Game":
        entrants = result.entrants
        who = tuple(None if e.is_a_bot else links.get(e.name, GUEST) or e.name for e in entrants)
        people = [(one, e) for one, e in zip(who, entrants, strict=True) if one is not None]
        ids = {seat: one for seat, one in enumerate(who) if isinstance(one, int)}
        orders = (
            _ranked((ids[seat], place) for seat, place in order if seat in ids)
            for order in result.orders
        )
        return cls(
            code,
            result,
            who,
            places=_ranked((one, e.place) for one, e in people if e.place),
            winners=frozenset(one for one, e in people if e.has_won),
            orders=tuple(tuple(order.items()) for order in orders if order),
        )

    @property
    def at(self) -> float:
        return self.result.at


def _ranked(placed: Iterable[tuple[T, int]]) -> dict[T, int]:
    """Places with the gaps closed, or none for one alone. One who had two seats has the better."""
    best: dict[T, int] = {}
    for one, place in sorted(placed, key=lambda each: each[1]):
        best.setdefault(one, place)
    numbers = list(best.values())
    return {one: numbers.index(place) + 1 for one, place in best.items()} if len(best) > 1 else {}
