"""Ratings over time, as points to draw."""

from collections.abc import Sequence
from typing import NamedTuple

from warptable.clubs.history import Ladder
from warptable.clubs.model import Member
from warptable.clubs.ratings import Rating

WIDTH, HEIGHT = 720, 220
MOST_POINTS, ROUND_POINTS = 60, 50


class Line(NamedTuple):
    member: Member
    points: str
    band: str
    """The outline of its uncertainty."""
    end: float


class Chart(NamedTuple):
    lines: Sequence[Line]
    """The highest first."""
    low: int
    high: int
    first: float
    last: float
    """When its first and last games ended."""


def rating_chart(ladder: Ladder, members: Sequence[Member], with_bands: bool = False) -> Chart:
    """Each game is a step to the right. A line begins one step before its member's first."""
    after = [{}, *ladder.ratings.after]
    steps = min(len(after) - 1, MOST_POINTS)
    moments = [after[round(step * (len(after) - 1) / steps)] for step in range(steps + 1)]
    tracks = {
        member: [
            (WIDTH * step / steps, now.get(member.id, Rating()))
            for step, now in enumerate(moments)
            if member.id in moments[min(step + 1, steps)]
        ]
        for member in members
    }
    reach = [
        rating.points + side * with_bands * rating.doubt
        for track in tracks.values()
        for _, rating in track
        for side in (-1, 1)
    ]
    low = min(reach) // ROUND_POINTS * ROUND_POINTS
    high = (max(reach) // ROUND_POINTS + 1) * ROUND_POINTS

    def height(rating: Rating, side: int = 0) -> float:
        return round(HEIGHT * (high - rating.points - side * rating.doubt) / (high - low), 1)

    def path(track: Sequence[tuple[float, Rating]], side: int = 0) -> str:
        return " ".join(f"{x:.0f},{height(rating, side)}" for x, rating in track)

    def line(member: Member, track: Sequence[tuple[float, Rating]]) -> Line:
        band = f"{path(track, 1)} {path(track[::-1], -1)}" if with_bands else ""
        return Line(member, path(track), band, height(track[-1][1]))

    lines = sorted((line(*each) for each in tracks.items()), key=lambda each: each.end)
    return Chart(lines, low, high, ladder.rated[0].at, ladder.rated[-1].at)
