"""Where a game stands."""

from msgspec import Struct

from warptable.games.smash.rules.moving import Runner


class Race(Struct, frozen=True):
    runners: tuple[Runner, ...]
    item_picks: tuple[str, ...] = ()
    stage_picks: tuple[str, ...] = ()
    struck: tuple[str, ...] = ()
    stage: str | None = None
    loser: int | None = None
    """Who chooses the stage under Loser's Pick."""
    drawn: tuple[str, ...] = ()
    """This match's fighters for those on Random, in seat order, where the table draws them."""
    winner: int | None = None
