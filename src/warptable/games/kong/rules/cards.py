"""Rule 2. A hand, a pile and the deck are each a count of every sort of card."""

from functools import lru_cache
from typing import TypeAlias

CARDS = ("jump-100", "jump-200", "jump-300", "hammer-200", "hammer-300", "hammer-400")
POINTS = {card: int(card.partition("-")[2]) for card in CARDS}

Cards: TypeAlias = tuple[int, ...]
NO_CARDS: Cards = (0,) * len(CARDS)
FULL_DECK: Cards = (8,) * len(CARDS)


def is_hammer(card: str) -> bool:
    return card.startswith("hammer")


@lru_cache(maxsize=8192)
def plus(cards: Cards, card: str, number: int = 1) -> Cards:
    counts = list(cards)
    counts[CARDS.index(card)] += number
    return tuple(counts)


def minus(cards: Cards, card: str) -> Cards:
    return plus(cards, card, -1)


@lru_cache(maxsize=4096)
def sorts(cards: Cards) -> tuple[str, ...]:
    return tuple(card for card, number in zip(CARDS, cards, strict=True) if number)


@lru_cache(maxsize=4096)
def numbers(cards: Cards) -> tuple[int, ...]:
    """How many there are of each of its `sorts`."""
    return tuple(filter(None, cards))


def spread(cards: Cards) -> list[str]:
    return [card for card, number in zip(CARDS, cards, strict=True) for _ in range(number)]


@lru_cache(maxsize=4096)
def points(cards: Cards) -> int:
    return sum(map(int.__mul__, cards, POINTS.values()))
