"""What the set-up form offers, given what has been chosen on it so far."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

import msgspec

from warptable.engine.capabilities.game_master import GameMaster
from warptable.engine.errors import SetupError
from warptable.engine.names import matching
from warptable.engine.options import Option, describe, read_options
from warptable.kit.files import naming
from warptable.kit.forms import Form
from warptable.kit.plugin import Plugin
from warptable.kit.presenter import AnyPresenter
from warptable.kit.registry import presenter_for, with_stand_ins
from warptable.kit.wrong_files import read_file_for
from warptable.tables.line_up import Player


class SetUpForm:
    def __init__(
        self,
        game: Plugin,
        players: Sequence[Player],
        dice: str,
        options: Mapping[str, object],
        corrected: Mapping[str, str] = {},
        sent: Mapping[str, str] = {},
    ) -> None:
        """`corrected` has the example that each correction began from. A new example drops it."""
        self.game = game
        self.dice = dice
        self._players = list(players)
        self.problem = ""
        wish_type = game.model.wish_type
        asked = describe(wish_type).values() if wish_type else ()
        self.wishes = [(each, sent.get(f"wish-{each.name}", str(each.default))) for each in asked]
        self.offered: list[Option] = []
        self.chosen: dict[str, Any] = {}
        for declared in describe(game.rules.options_type).values():
            if option := game.set_up.offer(declared, self.chosen):
                self.offered.append(option)
                stale = corrected.get(option.name, option.example).split() != option.example.split()
                given = None if stale else options.get(option.name)
                self.chosen[option.name] = self._fit(option, given)

    @property
    def players(self) -> list[Player]:
        """A box for each seat that the options allow, and for any name already typed."""
        seats = (
            self.game.rules.players_for(
                read_options(self.game.rules.options_type, self.chosen)
            ).stop
            - 1
        )
        boxes = enumerate(
            [*self._players, *[Player("")] * seats][: self.game.rules.player_counts[-1]]
        )
        return [each for seat, each in boxes if seat < seats or any(map(any, self._players[seat:]))]

    @property
    def how_long(self) -> str:
        """What to post to the lab for its estimate. House rules are too long for a URL."""
        counts = self.game.rules.players_for(
            read_options(self.game.rules.options_type, self.chosen)
        )
        players = len(fill_blanks(self.game, [*self.players, *[Player("")] * 8], counts))
        given = msgspec.json.encode({**self.chosen, "players": players})
        wishes = {option.name: typed for option, typed in self.wishes}
        return urlencode({"given": given, **wishes})

    @property
    def has_an_end(self) -> bool:
        return self.preview is not None and not self.preview.game.has(GameMaster)

    @cached_property
    def preview(self) -> AnyPresenter | None:
        try:
            return presenter_for(with_stand_ins(self.game, self.chosen))
        except SetupError as error:
            self.problem = self.problem or str(error)
            return None

    def _fit(self, option: Option, given: object) -> Any:
        """The value to show. One that is half typed, or ruled out above, becomes the default."""
        declared = describe(self.game.rules.options_type)[option.name].default
        try:
            value = declared if given is None else option.read(given)
        except SetupError as error:
            self.problem = self.problem or str(error)
            return declared
        if option.form == "names":
            return tuple(name for name in option.choices if matching(name, value))
        return option.default if option.form == "choice" and value not in option.choices else value


def fill_blanks(game: Plugin, typed: Sequence[Player], counts: range) -> list[Player]:
    """Blank seats take the names that the form showed in them, until there are enough players."""
    stock = game.set_up.stock_names
    enough = counts.start if any(map(any, typed)) else min(len(stock), counts.stop - 1)
    players = list(typed)
    for seat, shown in enumerate(stock):
        only_bots = all(player.bot or not player.name for player in players)
        if not any(players[seat]) and (sum(map(any, players)) < enough or only_bots):
            taken = {player.name.casefold() for player in players}
            players[seat] = Player(next(n for n in (shown, *stock) if n.casefold() not in taken))
    return [player for player in players if any(player)]


def options_sent(options: Mapping[str, Option], sent: Form) -> dict[str, object]:
    return dict(_option(each, sent) for each in options.values() if each.name in sent)


def _option(option: Option, sent: Form) -> tuple[str, object]:
    """One option as it was sent. A file that was loaded earlier comes back as JSON."""
    if option.form == "file" and (upload := sent.uploads.get(f"{option.name}-file")):
        with naming(upload.name):
            data = read_file_for(option.name, upload.saved)
            return option.name, msgspec.to_builtins(option.read(data))
    if option.form == "file" and sent[option.name].startswith("{"):
        return option.name, sent.json(option.name)
    return option.name, option.parse(sent.repeats[option.name])
