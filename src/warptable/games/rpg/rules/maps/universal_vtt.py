"""Universal VTT, the battle maps that Dungeondraft and others export. Its squares are ours."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import ceil, dist
from typing import Annotated, Any, TypeAlias

import msgspec
from msgspec import Meta, Struct

from warptable.engine.errors import SetupError
from warptable.games.rpg.rules.maps.lines import UNIT, Line, Point, line_of
from warptable.games.rpg.rules.maps.squares import LONGEST_SIDE

Number: TypeAlias = Annotated[float, Meta(ge=-1e6, le=1e6)]
FINEST_DETAIL = UNIT / 20
"""A curve's points can be far closer together than any rule can tell."""


class _Point(Struct):
    x: Number
    y: Number


class _Resolution(Struct):
    map_size: _Point
    map_origin: _Point | None = None


class _Portal(Struct):
    bounds: Annotated[list[_Point], Meta(min_length=2, max_length=2)]
    closed: bool = True


class UniversalVtt(Struct):
    resolution: _Resolution
    line_of_sight: list[list[_Point]] | None = None
    objects_line_of_sight: list[list[_Point]] | None = None
    portals: list[_Portal] | None = None
    image: str | None = None
    """In base64."""

    @classmethod
    def read(cls, data: object) -> "UniversalVtt":
        try:
            vtt = msgspec.convert(data, cls, strict=False)
        except msgspec.ValidationError as error:
            problem = str(error).replace("`", "").replace("$.", "")
            raise SetupError(f"It is not a Universal VTT map. {problem}.") from None
        size = vtt.resolution.map_size
        if not all(1 <= side <= LONGEST_SIDE for side in (size.x, size.y)):
            raise SetupError(
                f"It is {size.x:g} squares by {size.y:g}, "
                f"and a map's sides can be from 1 to {LONGEST_SIDE}."
            )
        return vtt

    @property
    def size(self) -> Point:
        """In the units of lines. It need not be a whole number of squares."""
        size = self.resolution.map_size
        return round(size.x * UNIT), round(size.y * UNIT)

    def as_fields(self) -> dict[str, Any]:
        """For the command `load-map`. A crop lists a larger map's walls, which are left out."""
        walls = (*(self.line_of_sight or ()), *(self.objects_line_of_sight or ()))
        doors = ((self._points(each.bounds), not each.closed) for each in self.portals or ())
        return {
            "width": ceil(self.size[0] / UNIT),
            "height": ceil(self.size[1] / UNIT),
            "lines": [
                line for wall in walls for line in self._inside(_thinned(self._points(wall)))
            ],
            "doors": [
                {"line": line, "open": is_open}
                for ends, is_open in doors
                for line in self._inside(ends)
            ],
        }

    def _points(self, points: Iterable[_Point]) -> list[Point]:
        origin = self.resolution.map_origin or _Point(0, 0)
        return [(round((p.x - origin.x) * UNIT), round((p.y - origin.y) * UNIT)) for p in points]

    def _inside(self, points: list[Point]) -> Iterator[Line]:
        run: list[Point] = []
        for start, end in filter(None, (_clipped(*ends, self.size) for ends in pairwise(points))):
            if run and run[-1] != start:
                yield line_of(run)
                run = []
            run += [end] if run else [start, end]
        if run:
            yield line_of(run)


def _thinned(points: list[Point]) -> list[Point]:
    kept = points[:1]
    for point in points[1:-1]:
        if dist(point, kept[-1]) >= FINEST_DETAIL:
            kept.append(point)
    return kept + points[1:][-1:]


def _clipped(start: Point, end: Point, size: Point) -> tuple[Point, Point] | None:
    """The part of a straight line that is in the picture, if that is more than a point."""
    enters, leaves = 0.0, 1.0
    for one, other, side in zip(start, end, size, strict=True):
        if one != other:
            low, high = sorted((-one / (other - one), (side - one) / (other - one)))
            enters, leaves = max(enters, low), min(leaves, high)
        elif not 0 <= one <= side:
            return None
    first, last = (
        (round(start[0] + (end[0] - start[0]) * t), round(start[1] + (end[1] - start[1]) * t))
        for t in (enters, leaves)
    )
    return (first, last) if enters < leaves and first != last else None
