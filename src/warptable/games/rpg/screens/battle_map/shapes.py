"""A map as SVG paths."""

from functools import lru_cache

from warptable.games.rpg.rules.maps.areas import Area
from warptable.games.rpg.rules.maps.lines import UNIT, Line, points_of
from warptable.games.rpg.rules.maps.squares import Square
from warptable.kit.cues import Point

SQUARE = 80


def centre(square: Square) -> Point:
    return (square[0] + 0.5) * SQUARE, (square[1] + 0.5) * SQUARE


def scaled(thousandths: float) -> float:
    return round(thousandths * SQUARE / UNIT, 1)


@lru_cache(maxsize=64)
def filled(area: Area | tuple[Square, ...]) -> str:
    strips = (area if isinstance(area, Area) else Area.of(area)).strips
    return "".join(
        f"M{first * SQUARE} {y * SQUARE}H{(last + 1) * SQUARE}v{SQUARE}H{first * SQUARE}Z"
        for y, first, last in strips
    )


def traced(lines: tuple[Line, ...]) -> str:
    return "".join(map(_traced, lines))


@lru_cache(maxsize=8192)
def _traced(line: Line) -> str:
    return "M" + " ".join(f"{scaled(x):g} {scaled(y):g}" for x, y in points_of(line))
