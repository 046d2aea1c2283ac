"""Tiles' names, wrapped, and set on whichever side has room."""

from textwrap import wrap
from typing import get_args

from msgspec import Struct
from rich.cells import cell_len

from warptable.games.world.rules.maps import Side
from warptable.games.world.screens.drawing.space import Box, Space
from warptable.kit.cues import Point

LETTERS_A_LINE, MOST_LINES = 16, 3
LETTER_WIDTH, LINE_HEIGHT, ASCENT = 10.2, 20, 14
GAP = 27
"""From the middle of a tile to the near edge of its name."""
TOWARDS = {"below": (0, 1), "above": (0, -1), "left": (-1, 0), "right": (1, 0)}


class Label(Struct, frozen=True):
    lines: tuple[str, ...]
    side: Side

    @property
    def baselines(self) -> list[tuple[str, int, int]]:
        """Each line, and where it is anchored from the middle of its tile."""
        x, y = {"below": (0, 41), "above": (0, -35), "left": (-31, 7), "right": (31, 7)}[self.side]
        rise = (len(self.lines) - 1) * LINE_HEIGHT * (1 - TOWARDS[self.side][1]) // 2
        return [(line, x, y - rise + n * LINE_HEIGHT) for n, line in enumerate(self.lines)]

    def box(self, tile: Point) -> Box:
        width = LETTER_WIDTH * max(map(cell_len, self.lines))
        (_, x, top), height = self.baselines[0], LINE_HEIGHT * len(self.lines)
        x_middle = tile[0] + x + TOWARDS[self.side][0] * width / 2
        return Box.around((x_middle, tile[1] + top - ASCENT + height / 2), width, height)


def label_for(text: str, tile: Point, side: Side | None, space: Space) -> Label:
    width = max(LETTERS_A_LINE * len(text) // max(cell_len(text), len(text)), 2)
    lines = wrap(text, width, max_lines=MOST_LINES, placeholder="…")
    if len(lines) == 2:  # Two lines read best when they are of a length.
        longest_word = max(map(len, text.split()))
        narrower = (wrap(text, each) for each in range(min(longest_word, width), width))
        lines = next((each for each in narrower if len(each) == 2), lines)
    choices = (Label(tuple(lines), each) for each in ([side] if side else get_args(Side)))
    return min(choices, key=lambda label: space.crowding(label.box(tile)))
