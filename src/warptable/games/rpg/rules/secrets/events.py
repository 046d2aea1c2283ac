"""What a viewer may know of an event.

A new kind of event is safe without a word here. Players know nothing of one that `is_secret` or
names a hidden figure, nor of one whose figures are all out of sight, nor of one that names a
veiled figure unless it is `Overt`.
"""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import astuple, replace

from warptable.engine.capabilities.secrets import Viewer
from warptable.engine.game import Event
from warptable.games.rpg.rules.play.events.base import Noted, Overt, Who
from warptable.games.rpg.rules.play.events.fights import Attacked, InitiativeRolled, TieRolled
from warptable.games.rpg.rules.play.events.health import Harmed, Healed, Recoiled, Restored
from warptable.games.rpg.rules.play.events.rolls import Checked
from warptable.games.rpg.rules.play.events.talk import Said


def event_for(event: Event, viewer: Viewer) -> Event | None:
    """The event without what this viewer may not know, or None if they may not know of it."""
    if viewer.is_host:
        return event
    figures = list(_figures_in(event))
    if getattr(event, "is_secret", False) or any(each.is_hidden for each in figures):
        return None
    if figures and all(each.is_out_of_sight for each in figures):
        return None
    if isinstance(event, Said):
        return event if event.message.reaches(viewer.seat) else None
    if isinstance(event, Noted):
        return _noted(event)
    if isinstance(event, Checked) and event.hides_difficulty:
        event = replace(event, difficulty=None)
    return _behind_a_veil(event) if any(each.is_veiled for each in figures) else event


def shows_die(events: Iterable[Event]) -> bool:
    """Do a step's events, already filtered for a viewer, tell them the die that was rolled?"""
    return any(
        isinstance(event, InitiativeRolled | TieRolled)
        or (isinstance(event, Checked | Attacked) and event.roll is not None)
        for event in events
    )


def _figures_in(value: object) -> Iterator[Who]:
    match value:
        case Who():
            yield value
        case Struct():
            yield from _figures_in(astuple(value))
        case dict():
            yield from _figures_in(tuple(value.items()))
        case tuple() | list() | set() | frozenset():
            for part in value:
                yield from _figures_in(part)


def _noted(event: Noted) -> Noted | None:
    text = event.text if event.for_players is None else event.for_players
    return Noted(text, event.seat, event.rule) if text else None


def _behind_a_veil(event: Event) -> Event | None:
    match event:
        case Overt():
            return event
        case Checked():
            return replace(event, roll=None)
        case Attacked():
            return _attack(event)
        case Healed() | Recoiled() | Harmed():
            return replace(event, hp=None)
        case Restored():
            return replace(event, fp=None)
    return None


def _attack(attack: Attacked) -> Attacked:
    if not attack.is_hit or (attack.damage is None and attack.is_felt is None):
        attack = replace(attack, damage=None, defense=None, dealt=None)
    elif attack.dealt is not None:
        attack = replace(attack, is_felt=attack.dealt > 0)
    if attack.who.is_veiled:
        attack = replace(attack, roll=None, damage=None)
    if attack.target.is_veiled:
        attack = replace(attack, dodge=None, defense=None, dealt=None)
    return attack
