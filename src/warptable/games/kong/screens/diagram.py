"""The board in text, for a terminal."""

from collections.abc import Iterator, Sequence

from warptable.games.kong.rules.board import OIL, START, Board, space_at
from warptable.games.kong.rules.state import Site

KEY = "O barrel, * fireball, + red dot, H ladder"
NARROWEST_CELL = 4


def diagram(board: Board, site: Site, letters: Sequence[str]) -> Iterator[str]:
    girders = board.plan.girders
    columns = range(1, max(girder.columns[-1] for girder in girders) + 1)
    marks = {space: _marks(board, site, letters, space) for space in board.spaces if space != START}
    width = max(NARROWEST_CELL, *map(len, marks.values()))

    def row(label: object, spaces: dict[int, str], blank: str) -> str:
        cells = ((marks[spaces[c]] or blank) if c in spaces else "" for c in columns)
        return f"{label:>2} {''.join(f'{cell:^{width}}' for cell in cells)}".rstrip()

    for level, girder in reversed(list(enumerate(girders, start=1))):
        for rung in range(girder.rungs, 0, -1):
            yield row("", {column: space_at(level, column, rung) for column in girder.ladders}, "H")
        yield row(level, {column: space_at(level, column) for column in girder.columns}, "-")
    yield "   " + "".join(f"{column:^{width}}" for column in columns).rstrip()
    yield f"{KEY}. Fireballs in the oil drum: {site.fireballs.count(OIL)}."


def _marks(board: Board, site: Site, letters: Sequence[str], space: str) -> str:
    """All that is on a space. None of it hides the rest."""
    pawns = (letter for letter, c in zip(letters, site.climbers, strict=True) if c.space == space)
    pieces = "".join(pawns) + "O" * (space in site.barrels) + "*" * (space in site.fireballs)
    return pieces + "+" * (space in board.red_dots)
