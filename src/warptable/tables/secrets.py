"""The one filter between a table and a viewer, for options, state, events, answers and notices."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from warptable.engine.capabilities.roster import seated_for, starters_of
from warptable.engine.capabilities.secrets import Secrets, Viewer
from warptable.engine.dispatch import EngineEvent
from warptable.engine.game import AnyGame
from warptable.engine.position import Position
from warptable.engine.prompts import Prompt
from warptable.kit.registry import rules_for
from warptable.tables.model import NO_STATE, Notice, Step, read_events

NO_EVENTS = b"[]"


def keeps_secrets_from(game: AnyGame, viewer: Viewer) -> bool:
    return game.has(Secrets) and not viewer.is_host


def options_for(game: AnyGame, viewer: Viewer) -> Struct:
    secrets = Secrets.of(game)
    options: Struct = secrets.options_for(game.options, viewer) if secrets else game.options
    return options


def position_for(position: Position, viewer: Viewer) -> Position:
    """The position as this viewer may know it. It is for showing, and not for playing on."""
    game = position.game
    if not (secrets := Secrets.of(game)):
        return position
    state, options = secrets.state_for(position.state, viewer), options_for(game, viewer)
    if options != game.options:
        game = seated_for(rules_for(type(game), starters_of(game), options), state)
    elif state is position.state:
        return position
    seen = Position(game, state)
    prompt = seen.prompt
    if prompt and prompt.kind == "choice" and not viewer.is_host and not _is_asked(prompt, viewer):
        seen.prompt = replace(prompt, options=())
    return seen


def steps_for(game: AnyGame, steps: Iterable[Step], viewer: Viewer) -> Iterator[Step]:
    """The steps that this viewer may know of, each with only what they may know of it.

    Everyone sees a player being asked, so a player's answer is a step that all know of. Any other
    is left out unless some of its events are left, or it is the viewer's own.
    """
    if not keeps_secrets_from(game, viewer):
        yield from steps
        return
    for step in steps:
        events, shows_answer = _events_for(game, viewer, bytes(step.events))
        is_own = step.by == viewer.seat
        was_asked_in_view = step.kind != "command" and step.seat is not None
        if events != NO_EVENTS or is_own or was_asked_in_view or step.number == 0:
            yield replace(
                step,
                state=NO_STATE,
                events=Raw(events),
                answer=step.answer if shows_answer or is_own else None,
                by="host" if step.by == "bot" and step.seat is None else step.by,
            )


def notices_for(game: AnyGame, notices: Iterable[Notice], viewer: Viewer) -> Iterator[Notice]:
    """The notices that this viewer may read, in the words that they may read."""
    for notice in notices:
        text, guests = notice.text, notice.for_guests
        if guests and keeps_secrets_from(game, viewer):
            text = guests.get(viewer_key(viewer), guests[""])
        if text:
            yield Notice(notice.after_step, text)


def viewer_key(viewer: Viewer) -> str:
    """How `Notice.for_guests` names a viewer."""
    return "" if viewer.seat is None else str(viewer.seat)


def _is_asked(prompt: Prompt, viewer: Viewer) -> bool:
    return not prompt.is_for_the_host and prompt.seat in (None, viewer.seat)


@lru_cache(maxsize=8192)
def _events_for(game: AnyGame, viewer: Viewer, saved: bytes) -> tuple[bytes, bool]:
    """A step's events for a viewer, and whether they may know its answer."""
    secrets, events = Secrets.of(game), read_events(game, saved)
    assert secrets
    seen = (e if isinstance(e, EngineEvent) else secrets.event_for(e, viewer) for e in events)
    known = [event for event in seen if event is not None]
    is_the_engines = bool(known) and isinstance(known[0], EngineEvent)
    return msgspec.json.encode(known), is_the_engines or secrets.shows_answer(known)
