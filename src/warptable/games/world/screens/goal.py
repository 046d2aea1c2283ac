"""What a race is won by, in words. Only some maps name a boss."""

from typing import NamedTuple

from warptable.games.world.rules.game import World


class Goal(NamedTuple):
    place: str
    """As in "3 from Bowser"."""
    do: str
    does: str
    did: str


def goal_of(game: World) -> Goal:
    if boss := game.overworld.map.boss:
        return Goal(boss, f"beat {boss}", f"beats {boss}", f"beat {boss}")
    last = "the last level"
    return Goal("the finish", f"clear {last}", f"clears {last}", f"cleared {last}")
