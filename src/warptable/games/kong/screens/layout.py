"""Where each space is drawn."""

from collections.abc import Iterator

from msgspec import Struct

from warptable.games.kong.rules.board import OIL, START, TOP, Board, space_at
from warptable.kit.cues import Point

COLUMN, STOREY, MARGIN, SKY, GROUND = 84, 132, 150, 225, 95
SLOPE = 1.6
"""How far a girder falls from one column to the next, the way that barrels roll."""


class Beam(Struct, frozen=True):
    level: int
    spaces: dict[str, Point]
    left: Point
    right: Point


class Layout:
    def __init__(self, board: Board) -> None:
        girders = board.plan.girders
        self._first = min(girder.columns[0] for girder in girders)
        self._last = max(girder.columns[-1] for girder in girders)
        self._levels = len(girders)
        self.width = 2 * MARGIN + COLUMN * (self._last - self._first)
        self.height = SKY + STOREY * (len(girders) - 1) + GROUND
        self.columns = {c: self._spot(1, c)[0] for c in range(self._first, self._last + 1)}
        self.beams = list(self._beams(board))
        self.at: dict[str, Point] = {s: at for beam in self.beams for s, at in beam.spaces.items()}
        """Where a piece's feet go."""
        self.ladders = [self._raise(ladder) for ladder in board.ladders]

        x, y = self.at[board.track[-2]]
        self.at[OIL] = x - 72, y + 4
        self.at[START] = x - 20, y + 72
        self.faces = 1 if len(girders) % 2 == 0 else -1
        """Which way Kong throws."""
        x, y = self.at[board.track[0]]
        self.kong = x - 84 * self.faces, y

    def _beams(self, board: Board) -> Iterator[Beam]:
        for level, girder in enumerate(board.plan.girders, start=1):
            spaces = {
                space_at(level, column): self._spot(level, column) for column in girder.columns
            }
            ends = (
                self._spot(level, girder.columns[0] - 0.5),
                self._spot(level, girder.columns[-1] + 0.5),
            )
            yield Beam(level, spaces, *ends)

    def _spot(self, level: int, column: float) -> Point:
        fall = SLOPE * (column - (self._first + self._last) / 2) * (-1 if level % 2 else 1)
        x = MARGIN + COLUMN * (column - self._first)
        return round(x), round(SKY + STOREY * (self._levels - level) + fall)

    def _raise(self, ladder: tuple[str, ...]) -> tuple[Point, Point]:
        x, bottom = self.at[ladder[0]]
        _, top = self.at.get(ladder[-1]) or self.at.setdefault(TOP, (x, SKY - STOREY + 10))
        for number, rung in enumerate(ladder[1:-1], start=1):
            self.at[rung] = x, round(bottom + (top - bottom) * number / (len(ladder) - 1))
        return (x, bottom), (x, top)
