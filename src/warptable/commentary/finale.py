"""The end screen's facts: the story, the race, and each player's luck."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from math import sqrt

from msgspec import Struct

from warptable.engine.game import Event, begins_a_turn
from warptable.engine.position import Position
from warptable.engine.prompts import Answer, Prompt
from warptable.engine.wording import listing
from warptable.kit.presenter import AnyPresenter, Line
from warptable.kit.registry import presenter_for
from warptable.tables.model import Step

MOST_POINTS = 300

Moment = tuple[Step, Position]
"""A step, and the position after it."""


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
    progress: dict[int, list[float | None]]
    """Each seat's, from the first turn to the last. It is None before a latecomer joined."""
    turns: int
    luck: dict[int, dict[str, list[Face]]]
    """For each seat, the faces of each die or coin that they threw."""
    events: list[Event]


def finale(presenter: AnyPresenter, history: Sequence[Moment]) -> Finale:
    game, turns = presenter.game, turn_starts(history)
    charted = [*turns[:: len(turns) // MOST_POINTS + 1], history[-1][1]]
    progress: dict[int, list[float | None]] = defaultdict(lambda: [None] * len(charted))
    for number, position in enumerate(charted):
        for standing in presenter_for(position.game, presenter.viewer).standings(position.state):
            if standing.progress is not None:
                progress[standing.seat][number] = standing.progress

    thrown: dict[tuple[int, str], list[tuple[Prompt, Answer]]] = defaultdict(list)
    for (_, before), (step, _) in pairwise(history):
        if step.topic in presenter.throws and step.seat is not None and step.answer is not None:
            thrown[step.seat, presenter.throws[step.topic]].append((before.pending(), step.answer))
    luck: dict[int, dict[str, list[Face]]] = defaultdict(dict)
    for (seat, name), throws in thrown.items():
        luck[seat][name] = tally(throws)

    events = [event for step, _ in history for event in step.read_events(game)]
    story = list(presenter.story(events)) or [Line(f"{listing(history[-1][1].winners)} won.")]
    return Finale(story, dict(progress), len(turns), dict(luck), events)


def turn_starts(history: Sequence[Moment]) -> list[Position]:
    """The position in which each turn began."""
    starts, last_seat = [], None
    for (_, before), (step, _) in pairwise(history):
        if step.topic and begins_a_turn(before.game, step.topic, step.seat, last_seat):
            starts.append(before)
            last_seat = step.seat
    return starts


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
