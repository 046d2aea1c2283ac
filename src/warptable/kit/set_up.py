"""How a game is offered on the home page and the set-up form."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from msgspec import Struct

from warptable.engine.names import matching
from warptable.engine.options import Option
from warptable.kit.pages import UserFiles

FEW_OPTIONS = 4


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
    quick_starts: ClassVar[tuple[QuickStart, ...]] = ()
    stock_presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {}
    """Options, by a short name, that a club is offered beside the usual ones and its own."""
    asks_about_dice_first: ClassVar[bool] = True

    def asks_first(self, option: Option, among: int) -> bool:
        """Is it in plain view, and not folded away? Among many, only choices are."""
        return among <= FEW_OPTIONS or option.form in ("choice", "file")

    def ticked(self, option: Option, names: Sequence[str]) -> tuple[str, ...]:
        """The choices that these names stand for, as a record or a flag may have spelled them."""
        return tuple(choice for choice in option.choices if matching(choice, names))

    def offer(self, option: Option, chosen: Mapping[str, Any]) -> Option | None:
        """The option as the form should offer it, given those above it. None hides it."""
        return option

    def saved_files(self, option: Option, files: UserFiles) -> Iterable[tuple[str, Struct]]:
        """The browser's own files that this option can take, by key, the latest first."""
        return ()
