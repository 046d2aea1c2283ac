"""What the set-up form offers, given what has been entered on it so far."""

from collections.abc import Mapping

from msgspec.structs import replace

from warptable.engine.capabilities.game_master import GameMaster
from warptable.engine.errors import SetupError
from warptable.engine.options import Option, describe
from warptable.kit import settings
from warptable.kit.presenter import AnyPresenter
from warptable.kit.registry import presenter_for, with_stand_ins
from warptable.web.option_fields import OptionsForm
from warptable.web.set_up_entries import Entries, Row


class SetUpForm(OptionsForm):
    def __init__(self, entries: Entries, sent: Mapping[str, str] = {}) -> None:
        super().__init__(game := entries.game, sent)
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

    def _preview(self) -> AnyPresenter | None:
        try:
            given = self.entries.settings_for([*self.playing.values()])
            return presenter_for(with_stand_ins(self.game, settings.options_in(self.game, given)))
        except SetupError as error:
            self.note(error)
            return None
