"""The end screen's facts: the story, the race, and each player's luck."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from math import sqrt

from msgspec import Struct

from warptable.engine.game import Event
from warptable.engine.position import Position
from warptable.engine.prompts import Answer, Prompt
from warptable.kit.presenter import AnyPresenter, Line
from warptable.tables.model import Step

MOST_POINTS = 300


class Face(Struct, frozen=True):
    face: Answer
    seen: int
    expected: float
    deviation: float

    @property
    def usual(self) -> tuple[float, float]:
        """Two standard deviations each way, which holds about 19 counts in 20."""
        return max(self.expected - 2 * self.deviation, 0), self.expected + 2 * self.deviation


class Finale(Struct, frozen=True):
    story: list[Line]
    progress: dict[int, list[float]]
    """Each seat's, from the first turn to the last."""
    turns: int
    luck: dict[int, dict[str, list[Face]]]
    """For each seat, the faces of each die or coin that they threw."""
    events: list[Event]


def finale(presenter: AnyPresenter, steps: Sequence[Step]) -> Finale:
    game = presenter.game
    history = [Position.load(game, step.state) for step in steps]
    progress: dict[int, list[float]] = defaultdict(list)
    turns = [each for each in history if each.prompt and each.prompt.topic == game.turn_topic]
    for position in [*turns[:: len(turns) // MOST_POINTS + 1], history[-1]]:
        for standing in presenter.standings(position.state):
            progress[standing.seat].append(standing.progress)

    thrown: dict[tuple[int, str], list[tuple[Prompt, Answer]]] = defaultdict(list)
    for (before, _), (_, step) in pairwise(zip(history, steps, strict=True)):
        if step.topic in presenter.throws and step.seat is not None:
            thrown[step.seat, presenter.throws[step.topic]].append((before.pending(), step.answer))
    luck: dict[int, dict[str, list[Face]]] = defaultdict(dict)
    for (seat, name), throws in thrown.items():
        luck[seat][name] = tally(throws)

    events = [event for step in steps for event in step.read_events(game)]
    return Finale(list(presenter.story(events)), dict(progress), len(turns), dict(luck), events)


def tally(throws: Sequence[tuple[Prompt, Answer]]) -> list[Face]:
    seen = Counter(answer for _, answer in throws)
    chances: dict[Answer, list[float]] = defaultdict(list)
    for prompt, _ in throws:
        weights = prompt.weights or ()
        for face, weight in zip(prompt.options, weights, strict=True):
            chances[face].append(weight / sum(weights))
    return [
        Face(face, seen[face], sum(each), sqrt(sum(p * (1 - p) for p in each)))
        for face, each in chances.items()
    ]
