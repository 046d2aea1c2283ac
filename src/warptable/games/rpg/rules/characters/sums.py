"""A number that can show where it comes from."""

from typing import NamedTuple

from msgspec import Struct


class Part(NamedTuple):
    source: str
    amount: int


class Sum(Struct, frozen=True):
    parts: tuple[Part, ...] = ()
    total: int = 0

    def plus(self, source: str, amount: int, *, even_zero: bool = False) -> "Sum":
        if not amount and not even_zero:
            return self
        return Sum((*self.parts, Part(source, amount)), self.total + amount)

    def at_least(self, least: int) -> "Sum":
        return self.plus(f"never below {least}", max(least - self.total, 0))

    def __add__(self, other: "Sum") -> "Sum":
        return Sum(self.parts + other.parts, self.total + other.total)

    def __str__(self) -> str:
        """`Power 5 + Shell Spin 2`."""
        terms = (
            f"{'−' if amount < 0 else '+'} {source} {abs(amount)}" for source, amount in self.parts
        )
        return " ".join(terms).removeprefix("+ ") or "0"


def just(source: str, amount: int) -> Sum:
    return Sum((Part(source, amount),), amount)
