"""How a campaign is offered."""

from typing import ClassVar

from warptable.kit.set_up import QuickStart, SetUp

READY_HEROES = ("Kip", "Gritty", "Hush", "Mr Clank")


class RpgSetUp(SetUp):
    stock_names = ()
    dice_labels: ClassVar = {"table": "The table rolls", "real": "We may roll real dice"}
    quick_start = QuickStart(
        "Start the adventure",
        {"dice": "real", "adventure": "true"}
        | {f"player-{n}": name for n, name in enumerate(READY_HEROES)},
    )
