"""Points for places, and what they decide: nights, cups and seasons."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from warptable.clubs.games import Game, Who
from warptable.clubs.model import SECONDS_BETWEEN_NIGHTS, Cup

POINTS = (10, 7, 5, 4, 3, 2, 1)
"""From first place down. Any lower place has none."""


class Score(NamedTuple):
    who: Who
    place: int
    points: int
    firsts: int
    played: int


class CupResult(NamedTuple):
    cup: Cup
    games: Sequence[Game]
    is_over: bool

    @property
    def scores(self) -> list[Score]:
        return scores(self.games)

    @property
    def champions(self) -> list[Who]:
        return [score.who for score in self.scores if self.is_over and score.place == 1]


def points_for(place: int) -> int:
    return POINTS[place - 1] if place <= len(POINTS) else 0


def scores(games: Iterable[Game], among: set[int] | None = None) -> list[Score]:
    """The most points first, and then the most first places. Those still level share a place."""
    places: dict[Who, list[int]] = defaultdict(list)
    for game in games:
        for who, place in game.places.items():
            places[who].append(place)
    levels = {
        who: (sum(map(points_for, own)), own.count(1))
        for who, own in places.items()
        if among is None or who in among
    }
    ranked = sorted(levels, key=levels.__getitem__, reverse=True)
    in_order = [levels[who] for who in ranked]
    return [
        Score(who, in_order.index(levels[who]) + 1, *levels[who], len(places[who]))
        for who in ranked
    ]


def nights(games: Iterable[Game]) -> Iterator[list[Game]]:
    """A long gap ends a night, so midnight and the server's time zone make no difference."""
    night: list[Game] = []
    for game in games:
        if night and game.at - night[-1].at > SECONDS_BETWEEN_NIGHTS:
            yield night
            night = []
        night.append(game)
    if night:
        yield night


def cup_result(cup: Cup, since: Iterable[Game], until: float | None, now: float) -> CupResult:
    """From the games that ended `since` it began, and `until` the next cup did, if one has."""
    games: list[Game] = []
    last = cup.began
    for game in since:
        is_too_late = game.at - last > SECONDS_BETWEEN_NIGHTS or (until and game.at >= until)
        if is_too_late or len(games) == cup.games:
            break
        if game.places:
            games.append(game)
            last = game.at
    is_over = len(games) == cup.games or bool(until) or now - last > SECONDS_BETWEEN_NIGHTS
    return CupResult(cup, games, is_over)
