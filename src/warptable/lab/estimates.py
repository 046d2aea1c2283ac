"""A figure from a sample, and how far it can be trusted. Every interval is at 95%."""

from collections.abc import Mapping
from itertools import accumulate
from math import hypot, inf, sqrt
from statistics import NormalDist

from msgspec import Struct

DOUBT = 0.05
FEWEST_TO_TELL = 30
"""Fewer games than this are never put into words."""
Z = NormalDist().inv_cdf(1 - DOUBT / 2)


class Estimate(Struct, frozen=True):
    mean: float
    low: float
    high: float

    @property
    def error(self) -> float:
        return (self.high - self.low) / (2 * Z)


def proportion(hits: float, tries: int) -> Estimate:
    """Wilson's interval, which holds up near 0 and 1."""
    middle = (hits + Z * Z / 2) / (tries + Z * Z)
    margin = Z * sqrt(hits * (tries - hits) / tries + Z * Z / 4) / (tries + Z * Z)
    return Estimate(hits / tries, max(middle - margin, 0), min(middle + margin, 1))


def average(total: int, squares: int, tries: int) -> Estimate:
    mean = total / tries
    if tries < 2:
        return Estimate(mean, -inf, inf)
    margin = Z * sqrt((squares * tries - total * total) / (tries - 1)) / tries
    return Estimate(mean, mean - margin, mean + margin)


def average_of(counts: Mapping[int, int]) -> Estimate:
    total, squares = (sum(n * value**power for value, n in counts.items()) for power in (1, 2))
    return average(total, squares, sum(counts.values()))


def percentiles(counts: Mapping[int, float], *shares: float) -> list[int]:
    values = sorted(counts)
    running = list(accumulate(counts[value] for value in values))
    return [
        next(v for v, so_far in zip(values, running, strict=True) if so_far >= share * running[-1])
        for share in shares
    ]


def differ(one: Estimate, other: Estimate, comparisons: int) -> bool:
    """By more than noise. The bar rises with the number of comparisons that are being made."""
    bar = NormalDist().inv_cdf(1 - DOUBT / 2 / comparisons)
    return abs(one.mean - other.mean) > bar * hypot(one.error, other.error)
