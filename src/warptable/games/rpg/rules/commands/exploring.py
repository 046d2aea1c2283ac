"""Walking about between fights, and doors: rules 13 and 28."""

from collections.abc import Collection
from math import dist
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from warptable.engine.errors import IllegalAnswerError
from warptable.engine.wording import listing
from warptable.games.rpg.rules.commands.base import Command, Session, Who
from warptable.games.rpg.rules.commands.maps import grid_of
from warptable.games.rpg.rules.maps.grid import Door
from warptable.games.rpg.rules.maps.limits import Coordinate, Thousandths
from warptable.games.rpg.rules.maps.lines import UNIT
from warptable.games.rpg.rules.maps.squares import Square
from warptable.games.rpg.rules.play import moving
from warptable.games.rpg.rules.play.events.story import DoorTried, DoorUsed
from warptable.games.rpg.rules.play.stage import Figure


def way_for_a_walk(session: Session, walker: Figure, ends: Collection[Square]) -> list[Square]:
    if session.stage.battle:
        raise IllegalAnswerError(f"In a fight, {walker.name} moves on their turn.")
    if why := moving.why_not_move(session, walker):
        raise IllegalAnswerError(why)
    if (path := moving.way_to(session, walker, ends)) is None:
        raise IllegalAnswerError(f"{walker.name} knows no way there.")
    return path


def _walk(session: Session, walker: Figure, ends: Collection[Square]) -> None:
    """Followers keep up if they can."""
    path = way_for_a_walk(session, walker, ends)
    session.stage = replace(session.stage, is_map_aside=False)
    moving.follow(session, walker, path)
    if not (here := _place_in_view(session, walker)):
        return
    at_heel = grid_of(session).sight.neighbours(here)
    for name in [each.name for each in session.stage.present if each.owner == walker.name]:
        if session[name].hp and not moving.why_not_move(session, session[name]):
            moving.follow(
                session, session[name], moving.way_to(session, session[name], at_heel) or []
            )


class Walk(Command, frozen=True, kw_only=True):
    """Walks any distance, between fights. It stops short when someone new comes into sight."""

    do = "walk"
    is_the_gms = False
    who: Who
    x: Coordinate
    y: Coordinate

    def carry_out(self, session: Session) -> None:
        grid_of(session, (self.x, self.y))
        _walk(session, session.standing(self.who), [(self.x, self.y)])


class UseDoor(Command, frozen=True, kw_only=True):
    """Opens, shuts or locks a door."""

    do = "door"
    is_the_gms = False
    at: Annotated[tuple[Thousandths, ...], Meta(min_length=2, max_length=2)]
    """The door's middle, as x and y in thousandths of a square."""
    who: Who | None = None
    """The figure who uses it. The GM needs nobody to."""
    open: bool = True
    """Open it, or else shut it."""
    locked: bool | None = None
    """For the GM: lock or unlock it."""

    def carry_out(self, session: Session) -> None:
        if session.seat is not None and (self.locked is not None or not self.who):
            raise IllegalAnswerError("Say who opens or shuts the door. Only the GM can lock it.")
        door = self._door(session)
        if self.who and not _reaches(session, session.standing(self.who), door):
            return
        who = session.who(session.standing(self.who).name) if self.who else None
        if who and door.is_locked and self.locked is None:
            session.events.append(DoorTried(who))
            return
        is_locked = door.is_locked and not self.open if self.locked is None else self.locked
        changed = replace(door, is_open=self.open and not is_locked, is_locked=is_locked)
        _hang(session, door, changed)
        if changed.is_open != door.is_open:
            mist = session.stage.fog
            is_unseen = bool(mist and not any(s in mist.in_sight for s in door.doorsteps))
            session.events.append(DoorUsed(who, changed.is_open, is_unseen))

    def _door(self, session: Session) -> Door:
        """A player is told nothing of one that the party has not seen."""
        mist = session.stage.fog if session.seat is not None else None
        near = (
            door
            for door in grid_of(session).doors
            if dist(door.middle, self.at) <= UNIT / 2 and (not mist or door.borders(mist.seen))
        )
        if not (door := min(near, key=lambda each: dist(each.middle, self.at), default=None)):
            raise IllegalAnswerError("There is no door there.")
        return door


def _reaches(session: Session, figure: Figure, door: Door) -> bool:
    """Between fights they walk to it, and may be stopped on the way."""
    if not (battle := session.stage.battle):
        _walk(session, figure, door.doorsteps)
    elif battle.turn != figure.name or battle.attack:
        raise IllegalAnswerError(f"In a fight, {figure.name} uses a door on their turn.")
    elif not (figure.at and door.is_beside(figure.at)):
        raise IllegalAnswerError(f"{figure.name} must move next to that door first.")
    return _place_in_view(session, figure) in door.doorsteps


def _place_in_view(session: Session, figure: Figure) -> Square | None:
    """A creature that has walked into the fog is hidden, and has another name."""
    return session[figure.name].at if figure.name in session.stage.named else None


def _hang(session: Session, old: Door, new: Door) -> None:
    grid = grid_of(session)
    grid = replace(grid, doors=tuple(new if door == old else door for door in grid.doors))
    if caught := [each.name for each in session.stage.present if each.at in grid.sight.solid]:
        raise IllegalAnswerError(f"{listing(caught)} is in the doorway.")
    session.stage = replace(session.stage, grid=grid)
