"""What the set-up form offers, given what has been chosen on it so far."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from warptable.engine.errors import SetupError
from warptable.engine.game import AnyGame
from warptable.engine.names import matching
from warptable.engine.options import Option, describe, read_options
from warptable.engine.registry import rehearse
from warptable.kit.presenter import AnyPresenter, presenter_for, presenter_type


class SetUpForm:
    def __init__(
        self,
        game: type[AnyGame],
        names: Sequence[str],
        dice: str,
        options: Mapping[str, object],
        corrected: Mapping[str, str] = {},
    ) -> None:
        """`corrected` has the examples that were on the form. Corrections go when theirs does."""
        self.game = game
        self.dice = dice
        self._names = list(names)
        self.problem = ""
        self.offered: list[Option] = []
        self.chosen: dict[str, Any] = {}
        for declared in describe(game.options_type).values():
            if option := presenter_type(game).offer(declared, self.chosen):
                self.offered.append(option)
                stale = corrected.get(option.name, option.example).split() != option.example.split()
                given = None if stale else options.get(option.name)
                self.chosen[option.name] = self._fit(option, given)

    @property
    def names(self) -> list[str]:
        """A box for each seat that the options allow, and for any name already typed."""
        seats = self.game.players_for(read_options(self.game.options_type, self.chosen)).stop - 1
        boxes = enumerate([*self._names, *[""] * seats][: self.game.player_counts[-1]])
        return [name for seat, name in boxes if seat < seats or any(self._names[seat:])]

    @cached_property
    def preview(self) -> AnyPresenter | None:
        try:
            return presenter_for(rehearse(self.game, self.chosen))
        except SetupError as error:
            self.problem = self.problem or str(error)
            return None

    def _fit(self, option: Option, given: object) -> Any:
        """A choice that an earlier option has ruled out falls back, as does a half-typed one."""
        declared = describe(self.game.options_type)[option.name].default
        try:
            value = declared if given is None else option.read(given)
        except SetupError as error:
            self.problem = self.problem or str(error)
            return declared
        if option.form == "names":
            return tuple(name for name in option.choices if matching(name, value))
        return option.default if option.form == "choice" and value not in option.choices else value


def fill_blanks(game: type[AnyGame], typed: Sequence[str], counts: range) -> list[str]:
    """Blank seats take the names that the form showed in them, until there are enough players."""
    stock = presenter_type(game).stock_names
    enough = counts.start if any(typed) else min(len(stock), counts.stop - 1)
    names = list(typed)
    for seat, shown in enumerate(stock):
        if not names[seat] and sum(map(bool, names)) < enough:
            taken = {name.casefold() for name in names}
            names[seat] = next(name for name in (shown, *stock) if name.casefold() not in taken)
    return [name for name in names if name]
