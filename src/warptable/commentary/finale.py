"""The end screen's facts: the places, the story, the race, and each player's luck."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import sqrt

from msgspec import Struct

from warptable.commentary.awards import awards
from warptable.engine.game import Event, begins_a_turn
from warptable.engine.position import Position
from warptable.engine.prompts import Answer, Prompt
from warptable.engine.wording import listing
from warptable.kit.places import Place, places
from warptable.kit.presenter import AnyPresenter, Line
from warptable.kit.registry import presenter_for
from warptable.kit.show import Award
from warptable.tables.model import Step

MOST_POINTS = 300

History = Sequence[tuple[Step, Position]]
"""Each step, with the position after it."""


class Face(Struct, frozen=True):
    face: Answer
    seen: int
    expected: float
    deviation: float

    @property
    def usual(self) -> tuple[float, float]:
        """Two standard deviations each way, which holds about 19 counts in 20."""
        return max(self.expected - 2 * self.deviation, 0), self.expected + 2 * self.deviation


class Chart(Struct, frozen=True):
    title: str
    ends: tuple[str, str]
    """The labels of its foot and its top."""
    lines: dict[int, list[float | None]]
    """Each seat's, from 0 to 1, and from the first turn to the last. None is before they joined."""


class Finale(Struct, frozen=True):
    story: list[Line]
    places: list[Place]
    awards: dict[int, Award]
    chart: Chart
    turns: int
    luck: dict[int, dict[str, list[Face]]]
    """For each seat, the faces of each die or coin that they threw."""
    events: list[Event]


def finale(presenter: AnyPresenter, history: History) -> Finale:
    turns, end = turn_starts(history), history[-1][1]
    events = [event for step, _ in history for event in step.read_events(presenter.game)]
    ranked = places(presenter, end)
    return Finale(
        story=list(presenter.story(events)) or [Line(f"{listing(end.winners) or 'Nobody'} won.")],
        places=ranked,
        awards=awards(presenter, events, turns, ranked),
        chart=_chart(presenter, [*turns[:: len(turns) // MOST_POINTS + 1], end]),
        turns=len(turns),
        luck=_luck(presenter, history),
        events=events,
    )


def _chart(presenter: AnyPresenter, positions: Sequence[Position]) -> Chart:
    lines: dict[int, list[float | None]] = defaultdict(lambda: [None] * len(positions))
    for number, position in enumerate(positions):
        for seat, value in _plotted(presenter_for(position.game, presenter.viewer), position):
            lines[seat][number] = value
    if not presenter.show.charts_merit:
        return Chart("The race", ("Start", "Finish"), dict(lines))
    top = max(value or 0 for line in lines.values() for value in line) or 1
    shares = {seat: [value and value / top for value in line] for seat, line in lines.items()}
    return Chart("The scores", ("0", f"{top:,}"), shares)


def _plotted(presenter: AnyPresenter, position: Position) -> Iterator[tuple[int, float]]:
    show = presenter.show
    for standing in presenter.standings(position.state):
        if show.charts_merit and (merit := show.merit(position.state, standing.seat)):
            yield standing.seat, merit[0]
        elif standing.progress is not None:
            yield standing.seat, standing.progress


def _luck(presenter: AnyPresenter, history: History) -> dict[int, dict[str, list[Face]]]:
    thrown: dict[tuple[int, str], list[tuple[Prompt, Answer]]] = defaultdict(list)
    for (_, before), (step, _) in pairwise(history):
        if step.topic in presenter.throws and step.seat is not None and step.answer is not None:
            thrown[step.seat, presenter.throws[step.topic]].append((before.pending(), step.answer))
    luck: dict[int, dict[str, list[Face]]] = defaultdict(dict)
    for (seat, name), throws in thrown.items():
        luck[seat][name] = tally(throws)
    return dict(luck)


def turn_starts(history: History) -> list[Position]:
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
