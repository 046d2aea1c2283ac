"""Bots. One mechanism fills seats, minds them, gives hints and answers what players leave to it."""

from collections.abc import Mapping
from random import Random
from typing import Any, ClassVar, Protocol

from warptable.engine.position import Position
from warptable.engine.prompts import Answer, Prompt


class Bot(Protocol):
    def __call__(self, game: Any, state: Any, prompt: Prompt, random: Random, /) -> Answer:
        """Answer a choice, taking any luck it needs from `random`."""


class Bots:
    """A game's bots by name, the weakest first. They are given to its plug-in, not its rules."""

    are_opponents: ClassVar[bool] = True
    """They can have seats of their own, and give hints. Otherwise they only stand in for people."""
    autoplay_label: ClassVar[str] = ""
    """The button that turns on a seat's `autoplay`, if `to_play` heeds that."""

    def __init__(self, by_name: Mapping[str, Bot]) -> None:
        self.by_name = by_name

    @property
    def strongest(self) -> str:
        return list(self.by_name)[-1]

    def to_play(self, position: Position, seat_bot: str | None, autoplay: bool) -> str | None:
        """The bot that answers the prompt, if any. The last two are of the seat that is asked."""
        return seat_bot
