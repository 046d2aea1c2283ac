"""Chat, handouts and Bright Ideas."""

from typing import Literal

from msgspec import Struct

from warptable.engine.game import Event
from warptable.games.rpg.rules.play.events.base import Overt, Who


class Speaker(Struct, frozen=True, omit_defaults=True):
    name: str = "GM"
    seat: int | None = None


class Message(Struct, frozen=True, omit_defaults=True):
    by: Speaker
    text: str
    to: Speaker | None = None
    """With one, it is a whisper."""

    def reaches(self, seat: int | None) -> bool:
        """May this player read it? The GM can read them all."""
        return self.to is None or (seat is not None and seat in (self.by.seat, self.to.seat))


class Said(Event, frozen=True):
    message: Message


class HandoutShown(Event, frozen=True):
    title: str


class IdeaMoved(Overt, frozen=True):
    who: Who
    name: str
    to: Literal["proposed", "approved", "dropped"]


TalkEvent = Said | HandoutShown | IdeaMoved
