"""One runner of a race alone, as a Markov chain whose steps are the engine's own turns."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from warptable.engine.errors import WarptableError
from warptable.kit.lab_model import RaceModel

Floats = NDArray[np.float64]

FINISHED, OUT = 0, 1
NEGLIGIBLE = 1e-15
MOST_STATES = 1_000_000


class Fate(NamedTuple):
    """Each is indexed by how many turns the runner has taken."""

    finished: Floats
    """On exactly that turn."""
    out: Floats
    running: Floats


class Chain:
    def __init__(self, race: RaceModel[Any, Any], seat: int, starts: Sequence[Hashable]) -> None:
        self._race, self._seat, self._states = race, seat, 0
        self._runners: list[Hashable] = [object(), object(), *dict.fromkeys(starts)]
        self._numbers = {runner: number for number, runner in enumerate(self._runners)}
        self._visits: list[dict[str, float]] = [{}, {}]
        edges: list[tuple[int, int, float]] = []
        while len(self._visits) < len(self._runners):
            number = len(self._visits)
            edges += ((number, *each) for each in self._take_turn(self._runners[number]).items())
        self._from, self._to, self._chance = (
            np.array(column) for column in zip(*edges, strict=True)
        )

    def fate(self, start: Hashable) -> Fate:
        rows = [(each[FINISHED], each[OUT], each[2:].sum()) for each in self._spreads(start)]
        return Fate(*np.array(rows).T)

    def visits(self, start: Hashable, game_goes_on: Floats) -> Counter[str]:
        """The mean at each place, given the chance that the others leave time for each turn."""
        spreads = zip(self._spreads(start), game_goes_on, strict=False)
        turns_from = sum(
            (spread * chance for spread, chance in spreads), np.zeros(len(self._runners))
        )
        total: Any = Counter()
        for turns, visits in zip(turns_from, self._visits, strict=True):
            for place, each in visits.items():
                total[place] += float(turns) * each
        return Counter(total)

    def _spreads(self, start: Hashable) -> Iterator[Floats]:
        """Where the runner is after no turns, one, two and so on, until they are surely done."""
        spread: Any = np.zeros(len(self._runners))
        spread[self._numbers[start]] = 1
        yield spread
        while spread[2:].sum() > NEGLIGIBLE:
            spread = np.bincount(self._to, spread[self._from] * self._chance, len(spread))
            yield spread

    def _take_turn(self, runner: Hashable) -> dict[int, float]:
        race, game = self._race, self._race.game
        ends: dict[int, float] = defaultdict(float)
        visits: dict[str, float] = defaultdict(float)
        waiting: dict[Any, float] = {race.alone(runner): 1.0}
        while waiting:
            state = next(iter(waiting))
            chance = waiting.pop(state)
            self._spend()
            prompt = game.prompt(state)
            if prompt is None:
                ends[FINISHED if 0 in game.winners(state) else OUT] += chance
            elif prompt.seat != 0:
                ends[self._number(race.runner(state, 0))] += chance
            else:
                weights = prompt.weights or ()
                falls = [
                    (o, w / sum(weights)) for o, w in zip(prompt.options, weights, strict=False)
                ]
                for answer, share in falls or race.chances(self._seat, prompt):
                    after, events = game.step(state, answer)
                    if share:
                        waiting[after] = waiting.get(after, 0) + chance * share
                    for place in race.places(events):
                        visits[place] += chance * share
        self._visits.append(visits)
        return ends

    def _spend(self) -> None:
        self._states += 1
        if self._states > MOST_STATES:
            raise WarptableError("That is too large to solve exactly. Try: warptable sim")

    def _number(self, runner: Hashable) -> int:
        if runner not in self._numbers:
            self._numbers[runner] = len(self._runners)
            self._runners.append(runner)
        return self._numbers[runner]
