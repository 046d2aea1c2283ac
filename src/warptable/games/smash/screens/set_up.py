"""The set-up form offers only what the chosen edition has."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, ClassVar

from msgspec.structs import replace

from warptable.engine.errors import SetupError
from warptable.engine.options import Option
from warptable.games.smash.rules.editions import EDITIONS, Edition
from warptable.games.smash.rules.screen import fighters_in_order, read_screen
from warptable.kit.set_up import SetUp


class SmashSetUp(SetUp):
    stock_names = ("Red", "Green", "Blue", "Yellow")
    dice_labels: ClassVar = {"table": "The table makes any draws", "real": "We draw our own"}

    def offer(self, option: Option, chosen: Mapping[str, Any]) -> Option | None:
        if option.name == "edition":
            return option
        edition = EDITIONS[chosen["edition"]]
        match option.name:
            case "customs":
                return replace(option, default=True) if edition.customs else None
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
