"""Where a game stands."""

from msgspec import Struct

from warptable.engine.capabilities.roster import Attendance
from warptable.games.smash.rules.moving import Runner


class Race(Struct, frozen=True):
    runners: tuple[Runner, ...]
    item_picks: tuple[str, ...] = ()
    stage_picks: tuple[str, ...] = ()
    struck: tuple[str, ...] = ()
    stage: str | None = None
    loser: int | None = None
    """Who chooses the stage under Loser's Pick."""
    drawn: tuple[tuple[int, str], ...] = ()
    """This match's fighter for each seat on Random, where the table draws them."""
    winners: tuple[int, ...] = ()
    attendance: Attendance = Attendance()
    revision: int = 1
    shuffled: tuple[str, ...] = ()
    """The fighters that the shuffle has put on the track so far, from the first space."""
