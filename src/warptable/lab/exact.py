"""The exact odds of a race: each runner is solved alone, and their fates are then combined."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from functools import reduce
from math import prod
from typing import Any, NamedTuple

import numpy as np

from warptable.kit.lab_model import RaceModel
from warptable.lab.chains import Chain, Fate, Floats


class Odds(NamedTuple):
    win: list[float]
    """In turn order."""
    turns: float
    by_finishing: float
    lengths: dict[int, float]
    places: dict[str, float]


class _Moment(NamedTuple):
    """One seat's nth turn, and how the others stand by then."""

    turn: int
    seat: int
    taken: dict[int, int]
    running: dict[int, float]
    out: dict[int, float]

    @property
    def goes_on(self) -> float:
        """None of the others has finished, and one at least is still running."""
        return prod(self.running[each] + self.out[each] for each in self.out) - prod(
            self.out.values()
        )

    def only_running(self, rival: int) -> float:
        return self.running[rival] * prod(
            chance for each, chance in self.out.items() if each != rival
        )


def solve(race: RaceModel[Any, Any]) -> Odds:
    starts = [race.runner(race.start, seat) for seat in range(len(race.sides))]
    alike = [(race.skill(seat), start) for seat, start in enumerate(starts)]
    solved = {each: Chain(race, alike.index(each), [each[1]]) for each in set(alike)}
    chains = [solved[each] for each in alike]
    fates = _aligned([chain.fate(start) for chain, start in zip(chains, starts, strict=True)])
    moments = list(_moments(fates))
    places: Counter[str] = Counter()
    for seat, (chain, start) in enumerate(zip(chains, starts, strict=True)):
        places.update(chain.visits(start, np.array([m.goes_on for m in moments if m.seat == seat])))
    return Odds(
        win=wins(fates),
        turns=float(sum(fates[m.seat].running[m.turn - 1] * m.goes_on for m in moments)),
        by_finishing=float(sum(fates[m.seat].finished[m.turn] * m.goes_on for m in moments)),
        lengths=_lengths(fates, moments),
        places=dict(places.most_common()),
    )


def wins(fates: Sequence[Fate]) -> list[float]:
    fates = _aligned(fates)
    chances = [0.0] * len(fates)
    for moment in _moments(fates):
        fate = fates[moment.seat]
        chances[moment.seat] += fate.finished[moment.turn] * moment.goes_on
        for rival in moment.out:
            chances[rival] += fate.out[moment.turn] * moment.only_running(rival)
    return [float(chance) for chance in chances]


def wins_whoever_starts(
    race: RaceModel[Any, Any], starts: Sequence[Sequence[Hashable]]
) -> list[list[float]]:
    seats = range(len(race.sides))
    skills, alone = [race.skill(seat) for seat in seats], {}
    for skill in dict.fromkeys(skills):
        own = dict.fromkeys(each[s] for each in starts for s in seats if skills[s] == skill)
        chain = Chain(race, skills.index(skill), list(own))
        alone[skill] = {start: chain.fate(start) for start in own}
    results = []
    for each in starts:
        fates = [alone[skills[seat]][each[seat]] for seat in seats]
        turned = [np.roll(wins(fates[first:] + fates[:first]), first) for first in seats]
        results.append([float(chance) for chance in np.mean(turned, axis=0)])
    return results


def _aligned(fates: Sequence[Fate]) -> list[Fate]:
    longest = max(len(fate.running) for fate in fates)
    return [Fate(*(np.pad(row, (0, longest - len(row))) for row in fate)) for fate in fates]


def _moments(fates: Sequence[Fate]) -> Iterator[_Moment]:
    gone = [np.cumsum(fate.out) for fate in fates]
    for turn in range(1, len(fates[0].running)):
        for seat in range(len(fates)):
            taken = {each: turn - (each > seat) for each in range(len(fates)) if each != seat}
            running = {each: fates[each].running[n] for each, n in taken.items()}
            yield _Moment(
                turn, seat, taken, running, {each: gone[each][n] for each, n in taken.items()}
            )


def _lengths(fates: Sequence[Fate], moments: Sequence[_Moment]) -> dict[int, float]:
    """As `wins`, but each chance is a polynomial whose powers count the turns that were taken."""
    lengths = np.zeros(len(fates) * len(fates[0].running))
    for moment in moments:
        out = {each: fates[each].out[: n + 1] for each, n in moment.taken.items()}
        running = {
            each: np.eye(1, n + 1, n)[0] * moment.running[each] for each, n in moment.taken.items()
        }
        goes_on = _product([out[each] + running[each] for each in out]) - _product(
            list(out.values())
        )
        one_left = sum(
            _product([running[e] if e == rival else out[e] for e in out]) for rival in out
        )
        fate = fates[moment.seat]
        ending = fate.finished[moment.turn] * goes_on + fate.out[moment.turn] * one_left
        lengths[moment.turn : moment.turn + len(ending)] += ending
    return {turns: float(chance) for turns, chance in enumerate(lengths) if chance > 1e-12}


def _product(polynomials: list[Floats]) -> Floats:
    return reduce(np.convolve, polynomials)
