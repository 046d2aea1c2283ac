"""Scenes, days, maps, notes, and what the GM prepares."""

from typing import ClassVar

from warptable.engine.game import Event
from warptable.games.rpg.rules.maps.squares import Square
from warptable.games.rpg.rules.play.events.base import Overt, Who


class SceneSet(Event, frozen=True):
    title: str
    climate: tuple[str, ...]
    """The names of its tags."""


class DayDawned(Event, frozen=True):
    day: int


class MapSet(Event, frozen=True):
    size: tuple[int, int] | None
    """Width and height. None if the map was put away."""


class FogSet(Event, frozen=True):
    is_on: bool


class PartyPlaced(Event, frozen=True):
    at: Square


class DoorUsed(Overt, frozen=True):
    who: Who | None
    """None if the GM did it."""
    is_open: bool
    is_secret: bool


class DoorTried(Overt, frozen=True):
    """It was locked."""

    who: Who


class NoteShared(Event, frozen=True):
    author: str | None
    """None for the GM."""
    text: str


class EncounterSaved(Event, frozen=True):
    is_secret: ClassVar[bool] = True
    name: str


class PackAdded(Event, frozen=True):
    is_secret: ClassVar[bool] = True
    name: str


class EntryMade(Event, frozen=True):
    is_secret: ClassVar[bool] = True
    name: str


class StoryLoaded(Event, frozen=True):
    is_secret: ClassVar[bool] = True
    name: str


class HouseRuleSet(Event, frozen=True):
    option: str
    is_on: bool


PreparationEvent = EncounterSaved | PackAdded | EntryMade | StoryLoaded
MapEvent = MapSet | FogSet | PartyPlaced | DoorUsed | DoorTried
StoryEvent = SceneSet | DayDawned | MapEvent | NoteShared | HouseRuleSet | PreparationEvent
