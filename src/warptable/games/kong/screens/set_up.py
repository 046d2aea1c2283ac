"""How the climb is offered."""

from warptable.kit.set_up import QuickStart, SetUp


class KongSetUp(SetUp):
    quick_starts = (
        QuickStart(
            "Play the bots now",
            {
                "dice": "table",
                "style": "arcade",
                "board": "scaffold",
                "bot-1": "greedy",
                "bot-2": "search",
            },
        ),
    )
