"""Turns that go round the table in seat order, and the last round once time is called."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct


class Round(Struct, frozen=True, cache_hash=True, omit_defaults=True):
    first: int = 0
    """The seat that won the roll to start. Every round begins there, whoever is away."""
    played: tuple[int, ...] = ()
    """Those who have had this round's turn."""


@lru_cache(maxsize=4096)
def next_turn(
    now: Round, turn: int, playing: Sequence[int], is_the_last: bool, *, is_skipped: bool = False
) -> tuple[int, Round] | None:
    """Who follows `turn` among the seats `playing`, and in what round. None ends the last round.

    In the last round, someone who was not here as their place passed plays at its end.
    """

    def place(seat: int) -> tuple[bool, int]:
        return seat < now.first, seat

    played = now.played if is_skipped else (*now.played, turn)
    waiting = sorted((seat for seat in playing if seat not in played), key=place)
    later = [seat for seat in waiting if place(seat) > place(turn)]
    if later or (is_the_last and waiting):
        return (later or waiting)[0], Round(now.first, played)
    return None if is_the_last else (min(playing, key=place), Round(now.first))
