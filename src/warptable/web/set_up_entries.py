"""What has been entered on the set-up form. Nothing in it has been checked yet."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Self

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from warptable.engine.options import Option, describe
from warptable.kit import settings
from warptable.kit.files import naming
from warptable.kit.forms import Form
from warptable.kit.plugin import Plugin
from warptable.kit.wrong_files import read_file_for
from warptable.tables import hosting
from warptable.tables.line_up import Player, own_values
from warptable.tables.model import Table


class Row(NamedTuple):
    """One line of the players' list. What is typed beside a name goes wherever the name goes."""

    number: int
    player: Player = Player("")
    beside: Mapping[str, str] = {}

    @property
    def is_taken(self) -> bool:
        return any(self.player)

    @property
    def is_blank(self) -> bool:
        return not self.is_taken and not any(self.beside.values())

    @property
    def name(self) -> str:
        name, bot = self.player
        return name or (f"{bot.capitalize()} Bot" if bot else f"seat {self.number + 1}")


class Entries(Struct, frozen=True):
    game: Plugin
    rows: tuple[Row, ...]
    """One for each seat that the game can have."""
    dice: str
    given: Mapping[str, Any]
    """The options and wishes, apart from those that are in the rows."""
    club: str = ""
    """The code of the club that the game is for, if it is for one."""

    @classmethod
    def fresh(cls, game: Plugin) -> Self:
        wishes = settings.declared_wishes(game).values()
        given = {each.name: each.parse([each.example]) for each in wishes if each.example}
        return cls(game, _padded(game, []), "table", given)

    @classmethod
    def like(cls, table: Table) -> Self:
        """Another game like this one. What was fitted to a wish will be fitted again."""
        game, own = table.plugin, own_values(table)
        seats, options, wishes = hosting.like(table)
        rows = [
            Row(
                n, Player(s.name, s.bot if s.bot and s.holder == "bot" else ""), _typed(own[s.name])
            )
            for n, s in enumerate(seats)
        ]
        given = options | wishes | dict.fromkeys(settings.options_to_fit(game, wishes))
        return cls(game, _padded(game, rows), table.dice, _without_seats(game, given))

    @classmethod
    def sent(cls, game: Plugin, form: Form) -> Self:
        rows = tuple(
            Row(
                seat,
                Player(form.get(f"player-{seat}", "").strip(), form.get(f"bot-{seat}", "")),
                {each.name: form.get(f"{each.name}-{seat}", "") for each in settings.by_seat(game)},
            )
            for seat in range(game.rules.player_counts[-1])
        )
        wishes = {
            name: wish.parse([form[f"wish-{name}"]])
            for name, wish in settings.declared_wishes(game).items()
            if f"wish-{name}" in form
        }
        options = options_sent(describe(game.rules.options_type), form)
        return cls(game, rows, form["dice"], wishes, form.get("club", "")).with_options(options)

    def with_options(self, options: Mapping[str, Any]) -> Self:
        """These options in place of ours. A list with a value for each seat goes into the rows."""
        game, rows = self.game, self.rows
        for each in settings.by_seat(game):
            if options.get(each.name):
                listed = {**options, each.name: each.read(options[each.name])}
                own = (_typed(settings.own_values(game, listed, row.number)) for row in rows)
                rows = tuple(
                    row._replace(beside={**row.beside, each.name: typed.get(each.name, "")})
                    for row, typed in zip(rows, own, strict=True)
                )
        wishes = {n: v for n, v in self.given.items() if n in settings.declared_wishes(game)}
        return replace(self, rows=rows, given=_without_seats(game, {**wishes, **options}))

    def with_players(self, names: Sequence[str]) -> Self:
        rows = [Row(number, Player(name)) for number, name in enumerate(names)]
        return replace(self, rows=_padded(self.game, rows))

    def for_exactly(self, players: int) -> Self:
        """The first so many play. Each seat's own values stay with the seat."""
        seated = [row.player for row in self.playing]
        taken = {player.name.casefold() for player in seated}
        numbered = (f"Player {number + 1}" for number in range(len(seated), 2 * len(self.rows)))
        spare = (n for n in (*self.game.set_up.stock_names, *numbered) if n.casefold() not in taken)
        seats = zip(self.rows[:players], (*seated, *map(Player, spare)), strict=False)
        return replace(self, rows=_padded(self.game, [r._replace(player=p) for r, p in seats]))

    def with_row_moved_up(self, number: int) -> Self:
        rows = list(self.rows)
        rows[number - 1 : number + 1] = rows[number], rows[number - 1]
        return replace(self, rows=tuple(row._replace(number=n) for n, row in enumerate(rows)))

    @property
    def player_counts(self) -> range:
        return settings.player_counts(self.game, self.given)

    @property
    def playing(self) -> list[Row]:
        """Who plays if the game starts now. Blank rows take stock names until there are enough."""
        stock, counts, rows = self.game.set_up.stock_names, self.player_counts, list(self.rows)
        is_anyone_named = any(row.is_taken for row in rows)
        enough = counts[0] if is_anyone_named else max(min(len(stock), counts[-1]), counts[0])
        for row, shown in zip(self.rows, stock, strict=False):
            players = [each.player for each in rows if each.is_taken]
            if not row.is_taken and (len(players) < enough or all(each.bot for each in players)):
                taken = {player.name.casefold() for player in players}
                name = next(n for n in (shown, *stock) if n.casefold() not in taken)
                rows[row.number] = row._replace(player=Player(name))
        return [row for row in rows if row.is_taken]

    @property
    def places(self) -> list[Row]:
        """A lobby's places. Newcomers take those that have no name."""
        rows = list(self.rows)
        for row in sorted(self.rows, key=lambda row: (not row.is_blank, -row.number)):
            if not row.is_taken and len(rows) > self.player_counts[-1]:
                rows.remove(row)
        return rows

    def settings_for(self, rows: Sequence[Row]) -> dict[str, Any]:
        """The options and wishes for a game with these rows as its seats."""
        own = [settings.read_own_values(self.game, row.beside, row.name) for row in rows]
        stand_ins: list[settings.OwnValues] = [{}] * (self.player_counts[0] - len(rows))
        return settings.with_own_values(self.game, self.given, [*own, *stand_ins])


def options_sent(options: Mapping[str, Option], sent: Form) -> dict[str, object]:
    return {name: option_sent(each, sent, name) for name, each in options.items() if name in sent}


def option_sent(option: Option, sent: Form, field: str) -> object:
    """One option as it was sent. A file that was loaded earlier comes back as JSON."""
    if option.form == "file" and (upload := sent.uploads.get(f"{field}-file")):
        with naming(upload.name):
            return msgspec.to_builtins(option.read(read_file_for(option.name, upload.saved)))
    pasted, was = sent.get(f"{field}-pasted", ""), f"{field}-pasted-was"
    if option.pasting and pasted.split() not in ([], sent.get(was, "").split()):
        read = option.read(read_file_for(option.name, pasted.encode()))
        sent[was] = pasted  # The form keeps the text, and it counts again only once it is changed.
        return msgspec.to_builtins(read)
    if option.form == "file" and sent[field].startswith("{"):
        return sent.json(field)
    return option.parse(sent.repeats[field])


def _padded(game: Plugin, rows: Sequence[Row]) -> tuple[Row, ...]:
    return (*rows, *map(Row, range(len(rows), game.rules.player_counts[-1])))


def _typed(own: settings.OwnValues) -> dict[str, str]:
    return {name: str(value) for name, value in own.items()}


def _without_seats(game: Plugin, given: Mapping[str, Any]) -> dict[str, Any]:
    by_seat = {each.name for each in settings.by_seat(game)}
    return {name: value for name, value in given.items() if name not in by_seat}
