"""What the set-up form offers, given what has been entered on it so far."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from warptable.engine.capabilities.game_master import GameMaster
from warptable.engine.errors import SetupError, WarptableError
from warptable.engine.options import Option, describe
from warptable.kit import settings
from warptable.kit.files import parse_json
from warptable.kit.presenter import AnyPresenter
from warptable.kit.registry import presenter_for, with_stand_ins
from warptable.web.set_up_entries import Entries, Row

TYPED_FORMS = ("number", "list", "rows", "text")


class Field(NamedTuple):
    option: Option
    value: Any
    own_file: Struct | None = None
    """One that was loaded, which stays on offer while a built-in one is chosen."""

    @property
    def is_changed(self) -> bool:
        return self.value not in (None, self.option.default)


class SetUpForm:
    """It never refuses. The first thing that is wrong becomes its `problem`."""

    def __init__(self, entries: Entries, sent: Mapping[str, str] = {}) -> None:
        """`sent` has the fields in which the form keeps notes for itself, and what was typed."""
        self.game = game = entries.game
        self.problem = ""
        self.sent = sent
        self._chosen: dict[str, Any] = {}
        options = [
            self._field(offered, declared.default, entries.given, declared.name)
            for declared in describe(game.rules.options_type).values()
            if not declared.for_one_seat and (offered := game.set_up.offer(declared, self._chosen))
        ]
        self.first = [each for each in options if game.set_up.asks_first(each.option, len(options))]
        self.folded = [each for each in options if each not in self.first]
        self.wishes = [
            self._field(wish, wish.default, entries.given, f"wish-{wish.name}")
            for wish in settings.declared_wishes(game).values()
            if not wish.for_one_seat
        ]
        self.entries = replace(entries, given=self._chosen)
        """With the default in place of any option that is wrong."""
        self.playing = {row.number: row for row in self.entries.playing}
        self.preview = self._preview()

    @property
    def rows(self) -> list[Row]:
        """One for each seat that the options allow, and for anything already typed."""
        rows = self.entries.rows
        used = max((row.number + 1 for row in rows if not row.is_blank), default=0)
        return list(rows[: max(used, self.entries.player_counts[-1])])

    @property
    def columns(self) -> list[tuple[Option, int]]:
        """The settings that stand beside each name, with their usual values."""
        game = self.game
        return [(s, settings.usual_value(game, s, self._chosen)) for s in settings.by_seat(game)]

    @property
    def has_an_end(self) -> bool:
        rules = self.preview.game if self.preview else with_stand_ins(self.game, {})
        return not rules.has(GameMaster)

    @property
    def is_fitted(self) -> bool:
        """Is any option left for the lab to fit to a wish?"""
        return bool(settings.options_to_fit(self.game, settings.wishes_in(self.game, self._chosen)))

    @property
    def overruling(self) -> list[Option]:
        """The options that are set, although a wish would have fitted them."""
        wishes = settings.declared_wishes(self.game).values()
        fitted = {each.fits for each in wishes if self._chosen.get(each.name) is not None}
        fields = (*self.first, *self.folded)
        return [each.option for each in fields if each.option.name in fitted and each.is_changed]

    def note(self, error: WarptableError) -> None:
        self.problem = self.problem or error.for_a_page

    def _preview(self) -> AnyPresenter | None:
        try:
            given = self.entries.settings_for([*self.playing.values()])
            return presenter_for(with_stand_ins(self.game, settings.options_in(self.game, given)))
        except SetupError as error:
            self.note(error)
            return None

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
