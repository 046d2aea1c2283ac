"""Figures coming and going, and the GM's say over them."""

from warptable.engine.game import Event
from warptable.games.rpg.rules.content.effects import Side
from warptable.games.rpg.rules.play.events.base import Overt, Who


class Appeared(Overt, frozen=True):
    who: Who


class HeroArrived(Event, frozen=True):
    who: Who
    level: int


class FollowerArrived(Overt, frozen=True):
    who: Who
    owner: Who


class Departed(Overt, frozen=True):
    who: Who


class SightLost(Overt, frozen=True):
    who: Who


class VeilSet(Overt, frozen=True):
    who: Who
    is_on: bool


class BotSet(Event, frozen=True):
    who: Who
    is_on: bool


class SideSet(Overt, frozen=True):
    who: Who
    side: Side


class PlayerSet(Overt, frozen=True):
    who: Who
    player: str | None
    """None for the GM."""


class NumberSet(Event, frozen=True):
    who: Who
    number: str
    """As the `set` command names it."""
    to: int


CastEvent = (
    Appeared
    | HeroArrived
    | FollowerArrived
    | Departed
    | SightLost
    | VeilSet
    | BotSet
    | SideSet
    | PlayerSet
    | NumberSet
)
