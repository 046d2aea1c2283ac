"""How a campaign is offered."""

from collections.abc import Mapping
from typing import Any, ClassVar

from msgspec.structs import replace

from warptable.engine.options import Option
from warptable.games.rpg.rules.story.reading import BUILT_IN, STARTER
from warptable.kit.set_up import QuickStart, SetUp

READY_HEROES = ("Kip", "Gritty", "Hush", "Mr Clank")


class RpgSetUp(SetUp):
    stock_names = ()
    dice_labels: ClassVar = {"table": "The table rolls", "real": "We may roll real dice"}
    quick_starts = (
        QuickStart(
            "Play alone", {"dice": "table", "gm": "table", "story": STARTER, "player-0": "You"}
        ),
        QuickStart(
            "Be the game master",
            {"dice": "real", "story": STARTER}
            | {f"player-{n}": name for n, name in enumerate(READY_HEROES)},
        ),
    )
    stock_presets: ClassVar = {
        f"{title}, with no GM": {"gm": "table", "story": story} for story, title in BUILT_IN.items()
    }

    def offer(self, option: Option, chosen: Mapping[str, Any]) -> Option | None:
        """An adventure's file is opened at the table, which can keep its pictures."""
        if option.name == "story":
            none = () if chosen.get("gm") == "table" else ("",)
            return replace(option, form="choice", choices=(*none, *option.choices))
        return None if option.name == "adventure" else option
