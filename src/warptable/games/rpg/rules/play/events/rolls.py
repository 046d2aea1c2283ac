"""Checks and contests, and what befalls any roll before it is made."""

from typing import Literal

from warptable.engine.game import Event
from warptable.games.rpg.rules.characters.sums import Sum
from warptable.games.rpg.rules.content.effects import Stat
from warptable.games.rpg.rules.play.events.base import Overt, Who

Degree = Literal["triumph", "success", "failure", "disaster"]


class CheckCalled(Overt, frozen=True):
    rollers: tuple[Who, ...]
    stat: Stat


class CheckOffered(Overt, frozen=True):
    who: Who
    stat: Stat
    about: str


class ContestCalled(Overt, frozen=True):
    who: Who
    rival: Who


class RollDescribed(Overt, frozen=True):
    who: Who
    description: str


class TimedHitEarned(Overt, frozen=True):
    who: Who
    bonus: int


class VoteCalled(Overt, frozen=True):
    who: Who
    bonus: int


class VoteClosed(Overt, frozen=True):
    who: Who
    has_passed: bool
    bonus: int


class CheckCancelled(Overt, frozen=True):
    who: Who
    is_secret: bool


class RollWithdrawn(Event, frozen=True, kw_only=True):
    """It can no longer be made. Figures go by name alone, since they may have left the stage."""

    roller: str
    kind: Literal["check", "attack"]
    gone: str | None
    """Whose leaving caused it, if anyone's did."""
    is_secret: bool


class Checked(Event, frozen=True, kw_only=True, omit_defaults=True):
    """A roll or a difficulty that the viewer may not know is None."""

    who: Who
    stat: Stat | None = None
    """None in logs saved by an earlier version, whose `about` names the stat."""
    about: str
    roll: Sum | None
    difficulty: int | None = None
    degree: Degree | None = None
    """A contest's rolls have neither."""
    is_secret: bool = False
    hides_difficulty: bool = False


class ContestWon(Overt, frozen=True):
    who: Who
    loser: Who


class ContestTied(Overt, frozen=True):
    who: Who
    rival: Who


ContestEvent = ContestCalled | ContestWon | ContestTied
TimedHitEvent = RollDescribed | TimedHitEarned | VoteCalled | VoteClosed
CheckEvent = CheckCalled | CheckOffered | CheckCancelled | Checked
RollEvent = CheckEvent | ContestEvent | TimedHitEvent | RollWithdrawn
