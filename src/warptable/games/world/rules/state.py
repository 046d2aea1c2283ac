"""Where a race stands."""

from msgspec import Struct
from msgspec.structs import replace

from warptable.engine.capabilities.roster import Attendance
from warptable.engine.rolloff import RollOff
from warptable.engine.rounds import Round
from warptable.games.world.rules.route import Coin


class Racer(Struct, frozen=True):
    space: str
    """The last tile they earned, which is the one they roll from."""
    lives: int
    coin: Coin | None = None
    """On a fork, the flip that they cleared it with."""


class Move(Struct, frozen=True):
    """A move under way. It touches the racer only when the level at its end is cleared."""

    tile: str
    steps_left: int
    coin: Coin | None = None
    """The flip for this tile, if it is a fork."""
    deaths: int = 0


class Race(Struct, frozen=True):
    racers: tuple[Racer, ...]
    roll_off: RollOff | None
    turn: int = 0
    move: Move | None = None
    winners: tuple[int, ...] = ()
    round: Round = Round()
    attendance: Attendance = Attendance()
    revision: int = 1

    @property
    def racing(self) -> tuple[int, ...]:
        """The seats that are neither out nor away."""
        away = self.attendance.away
        return tuple([s for s, racer in enumerate(self.racers) if racer.lives and s not in away])

    @property
    def racer(self) -> Racer:
        """The one whose turn it is."""
        return self.racers[self.turn]

    def with_racer(self, racer: Racer) -> "Race":
        racers = (*self.racers[: self.turn], racer, *self.racers[self.turn + 1 :])
        return replace(self, racers=racers)

    def pawn(self, seat: int) -> str:
        """The tile under this seat's pawn."""
        return self.move.tile if self.move and seat == self.turn else self.racers[seat].space
