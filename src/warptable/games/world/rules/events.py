"""What can happen in a race."""

from typing import Literal

from warptable.engine.game import Event
from warptable.engine.rolloff import RollOffEvent
from warptable.games.world.rules.route import Coin


class Rolled(Event, frozen=True):
    seat: int
    die: int


class Flipped(Event, frozen=True):
    seat: int
    fork: str
    coin: Coin
    towards: str
    landed: bool


class Walked(Event, frozen=True):
    seat: int
    path: tuple[str, ...]
    """Every tile touched, from the one left, with pipes and star warps."""
    steps_left: int


class WentOn(Event, frozen=True):
    """The move ended on a house, such as Yoshi's."""

    seat: int
    path: tuple[str, ...]


class StoppedAtDoor(Event, frozen=True):
    seat: int
    door: str
    spare: int


class Overshot(Event, frozen=True):
    seat: int
    door: str
    spare: int
    back_to: str


class GainedLives(Event, frozen=True):
    seat: int
    one_ups: int
    lives: int


class Cleared(Event, frozen=True):
    seat: int
    tile: str


class Died(Event, frozen=True):
    seat: int
    tile: str
    lives: int


class TriesAgain(Event, frozen=True):
    seat: int
    tries_left: int


class SentBack(Event, frozen=True):
    seat: int
    level: str
    back_to: str


class WentOut(Event, frozen=True):
    seat: int
    level: str
    back_to: str


class SetOutLate(Event, frozen=True):
    seat: int
    tile: str
    lives: int


class TurnVoided(Event, frozen=True):
    """Its player left in the middle of it."""

    seat: int
    tile: str
    back_to: str


class Won(Event, frozen=True):
    seat: int
    by: Literal["beating-bowser", "outlasting", "time"]


RaceEvent = (
    RollOffEvent
    | Rolled
    | Flipped
    | Walked
    | WentOn
    | StoppedAtDoor
    | Overshot
    | GainedLives
    | Cleared
    | Died
    | TriesAgain
    | SentBack
    | WentOut
    | SetOutLate
    | TurnVoided
    | Won
)
