"""The board in text, for a terminal."""

from collections.abc import Iterator, Sequence

from warptable.games.kong.rules.board import OIL, Board, space_at
from warptable.games.kong.rules.state import Site

KEY = "O barrel, * fireball, + red dot, H ladder"


def diagram(board: Board, site: Site, letters: Sequence[str]) -> Iterator[str]:
    girders = board.plan.girders
    columns = range(1, max(girder.columns[-1] for girder in girders) + 1)

    def row(label: object, spaces: dict[int, str], blank: str) -> str:
        cells = (
            _cell(board, site, letters, spaces[c], blank) if c in spaces else "" for c in columns
        )
        return f"{label:>2} {''.join(f'{cell:^4}' for cell in cells)}".rstrip()

    for level, girder in reversed(list(enumerate(girders, start=1))):
        for rung in range(girder.rungs, 0, -1):
            yield row("", {column: space_at(level, column, rung) for column in girder.ladders}, "H")
        yield row(level, {column: space_at(level, column) for column in girder.columns}, "-")
    yield "   " + "".join(f"{column:^4}" for column in columns).rstrip()
    yield f"{KEY}. Fireballs in the oil drum: {site.fireballs.count(OIL)}."


def _cell(board: Board, site: Site, letters: Sequence[str], space: str, blank: str) -> str:
    pawns = (letter for letter, c in zip(letters, site.climbers, strict=True) if c.space == space)
    pieces = "".join(pawns) + "O" * (space in site.barrels) + "*" * (space in site.fireballs)
    return pieces or ("+" if space in board.red_dots else blank)
