"""A game's settings: its options, and the wishes that set-up asks for, in one mapping.

Some have a number for each seat. People meet those one person at a time, so here they are taken
apart into each person's own values, and put together again for whoever is seated.
"""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from warptable.engine.errors import SetupError
from warptable.engine.options import Option, describe, read_options
from warptable.engine.wording import quote, whole_number
from warptable.kit.plugin import Plugin

Settings: TypeAlias = Mapping[str, Any]
OwnValues: TypeAlias = Mapping[str, int]
"""One person's, by setting. They have the usual value of any that is missing."""


def declared_wishes(game: Plugin) -> Mapping[str, Option]:
    return describe(game.model.wish_type) if game.model.wish_type else {}


def options_in(game: Plugin, settings: Settings) -> dict[str, Any]:
    return {name: value for name, value in settings.items() if name not in declared_wishes(game)}


def wishes_in(game: Plugin, settings: Settings) -> dict[str, Any]:
    """The wishes, checked. One that would fit an option gives way if that option has been set."""
    return {
        name: wish.read(settings[name])
        for name, wish in declared_wishes(game).items()
        if settings.get(name) is not None and settings.get(wish.fits) is None
    }


def options_to_fit(game: Plugin, wishes: Settings) -> list[str]:
    """The options that follow from these wishes."""
    return [
        wish.fits for name, wish in declared_wishes(game).items() if wish.fits and name in wishes
    ]


def by_seat(game: Plugin) -> list[Option]:
    """The settings that have a value for each seat: skills, and then handicaps."""
    declared = (*declared_wishes(game).values(), *describe(game.rules.options_type).values())
    return [each for each in declared if each.for_one_seat]


def usual_value(game: Plugin, setting: Option, settings: Settings) -> int:
    """What a seat has unless it is given its own."""
    if isinstance(usual := setting.usual_for_a_seat, int):
        return usual
    option = describe(game.rules.options_type)[usual]
    return int(option.read(settings.get(usual, option.default)))


def own_values(game: Plugin, settings: Settings, seat: int) -> OwnValues:
    """This seat's values, where they are not the usual ones."""
    lists = ((each, settings.get(each.name) or ()) for each in by_seat(game))
    return {
        each.name: values[seat]
        for each, values in lists
        if seat < len(values) and values[seat] != usual_value(game, each, settings)
    }


def with_own_values(game: Plugin, settings: Settings, seats: Sequence[OwnValues]) -> dict[str, Any]:
    """The settings for seats that have these values. Given no seats, nothing is set by seat."""
    gathered = dict(settings)
    for each in by_seat(game):
        usual = usual_value(game, each, settings)
        values = [own.get(each.name, usual) for own in seats]
        gathered[each.name] = values if any(value != usual for value in values) else None
    return gathered


def read_own_values(game: Plugin, typed: Mapping[str, str], who: str) -> OwnValues:
    """What was typed beside a name. A blank leaves the usual value."""
    values = {}
    for each in by_seat(game):
        if not (text := typed.get(each.name, "").strip()):
            continue
        value = whole_number(text)
        if isinstance(value, str) or not (each.least or 0) <= value <= (each.most or value):
            raise SetupError(
                f'"{each.for_one_seat}" for {who} must be a whole number from {each.least} to '
                f"{each.most}, not {quote(value)}."
            )
        values[each.name] = value
    return values


def player_counts(game: Plugin, settings: Settings) -> range:
    """How many can play. What is set by seat does not limit that, as it follows the people."""
    options = options_in(game, with_own_values(game, settings, ()))
    return game.rules.players_for(read_options(game.rules.options_type, options))
