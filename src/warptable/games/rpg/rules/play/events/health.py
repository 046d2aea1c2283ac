"""Changes to HP, FP and statuses. An amount that the viewer may not know is None."""

from warptable.engine.game import Event
from warptable.games.rpg.rules.play.events.base import Overt, Who


class Paid(Event, frozen=True):
    who: Who
    fp: int


class Restored(Event, frozen=True):
    who: Who
    fp: int | None
    is_for_a_timed_hit: bool


class Healed(Event, frozen=True):
    who: Who
    hp: int | None
    is_revived: bool


class Recoiled(Event, frozen=True):
    """Hurt by their own action."""

    who: Who
    hp: int | None


class Harmed(Event, frozen=True):
    """Hurt by the GM's word."""

    who: Who
    hp: int | None


class Suffered(Overt, frozen=True):
    """Hurt by a status, at the start of a turn."""

    who: Who
    status: str
    damage: int


class Absorbed(Overt, frozen=True):
    who: Who


class KnockedOut(Overt, frozen=True):
    who: Who


class StatusSet(Overt, frozen=True):
    who: Who
    status: str
    is_on: bool


HealthEvent = (
    Paid | Restored | Healed | Recoiled | Harmed | Suffered | Absorbed | KnockedOut | StatusSet
)
