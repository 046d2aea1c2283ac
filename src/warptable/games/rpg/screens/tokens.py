"""A figure as its token and its portrait show it."""

import textwrap
from collections.abc import Container
from functools import lru_cache
from typing import NamedTuple

from warptable.games.rpg.rules.play.referee import Referee
from warptable.games.rpg.rules.play.stage import Figure
from warptable.games.rpg.screens import art

LETTERS_A_LINE = 11


class Token(NamedTuple):
    figure: Figure
    place: int
    """Among the figures that the viewer knows of."""
    drawing: art.Drawing
    portrait: str
    """An uploaded picture, if the table has it."""
    face: str
    most_hp: int | None
    """None if the viewer may not know."""

    @property
    def number(self) -> str:
        """Among its kind. It is the one in its name, so the first has none."""
        added = self.figure.name.removeprefix(self.figure.character.name)
        return "".join(filter(str.isdigit, added))

    @property
    def name_lines(self) -> list[str]:
        """Its whole name, in two lines at most."""
        return _in_two_lines(self.figure.name)


@lru_cache(maxsize=1024)
def _in_two_lines(name: str) -> list[str]:
    widths = range(LETTERS_A_LINE, len(name) + LETTERS_A_LINE + 1)
    wrapped = (textwrap.wrap(name, width, break_on_hyphens=False) for width in widths)
    return next(lines for lines in wrapped if len(lines) <= 2)


def token_of(ref: Referee, figure: Figure, pictures: Container[str], *, is_gm: bool) -> Token:
    look = figure.look
    portrait, face = (each if each in pictures else "" for each in (look.portrait, look.token))
    is_a_monster = figure.side == "enemy" and not figure.is_the_players
    most_hp = ref.sheet(figure)["hp"] if is_gm or not figure.is_veiled else None
    drawing = art.drawing(figure.drawing, is_a_monster=is_a_monster)
    return Token(
        figure,
        list(ref.stage.named).index(figure.name),
        drawing,
        portrait,
        face or portrait,
        most_hp,
    )
