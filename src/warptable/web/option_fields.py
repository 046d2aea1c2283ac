"""A game's options as the fields of a form, each with the value that was entered for it."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from msgspec import Struct

from warptable.engine.errors import SetupError, WarptableError
from warptable.engine.options import Option
from warptable.kit.files import parse_json
from warptable.kit.plugin import Plugin

TYPED_FORMS = ("number", "list", "rows", "text")


class Field(NamedTuple):
    option: Option
    value: Any
    own_file: Struct | None = None
    """One that was loaded, which stays on offer while a built-in one is chosen."""

    @property
    def is_changed(self) -> bool:
        return self.value not in (None, self.option.default)


class OptionsForm:
    """It never refuses. The first thing that is wrong becomes its `problem`."""

    def __init__(self, game: Plugin, sent: Mapping[str, str]) -> None:
        """`sent` has the fields in which the form keeps notes for itself, and what was typed."""
        self.game = game
        self.problem = ""
        self.sent = sent
        self._chosen: dict[str, Any] = {}

    def note(self, error: WarptableError) -> None:
        self.problem = self.problem or error.for_a_page

    def _field(self, option: Option, default: Any, given: Mapping[str, Any], name: str) -> Field:
        """Choose its value. One that is half typed, or ruled out above, becomes the default."""
        # A correction began from an example, and does not outlive it.
        is_stale = self.sent.get(f"{name}-was", option.example).split() != option.example.split()
        value = None if is_stale else given.get(option.name)
        try:
            value = default if value is None else option.read(value)
        except SetupError as error:
            self.note(error)
            self._chosen[option.name] = default
            is_typed = option.form in TYPED_FORMS and name in self.sent
            return Field(option, self.sent[name] if is_typed else default)
        if option.form == "names":
            value = self.game.set_up.ticked(option, value)
        elif option.form == "choice" and value not in option.choices:
            value = option.default
        self._chosen[option.name] = value
        return Field(option, value, self._own_file(option, value))

    def _own_file(self, option: Option, value: Any) -> Struct | None:
        if not isinstance(value, Struct) and (kept := self.sent.get(f"{option.name}-own")):
            with suppress(WarptableError):
                value = option.read(parse_json(kept))
        return value if option.form == "file" and isinstance(value, Struct) else None
