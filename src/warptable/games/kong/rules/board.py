"""A board's spaces, how they join, and the obstacles' track."""

from collections import defaultdict, deque
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import TypeAlias

from warptable.engine.errors import ProblemsError
from warptable.engine.prompts import DIE
from warptable.games.kong.rules.plans import MOST_COLUMNS, Girder, Plan

START, TOP, OIL = "start", "top", "oil"
BARRELS, FIREBALLS = 12, 4

Route: TypeAlias = tuple[str, ...]


def space_at(girder: int, column: int, rung: int = 0) -> str:
    return f"{girder}.{column}{'+' * rung}"


class Board:
    """Get one from `build`, which refuses a plan that cannot be played."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.red_dots: set[str] = set()
        self.black_dots: set[str] = set()
        self.ladders: list[Route] = []
        """Each from its foot to its head."""
        self._beside: dict[str, list[str]] = defaultdict(list)
        upwards: list[str] = []
        for level, girder in enumerate(plan.girders, start=1):
            spaces = self._lay(level, girder)
            upwards += spaces if level % 2 else reversed(spaces)
        self._beside[START] = upwards[:1]

        self.track = (*reversed(upwards), OIL)
        """The way that barrels roll. Fireballs go the other way."""
        self.along = {space: index for index, space in enumerate(self.track)}
        self.order = self.along | {
            rung: self.along[ladder[0]] for ladder in self.ladders for rung in ladder[1:-1]
        }
        """For sorting obstacles, since a meeting can stop a fireball on a rung."""
        climbable = [ladder for ladder in self.ladders if ladder[-1] != TOP]
        self.ladder_up = {ladder[0]: ladder[1:] for ladder in climbable}
        self.ladder_down = {ladder[-1]: ladder[-2::-1] for ladder in climbable}
        self.ladder_ends = self.ladder_up.keys() | self.ladder_down.keys()
        self.steps_to_top = self._measure()
        self._onward: dict[tuple[bool, int], dict[str, Route]] = {}
        self._routes: dict[tuple[str, int], tuple[Route, ...]] = {}

    @property
    def spaces(self) -> list[str]:
        """All that a pawn can move from."""
        return [space for space in self._beside if space != TOP]

    def routes(self, start: str, roll: int) -> tuple[Route, ...]:
        """Rule 8. Those that end nearest the top come first."""
        if (start, roll) not in self._routes:
            found = sorted(self._walks((start,), roll), key=lambda r: (self.steps_to_top[r[-1]], r))
            self._routes[start, roll] = tuple(found)
        return self._routes[start, roll]

    def onward(self, is_down: bool, steps: int) -> dict[str, Route]:
        """From each space of the track, those that an obstacle enters. It stops at either end."""
        if (is_down, steps) not in self._onward:
            track = self.track if is_down else self.track[::-1]
            self._onward[is_down, steps] = {s: track[n : n + steps] for n, s in enumerate(track, 1)}
        return self._onward[is_down, steps]

    def _walks(self, entered: Route, steps: int) -> Iterator[Route]:
        if not steps or entered[-1] == TOP:
            yield entered[1:]
            return
        for space in self._beside[entered[-1]]:
            if space not in entered:
                yield from self._walks((*entered, space), steps - 1)

    def _lay(self, level: int, girder: Girder) -> list[str]:
        red = girder.red_dots
        if red is None:
            red = tuple(column for column in girder.columns if (level + column) % 2 == 0)
        self.red_dots |= {space_at(level, column) for column in red}
        self.black_dots |= {space_at(level, column) for column in girder.black_dots}
        spaces = [space_at(level, column) for column in girder.columns]
        self._join(spaces)
        for column in sorted(set(girder.ladders)):
            head = TOP if level == len(self.plan.girders) else space_at(level + 1, column)
            ladder = [*(space_at(level, column, rung) for rung in range(girder.rungs + 1)), head]
            self.ladders.append(tuple(ladder))
            self._join(ladder)
        return spaces

    def _join(self, spaces: list[str]) -> None:
        for one, other in pairwise(spaces):
            self._beside[one].append(other)
            self._beside[other].append(one)

    def _measure(self) -> dict[str, int]:
        steps, waiting = {TOP: 0}, deque([TOP])
        while waiting:
            space = waiting.popleft()
            for neighbour in self._beside[space]:
                if neighbour not in steps:
                    steps[neighbour] = steps[space] + 1
                    waiting.append(neighbour)
        return steps | {START: steps[self._beside[START][0]] + 1}


@lru_cache(maxsize=32)
def build(plan: Plan) -> Board:
    if problems := [*_misplaced(plan), *_ladders_to_nowhere(plan)]:
        raise ProblemsError(problems)
    board = Board(plan)
    if problems := list(_dead_ends(board)):
        raise ProblemsError(problems)
    return board


def _misplaced(plan: Plan) -> Iterator[str]:
    for level, girder in enumerate(plan.girders, start=1):
        extent = f"girder {level} runs from column {girder.columns[0]} to {girder.columns[-1]}"
        if girder.columns[-1] > MOST_COLUMNS:
            yield f"A board has up to {MOST_COLUMNS} columns, but {extent}."
        if not girder.ladders:
            yield f"The top cannot be reached: no ladder goes up from girder {level}."
        things = {"ladder": girder.ladders, "black dot": girder.black_dots}
        for what, columns in (things | {"red dot": girder.red_dots or ()}).items():
            for column in columns:
                if column not in girder.columns:
                    yield f"The {what} at {space_at(level, column)} is in the air: {extent}."
    if (dots := sum(len(set(girder.black_dots)) for girder in plan.girders)) > BARRELS:
        yield f"There are {dots} black dots, and only {BARRELS} barrels to put on them."


def _ladders_to_nowhere(plan: Plan) -> Iterator[str]:
    for level, (girder, above) in enumerate(pairwise(plan.girders), start=1):
        for column in girder.ladders:
            if column in girder.columns and column not in above.columns:
                foot, head = space_at(level, column), space_at(level + 1, column)
                yield f"The ladder at {foot} leads nowhere: there is no space {head}."


def _dead_ends(board: Board) -> Iterator[str]:
    for space in board.spaces:
        for roll in DIE:
            if not board.routes(space, roll):
                yield f"From {space}, a roll of {roll} has no legal route."
                break
