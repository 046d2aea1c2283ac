"""What can happen in play. Each keeps enough to be told without its secrets."""

from typing import Literal

from msgspec import Struct, field

from warptable.engine.game import Event
from warptable.games.rpg.rules.characters.sums import Sum
from warptable.games.rpg.rules.play.grid import Square
from warptable.games.rpg.rules.play.stage import Figure, Side

Degree = Literal["triumph", "success", "failure", "disaster"]


class Who(Struct, frozen=True, omit_defaults=True):
    name: str
    side: Side
    seat: int | None = None
    is_veiled: bool = False
    at: Square | None = None

    @classmethod
    def of(cls, figure: Figure) -> "Who":
        return cls(figure.name, figure.side, figure.seat, figure.is_veiled, figure.at)


class Noted(Event, frozen=True, omit_defaults=True):
    text: str
    seat: int | None = None
    rule: int | None = None
    for_players: str | None = None
    """What players read in its place, if that differs. They may be told nothing."""


class Checked(Event, frozen=True, kw_only=True, omit_defaults=True):
    who: Who
    about: str
    roll: Sum
    difficulty: int | None = None
    degree: Degree | None = None
    """A contest's rolls have neither."""
    is_secret: bool = False
    hides_difficulty: bool = False


class Attacked(Event, frozen=True, kw_only=True, omit_defaults=True):
    who: Who
    action: str = field(name="deed")
    target: Who
    roll: Sum
    dodge: int
    is_hit: bool
    damage: Sum | None = None
    defense: int = 0
    dealt: int = 0


class Paid(Event, frozen=True):
    who: Who
    fp: int


class Moved(Event, frozen=True):
    who: Who
    to: Square


class KnockedOut(Event, frozen=True):
    who: Who


PlayEvent = Noted | Checked | Attacked | Paid | Moved | KnockedOut
