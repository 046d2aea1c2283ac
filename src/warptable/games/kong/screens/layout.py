"""Where each space is drawn."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from warptable.games.kong.rules.board import OIL, START, TOP, Board, space_at
from warptable.kit.cues import Point

COLUMN, STOREY, MARGIN, SKY, GROUND = 84, 132, 150, 225, 95
SLOPE, MOST_FALL = 1.6, 18
"""How far a girder falls, the way that barrels roll: from one column to the next, and in all."""
KONG_ASIDE, KONG_MARGIN, HALF_A_LEDGE = 118, 192, 50
"""Kong stands on a ledge of his own, clear of the top girder and of the ledge above it."""
NEAR_OVERHANG, FAR_OVERHANG = 26, 130
"""How far the top's ledge runs past its ladders, on Kong's side and on the other."""
HALF_THE_PAD = 120
MOST_COLUMNS_ON_A_PHONE = 16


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
        self._slope = min(SLOPE, MOST_FALL / (self._last - self._first))
        self.faces = 1 if len(girders) % 2 == 0 else -1
        """Which way Kong throws."""
        self._left = KONG_MARGIN if self.faces == 1 else MARGIN
        self.width = KONG_MARGIN + MARGIN + COLUMN * (self._last - self._first)
        self.height = SKY + STOREY * (len(girders) - 1) + GROUND
        self.is_wide = self._last - self._first >= MOST_COLUMNS_ON_A_PHONE
        self.beams = list(self._beams(board))
        self.at: dict[str, Point] = {s: at for beam in self.beams for s, at in beam.spaces.items()}
        """Where a piece's feet go."""
        self.ladders = [self._raise(ladder) for ladder in board.ladders]

        x, y = self.at[board.track[-2]]
        self.at[OIL] = x - 72, y + 4
        self.at[START] = x - 20, y + 72
        self.pad = self.at[START][0] - HALF_THE_PAD, self.at[START][0] + HALF_THE_PAD
        """Its left and right, as for the ledges."""

        x, y = self.at[board.track[0]]
        self.kong = x - KONG_ASIDE * self.faces, y
        self.kongs_ledge = self.kong[0] - HALF_A_LEDGE, self.kong[0] + HALF_A_LEDGE
        heads = [self.at[ladder[0]][0] for ladder in board.ladders if ladder[-1] == TOP]
        near, far = (heads[0], heads[-1])[:: self.faces]
        ends = near - NEAR_OVERHANG * self.faces, far + FAR_OVERHANG * self.faces
        self.top_ledge = min(ends), max(ends)
        self.stranded = ends[1] - 25 * self.faces, self.at[TOP][1]
        self.girder_numbers = self.width - 60 if self.faces == 1 else 24
        """How far across they are: at the end that is not Kong's."""

    @property
    def column_numbers(self) -> dict[int, float]:
        """How far across each is. Those that the start would cover are left out."""
        across = {c: self._spot(1, c)[0] for c in range(self._first, self._last + 1)}
        return {c: x for c, x in across.items() if not self.pad[0] - 25 < x < self.pad[1] + 25}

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
        fall = self._slope * (column - (self._first + self._last) / 2) * (-1 if level % 2 else 1)
        x = self._left + COLUMN * (column - self._first)
        return round(x), round(SKY + STOREY * (self._levels - level) + fall)

    def _raise(self, ladder: tuple[str, ...]) -> tuple[Point, Point]:
        x, bottom = self.at[ladder[0]]
        _, top = self.at.get(ladder[-1]) or self.at.setdefault(TOP, (x, SKY - STOREY + 10))
        for number, rung in enumerate(ladder[1:-1], start=1):
            self.at[rung] = x, round(bottom + (top - bottom) * number / (len(ladder) - 1))
        return (x, bottom), (x, top)


@lru_cache(maxsize=32)
def layout_of(board: Board) -> Layout:
    return Layout(board)
