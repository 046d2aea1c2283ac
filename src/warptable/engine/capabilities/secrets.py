"""Games in which not everyone may know everything."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic

from msgspec import Struct

from warptable.engine.game import Capability, Event, OptionsT, StateT


class Viewer(Struct, frozen=True):
    """Who is looking. With no seat and no table to host, it is the TV, or anybody."""

    is_host: bool = False
    seat: int | None = None


HOST, ANYBODY = Viewer(is_host=True), Viewer()


class Secrets(Capability, ABC, Generic[OptionsT, StateT]):
    """Pages, sockets, the API and bots get only what these return. Only the host may export."""

    @abstractmethod
    def state_for(self, state: StateT, viewer: Viewer) -> StateT:
        """The state without what this viewer may not know. It must still give a prompt."""

    @abstractmethod
    def event_for(self, event: Event, viewer: Viewer) -> Event | None:
        """The event without what this viewer may not know, or None if they may not know of it."""

    def options_for(self, options: OptionsT, viewer: Viewer) -> OptionsT:
        """The options without what this viewer may not know."""
        return options

    def shows_answer(self, events: Sequence[Event]) -> bool:
        """May a guest know an answer, given what they may know of the events that came of it?"""
        return False
