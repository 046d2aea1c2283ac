"""Which parts of the board are taken, so that what is drawn next can keep clear of them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

from warptable.kit.cues import Point

BUCKET = 100


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, middle: Point, width: float, height: float) -> "Box":
        x, y = middle
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @classmethod
    def holding(cls, points: Iterable[Point]) -> "Box":
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def middle(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def overlap(self, other: "Box") -> float:
        across = min(self.right, other.right) - max(self.left, other.left)
        down = min(self.bottom, other.bottom) - max(self.top, other.top)
        return across * down if across > 0 and down > 0 else 0


class Space:
    def __init__(self) -> None:
        self._taken: dict[tuple[int, ...], list[Box]] = defaultdict(list)

    def take(self, box: Box) -> None:
        for bucket in _buckets(box):
            self._taken[bucket].append(box)

    def in_the_way(self, box: Box) -> set[Box]:
        return set(filter(box.overlap, self._near(box)))

    def is_free(self, box: Box) -> bool:
        return not any(map(box.overlap, self._near(box)))

    def crowding(self, box: Box) -> float:
        """The area that this box would cover of others."""
        return round(sum(map(box.overlap, self.in_the_way(box))))

    def _near(self, box: Box) -> Iterator[Box]:
        return (each for bucket in _buckets(box) for each in self._taken.get(bucket, ()))


def _buckets(box: Box) -> Iterator[tuple[int, ...]]:
    return product(
        range(int(box.left // BUCKET), int(box.right // BUCKET) + 1),
        range(int(box.top // BUCKET), int(box.bottom // BUCKET) + 1),
    )
