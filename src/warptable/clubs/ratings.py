"""One game's ratings through a season, by openskill's Plackett-Luce model."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

from warptable.kit.scorekeeper import Order

START, POINTS_A_MU = 1000, 20
CONTESTS_TO_SETTLE = 5

# By default it damps how fast it grows sure, and close rivals then swap places for much longer.
_MODEL = PlackettLuce(gamma=lambda *_: 1)


class Rating(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    contests: int = 0

    @property
    def points(self) -> int:
        return round(START + POINTS_A_MU * (self.mu - _MODEL.mu))

    @property
    def doubt(self) -> int:
        """Two standard deviations, in points."""
        return round(2 * POINTS_A_MU * self.sigma)

    @property
    def is_provisional(self) -> bool:
        return self.contests < CONTESTS_TO_SETTLE

    @property
    def standing(self) -> tuple[bool, float]:
        """What a ladder is sorted by. A lucky first game does not put a newcomer on top."""
        return self.is_provisional, -self.mu


class Ratings:
    """Everyone's rating after each game. Games that `earlier` began with are not rated again."""

    def __init__(self, games: Sequence[Sequence[Order]], earlier: "Ratings | None" = None) -> None:
        self._games = games
        self.after: list[Mapping[int, Rating]] = []
        if earlier:
            for ours, theirs, rated in zip(games, earlier._games, earlier.after, strict=False):
                if ours is not theirs and ours != theirs:
                    break
                self.after.append(rated)
        for orders in games[len(self.after) :]:
            ratings = dict(self.now)
            for order in orders:
                ratings |= _rated(ratings, order)
            self.after.append(ratings)

    @property
    def now(self) -> Mapping[int, Rating]:
        return self.after[-1] if self.after else {}


def _rated(ratings: Mapping[int, Rating], order: Order) -> dict[int, Rating]:
    before = [ratings.get(member, Rating()) for member, _ in order]
    teams = [[_MODEL.rating(each.mu, each.sigma)] for each in before]
    after = _MODEL.rate(teams, ranks=[place for _, place in order])
    return {
        member: Rating(new.mu, new.sigma, old.contests + 1)
        for (member, _), old, (new,) in zip(order, before, after, strict=True)
    }
