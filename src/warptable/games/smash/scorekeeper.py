"""The race in a club: every match is rated, and each member has their best fighters."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from math import exp, log, sqrt
from statistics import fmean, median
from typing import Any, NamedTuple

from warptable.engine.game import Event
from warptable.games.smash.rules import events as did
from warptable.games.smash.rules.game import Smash
from warptable.games.smash.rules.screen import RANDOM
from warptable.kit.scorekeeper import (
    Experience,
    Highlight,
    Order,
    Scorekeeper,
    Tally,
    Total,
    best_first,
    tallied,
)

ENOUGH_MATCHES = 10
VARIANCE_AFTER_A_MATCH = 1.8
"""Of a strength's logarithm. It is 2 for two equal players, and a little less for more."""


class SmashScorekeeper(Scorekeeper[Smash]):
    contest_names = ("match", "matches")
    handicap = "head starts"
    enough = f"Two of the players each need {ENOUGH_MATCHES} matches in finished races."

    def orders(self, game: Smash, events: Sequence[Event]) -> list[Order]:
        """A match's places are logged from the first down, and nobody ties for first."""
        matches: list[list[tuple[int, int]]] = []
        for placed in _placings(events):
            if placed.place == 1:
                matches.append([])
            matches[-1].append((placed.seat, placed.place))
        return [tuple(match) for match in matches]

    def tallies(self, game: Smash, events: Sequence[Event]) -> Iterator[Tally]:
        known = (each for each in _placings(events) if each.fighter != RANDOM)
        return tallied((each.seat, each.fighter, each.place == 1) for each in known)

    def highlights(self, totals: Sequence[Total]) -> Iterator[Highlight]:
        def row(total: Total) -> tuple[str, str]:
            return total.subject, f"won {total.successes} of {total.tries}"

        yield Highlight("Best fighters", [row(t) for t in best_first(totals) if t.successes])
        yield Highlight("Most played", [row(t) for t in sorted(totals, key=lambda t: -t.tries)])

    def skills(self, seats: Sequence[Experience]) -> Mapping[str, Any]:
        """Anyone with too few matches is taken to be as strong as the middle of the others."""
        known = {seat: each for seat, each in enumerate(seats) if each.contests >= ENOUGH_MATCHES}
        if len(known) < 2:
            return {}
        levels = {seat: tier.level for tier in _tiers(known) for seat in tier.seats}
        middle = median(levels.values())
        strengths = (exp(levels.get(seat, middle) - middle) for seat in range(len(seats)))
        return {"strength": [round(min(max(each, 0.01), 100), 2) for each in strengths]}


class _Tier(NamedTuple):
    level: float
    """The logarithm of a strength."""
    matches: int
    seats: tuple[int, ...]

    def gap_to(self, other: "_Tier") -> float:
        """From 1 up it is clear, by Schwarz's criterion, which luck passes ever more rarely."""
        variance = VARIANCE_AFTER_A_MATCH * (1 / self.matches + 1 / other.matches)
        return (other.level - self.level) / sqrt(variance * log(self.matches + other.matches))

    def joined_by(self, other: "_Tier") -> "_Tier":
        level = fmean((self.level, other.level), (self.matches, other.matches))
        return _Tier(level, self.matches + other.matches, self.seats + other.seats)


def _tiers(players: Mapping[int, Experience]) -> list[_Tier]:
    """Those whom the results cannot tell apart count as equals, or luck would earn head starts."""
    tiers = sorted(_Tier(log(p.strength), p.contests, (seat,)) for seat, p in players.items())
    while len(tiers) > 1:
        gap, at = min((low.gap_to(high), n) for n, (low, high) in enumerate(pairwise(tiers)))
        if gap >= 1:
            break
        tiers[at : at + 2] = [tiers[at].joined_by(tiers[at + 1])]
    return tiers


def _placings(events: Sequence[Event]) -> Iterator[did.Placed]:
    return (event for event in events if isinstance(event, did.Placed))
