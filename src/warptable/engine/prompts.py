"""The one question that a game is asking."""

from typing import Any, Literal, TypeAlias

from msgspec import Struct

from warptable.engine.errors import IllegalAnswerError, MalformedAnswerError
from warptable.engine.wording import MOST_LISTED, listing, quote

Answer: TypeAlias = Any
"""A JSON value. Rules hold its arrays as tuples, so that they can be hashed."""

Kind: TypeAlias = Literal["chance", "choice", "report"]

DIE = (1, 2, 3, 4, 5, 6)


class Prompt(Struct, frozen=True):
    kind: Kind
    topic: str
    seat: int | None
    """Who is asked, counted from 0, or None for the whole table."""
    player: str | None
    options: tuple[Answer, ...]
    """Distinct, and in a stable order. A report's are only a guide."""
    weights: tuple[int, ...] | None = None
    """How likely each of a chance prompt's options is."""
    is_for_the_host: bool = False
    """It has no seat because the game master answers it, and not because anyone may."""

    @property
    def is_forced(self) -> bool:
        return self.kind != "report" and len(self.options) == 1


def listed_option(prompt: Prompt, answer: object) -> Answer:
    """The option that this answer names. Python holds `True == 1.0 == 1`; the rules do not."""
    wanted = tuple(answer) if type(answer) is list else answer
    for option in prompt.options:
        if option == wanted and type(option) is type(wanted):
            return option

    named = [quote(option) for option in prompt.options[:MOST_LISTED]]
    if unnamed := len(prompt.options) - len(named):
        named.append(f"one of {unnamed} more")
    right_sort = any(type(option) is type(wanted) for option in prompt.options)
    whose = f"{prompt.player}'s" if prompt.player else "the"
    raise (IllegalAnswerError if right_sort else MalformedAnswerError)(
        f'{quote(answer)} is no answer to {whose} "{prompt.topic}". Give {listing(named, "or")}.'
    )
