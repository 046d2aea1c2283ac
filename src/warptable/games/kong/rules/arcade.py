"""Rules 27 to 29: the arcade style, which is our own. docs/figures.md has what it was tuned to."""

from collections.abc import Sequence

from warptable.games.kong.rules.board import TOP
from warptable.games.kong.rules.state import Site

FULL_HAND = 2
LAST_SEATS_HEAD_START = 150


def is_short_of_cards(site: Site) -> bool:
    """Rule 27: must the player who has just moved top up their hand?"""
    return sum(site.climbers[site.turn].hand) < FULL_HAND and any(site.deck)


def is_anyone_on_top(site: Site) -> bool:
    return any(climber.space == TOP for climber in site.climbers)


def is_the_last_round(site: Site, present: Sequence[int]) -> bool:
    """Rule 28."""
    return is_anyone_on_top(site) or not (
        any(site.deck) or all(any(site.climbers[seat].hand) for seat in present)
    )


def head_start(seat: int, first: int, starters: int) -> int:
    """Rule 29. Whoever moves earlier gets to the barrels, and to the last cards, first."""
    place = (seat - first) % starters if seat < starters else 0
    return LAST_SEATS_HEAD_START * place // (starters - 1)
