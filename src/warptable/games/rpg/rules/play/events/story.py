"""Scenes, days, maps, notes, and what the GM prepares."""

from typing import ClassVar

from warptable.engine.game import Event


class SceneSet(Event, frozen=True):
    title: str
    climate: tuple[str, ...]
    """The names of its tags."""


class DayDawned(Event, frozen=True):
    day: int


class MapSet(Event, frozen=True):
    size: tuple[int, int] | None
    """Width and height. None if the map was put away."""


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


StoryEvent = SceneSet | DayDawned | MapSet | NoteShared | EncounterSaved | PackAdded
