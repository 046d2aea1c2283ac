"""Where a climb stands."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from msgspec import Struct

from warptable.engine.capabilities.roster import Attendance
from warptable.engine.rolloff import RollOff
from warptable.engine.rounds import Round
from warptable.games.kong.rules.board import START, Route
from warptable.games.kong.rules.cards import NO_CARDS, Cards

Obstacle: TypeAlias = Literal["barrel", "fireball"]
Leg: TypeAlias = Literal["track", "ladder", "bump", "throw"]
"""How an obstacle is travelling: by the red die, or by rule 16, 18 or 22."""
Phase: TypeAlias = Literal[
    "deal",
    "order",
    "white",
    "red",
    "route",
    "walk",
    "top-up",
    "draw",
    "fireball",
    "barrel",
    "kong",
    "over",
]


class Climber(Struct, frozen=True):
    space: str = START
    hand: Cards = NO_CARDS
    pile: Cards = NO_CARDS


class Mover(Struct, frozen=True):
    """An obstacle that a meeting has stopped on its way."""

    kind: Obstacle
    space: str
    leg: Leg
    ahead: Route


class Site(Struct, frozen=True, kw_only=True):
    phase: Phase
    climbers: tuple[Climber, ...]
    deck: Cards
    barrels: tuple[str, ...]
    """From the top of the track down, as are the fireballs."""
    fireballs: tuple[str, ...] = ()
    roll_off: RollOff | None = None
    turn: int = 0
    white: int = 0
    red: int = 0
    """0 while Kong rests."""
    ahead: Route = ()
    """What is left of the pawn's route."""
    waiting: tuple[str, ...] = ()
    """This phase's obstacles that have yet to move, the next one last."""
    mover: Mover | None = None
    meeting: tuple[int, ...] = ()
    """Who must still face the obstacle, the next one first."""
    dealing: tuple[int, ...] = ()
    """A latecomer's seat for each card that they are still to be dealt."""
    round: Round = Round()
    attendance: Attendance = Attendance()
    revision: int = 1

    @property
    def in_play(self) -> Sequence[int]:
        """Rule 25: the seats whose pawns can be met. One who leaves still finishes their turn."""
        seats, away = range(len(self.climbers)), self.attendance.away
        return [seat for seat in seats if seat not in away or seat == self.turn] if away else seats

    def obstacle_on(self, space: str) -> Obstacle | None:
        return (
            "barrel" if space in self.barrels else "fireball" if space in self.fireballs else None
        )
