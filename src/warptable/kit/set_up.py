"""How a game is offered on the home page and the set-up form."""

from collections.abc import Mapping
from typing import Any, ClassVar, NamedTuple

from warptable.engine.options import Option


class QuickStart(NamedTuple):
    """A button on the home page that starts the game in one click."""

    label: str
    fields: Mapping[str, str]
    """The set-up form, filled in."""


class SetUp:
    stock_names: ClassVar[tuple[str, ...]] = ("Mario", "Luigi")
    """Who plays if nobody types a name."""
    dice_labels: ClassVar[Mapping[str, str]] = {
        "table": "The table rolls",
        "real": "We roll real dice",
    }
    quick_start: ClassVar[QuickStart | None] = None

    def offer(self, option: Option, chosen: Mapping[str, Any]) -> Option | None:
        """The option as the form should offer it, given those above it. None hides it."""
        return option
