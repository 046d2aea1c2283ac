"""The set-up form offers only what the chosen edition has."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, ClassVar

from msgspec.structs import replace

from warptable.engine.errors import SetupError
from warptable.engine.options import Option
from warptable.games.smash.rules.editions import EDITIONS, Edition
from warptable.games.smash.rules.screen import fighters_in_order, read_screen, without
from warptable.kit.set_up import SetUp


class SmashSetUp(SetUp):
    stock_names = ("Red", "Green", "Blue", "Yellow")
    asks_about_dice_first = False
    dice_labels: ClassVar = {"table": "The table makes any draws", "real": "We draw our own"}

    def asks_first(self, option: Option, among: int) -> bool:
        return option.name == "edition"

    def ticked(self, option: Option, names: Sequence[str]) -> tuple[str, ...]:
        """As the rules read them, so "Mii" ticks three. Any that this edition lacks is dropped."""
        kept = set(option.choices)
        for name in names:
            with suppress(SetupError):
                kept.intersection_update(without(option.choices, [name], option.title))
        return tuple(choice for choice in option.choices if choice not in kept)

    def offer(self, option: Option, chosen: Mapping[str, Any]) -> Option | None:
        if option.name == "edition":
            return option
        edition = EDITIONS[chosen["edition"]]
        match option.name:
            case "customs":
                return replace(option, default=True) if edition.customs else None
            case "length":
                return replace(option, unset="as many as fit your time")
            case "dlc":
                return option if edition.dlc_fighters else None
            case "picks":
                lists = {chosen["items"], chosen["stage_list"]} & {"whitelist", "blacklist"}
                return option if lists else None
            case "rows":
                return replace(option, example=option.spell(edition.rows))
            case "skip":
                return replace(option, choices=_fighters(edition, chosen["rows"]))
            case "skip_stages":
                return replace(option, choices=tuple(sorted(edition.stages)))
        choices = (
            choice for choice in option.choices if (option.name, choice) not in edition.lacks()
        )
        return replace(option, choices=tuple(choices))


def _fighters(edition: Edition, rows: Any) -> tuple[str, ...]:
    screen = read_screen(edition, None)
    with suppress(SetupError):  # The form says what is wrong with the rows, and keeps its ticks.
        screen = read_screen(edition, rows)
    return tuple(sorted(fighters_in_order(screen)))
