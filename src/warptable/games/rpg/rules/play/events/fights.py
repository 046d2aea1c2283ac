"""The course of a fight, and what is done on a turn."""

from msgspec import field

from warptable.engine.game import Event
from warptable.games.rpg.rules.characters.sums import Sum
from warptable.games.rpg.rules.maps.squares import Square
from warptable.games.rpg.rules.play.events.base import Overt, Who


class FightStarted(Event, frozen=True):
    pass


class InitiativeRolled(Event, frozen=True):
    who: Who
    roll: Sum


class TieRolled(Event, frozen=True):
    who: Who
    die: int


class RoundStarted(Event, frozen=True):
    round: int


class TurnGiven(Overt, frozen=True):
    """By the GM, out of order."""

    who: Who


class TurnCutShort(Overt, frozen=True):
    who: Who


class Moved(Overt, frozen=True, omit_defaults=True):
    who: Who
    to: Square
    via: tuple[Square, ...] = ()
    """The squares on the way, if the party saw them all."""


class Used(Overt, frozen=True):
    """An ability or item that needs no roll."""

    who: Who
    action: str
    target: Who | None
    """Only if it was aimed at someone else."""


class Attacked(Event, frozen=True, kw_only=True, omit_defaults=True):
    """A number that the viewer may not know is None, as is `damage` if the attack has none."""

    who: Who
    action: str = field(name="deed")
    target: Who
    roll: Sum | None
    dodge: int | None
    is_hit: bool
    damage: Sum | None = None
    defense: int | None = 0
    dealt: int | None = 0
    is_felt: bool | None = None
    """Whether a hit's damage got through. It is given only where some of that sum is secret."""


class FightEnded(Event, frozen=True):
    round: int


OrderEvent = (
    FightStarted
    | InitiativeRolled
    | TieRolled
    | RoundStarted
    | TurnGiven
    | TurnCutShort
    | FightEnded
)
FightEvent = OrderEvent | Moved | Used | Attacked
