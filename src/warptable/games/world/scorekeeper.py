"""The race in a club: each member's deadliest levels, and how often they clear one."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from warptable.engine.game import Event
from warptable.engine.wording import count
from warptable.games.world.rules import events as did
from warptable.games.world.rules.game import World
from warptable.kit.scorekeeper import (
    Experience,
    Highlight,
    Scorekeeper,
    Tally,
    Total,
    best_first,
    tallied,
)

ENOUGH_TRIES = 10
USUAL_CLEARS, TRIES_THAT_IT_IS_WORTH = 0.7, 3


class WorldScorekeeper(Scorekeeper[World]):
    contest_names = ("race", "races")
    handicap = "lives"
    enough = f"Two of the players each need {ENOUGH_TRIES} tries at levels in finished races."

    def tallies(self, game: World, events: Sequence[Event]) -> Iterator[Tally]:
        tries = (event for event in events if isinstance(event, did.Cleared | did.Died))
        return tallied((e.seat, game.tiles[e.tile].name, isinstance(e, did.Cleared)) for e in tries)

    def highlights(self, totals: Sequence[Total]) -> Iterator[Highlight]:
        deadly = sorted(totals, key=lambda each: (each.successes - each.tries, each.tries))
        yield Highlight(
            "Deadliest levels",
            [
                (level, f"{count(tries - clears, 'death')} in {count(tries, 'try', 'tries')}")
                for level, tries, clears in deadly
                if tries > clears
            ],
        )
        yield Highlight(
            "Safest levels",
            [
                (level, f"cleared {clears} of {tries}")
                for level, tries, clears in best_first(totals)
                if clears
            ],
        )

    def skills(self, seats: Sequence[Experience]) -> Mapping[str, Any]:
        if sum(each.tries >= ENOUGH_TRIES for each in seats) < 2:
            return {}
        return {"clear": [round(_chance_of_clearing(each), 2) for each in seats]}


def _chance_of_clearing(player: Experience) -> float:
    """It starts from the usual chance, and moves to their own with each try."""
    clears = player.successes + USUAL_CLEARS * TRIES_THAT_IT_IS_WORTH
    return min(max(clears / (player.tries + TRIES_THAT_IT_IS_WORTH), 0.01), 0.99)
