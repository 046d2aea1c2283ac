"""Joining, leaving and calling time. They are commands in the log, so they undo and replay."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from copy import copy
from functools import cached_property, lru_cache
from typing import Any, ClassVar, Generic, cast

from msgspec import Struct
from msgspec.structs import replace

from warptable.engine.capabilities.commands import Command
from warptable.engine.errors import IllegalAnswerError, MalformedAnswerError, SetupError
from warptable.engine.game import AnyGame, Capability, Event, OptionsT, StateT
from warptable.engine.names import read_name, read_new_name
from warptable.engine.wording import count, quote, suggestion

JOIN, LEAVE, CALL_TIME = ROSTER_COMMANDS = ("join", "leave", "call-time")
MOST_SEATS = 16
"""Those who have left keep theirs."""


class Attendance(Struct, frozen=True, omit_defaults=True):
    latecomers: tuple[str, ...] = ()
    """Their seats follow those of the players who began."""
    away: tuple[int, ...] = ()
    is_time_called: bool = False


class Joined(Event, frozen=True):
    seat: int


class Left(Event, frozen=True):
    seat: int


class Returned(Event, frozen=True):
    seat: int


class TimeCalled(Event, frozen=True):
    pass


RosterEvent = Joined | Left | Returned | TimeCalled
EVERYONE_HERE = Attendance()


class Roster(Capability, ABC, Generic[OptionsT, StateT]):
    """People come and go. The state has a field `attendance`, which the engine keeps up to date.

    `players` grows as latecomers join, but `__init__` is given only those who began.
    """

    players: tuple[str, ...]
    options: OptionsT
    player_counts: ClassVar[range]
    can_call_time: ClassVar[bool] = True

    @cached_property
    def starters(self) -> tuple[str, ...]:
        """The players who began."""
        return self.players

    @property
    def present_counts(self) -> range:
        """How many may be present at once."""
        return self.player_counts

    def present(self, state: Any) -> tuple[int, ...]:
        """The seats of those who are here."""
        return _present(
            len(self.starters) + len(state.attendance.latecomers), state.attendance.away
        )

    def why_not_yet(self, state: StateT) -> str:
        """Why nobody can join or leave at this moment, if that is so."""
        return ""

    @abstractmethod
    def seat_latecomer(self, state: StateT, seat: int, events: list[Event]) -> StateT:
        """Give the new last seat its pieces."""

    def after_leaving(self, state: StateT, seat: int, events: list[Event]) -> StateT:
        """Go on without this seat. It may raise `IllegalAnswerError`."""
        return state

    def after_returning(self, state: StateT, seat: int, events: list[Event]) -> StateT:
        """Go on with this seat again."""
        return state

    def options_for_seats(self, seats: Sequence[int]) -> OptionsT:
        """The options for a new game of these players, with whatever was set by seat."""
        return self.options

    def options_for_a_rematch(self, state: StateT) -> OptionsT:
        """The options for the same game again, for those who are present."""
        return self.options_for_seats(self.present(state))


def attendance_of(game: AnyGame, state: Any) -> Attendance:
    return state.attendance if game.has(Roster) else EVERYONE_HERE


def starters_of(game: AnyGame) -> tuple[str, ...]:
    return roster.starters if (roster := Roster.of(game)) else game.players


def seated_for(game: AnyGame, state: Any) -> AnyGame:
    """The same rules, with all the players that this state has."""
    players = starters_of(game) + attendance_of(game, state).latecomers
    return game if players == game.players else _with_players(game, players)


def seat_called(players: Sequence[str], name: str) -> int | None:
    """The seat of this name, in any letter case."""
    folded = [player.casefold() for player in players]
    return folded.index(name.casefold()) if name.casefold() in folded else None


def why_no_room(game: Roster, state: Any, *, needs_a_seat: bool) -> str:
    """Why one more player cannot be present, if that is so."""
    if len(game.present(state)) >= (most := game.present_counts[-1]):
        return f"The game is full: it takes {most} players at a time."
    if needs_a_seat and len(game.players) >= MOST_SEATS:
        return f"A game has {MOST_SEATS} seats at most, counting those who have left."
    return ""


def change_roster(
    game: Roster, state: Any, command: Command
) -> tuple[Command, Any, Sequence[Event]]:
    """Carry out `join`, `leave` or `call-time`. A player may give the first two, for themselves."""
    do, by = command["do"], command.get("by")
    if do == CALL_TIME:
        return {"do": do}, _call_time(game, state, command), [TimeCalled()]
    name = _named_player(command)
    seat = seat_called(game.players, name)
    name = name if seat is None else game.players[seat]
    if by is not None and (seat is None or by != name):
        raise IllegalAnswerError("A player can leave or come back only for themselves.")
    if why := game.why_not_yet(state):
        raise IllegalAnswerError(why)

    events: list[Event] = []
    if do == LEAVE:
        state = _leave(game, state, name, seat, events)
    elif seat is None:
        state = _join(game, state, name, events)
    else:
        state = _come_back(game, state, seat, events)
    return {"do": do, "player": name, **({"by": by} if by else {})}, state, events


def _named_player(command: Command) -> str:
    if not isinstance(command.get("player"), str) or command.keys() - {"do", "player", "by"}:
        raise MalformedAnswerError(
            f'"{command["do"]}" takes only "player", which is a name. {quote(command)} is not that.'
        )
    try:
        return read_name(command["player"])
    except SetupError as error:
        raise IllegalAnswerError(str(error)) from error


def _join(game: Roster, state: Any, name: str, events: list[Event]) -> Any:
    if why := why_no_room(game, state, needs_a_seat=True):
        raise IllegalAnswerError(why)
    try:
        read_new_name(name, game.players)
    except SetupError as error:
        raise IllegalAnswerError(str(error)) from error
    seat = len(game.players)
    events.append(Joined(seat))
    state = _attending(state, latecomers=(*state.attendance.latecomers, name))
    return game.seat_latecomer(state, seat, events)


def _come_back(game: Roster, state: Any, seat: int, events: list[Event]) -> Any:
    if seat not in state.attendance.away:
        raise IllegalAnswerError(f"{game.players[seat]} is playing already.")
    if why := why_no_room(game, state, needs_a_seat=False):
        raise IllegalAnswerError(why)
    events.append(Returned(seat))
    state = _attending(state, away=tuple(each for each in state.attendance.away if each != seat))
    return game.after_returning(state, seat, events)


def _leave(game: Roster, state: Any, name: str, seat: int | None, events: list[Event]) -> Any:
    if seat is None:
        hint = f" {suggestion(name, game.players)}" if game.players else ""
        raise IllegalAnswerError(f"No player is called {quote(name)}.{hint}")
    if seat in state.attendance.away:
        raise IllegalAnswerError(f"{name} has left already.")
    if len(game.present(state)) <= (fewest := game.present_counts[0]):
        instead = " The host can call time instead." if game.can_call_time else ""
        raise IllegalAnswerError(f"At least {count(fewest, 'player')} must stay.{instead}")
    events.append(Left(seat))
    state = _attending(state, away=tuple(sorted((*state.attendance.away, seat))))
    return game.after_leaving(state, seat, events)


def _call_time(game: Roster, state: Any, command: Command) -> Any:
    if not game.can_call_time:
        raise IllegalAnswerError("This game has no last round, so time cannot be called.")
    if command.get("by") is not None:
        raise IllegalAnswerError("Only the host can call time.")
    if command.keys() - {"do", "by"}:
        raise MalformedAnswerError(f'"{CALL_TIME}" takes nothing more.')
    if state.attendance.is_time_called:
        raise IllegalAnswerError("Time has been called already.")
    return _attending(state, is_time_called=True)


def _attending(state: Any, **changes: Any) -> Any:
    return replace(state, attendance=replace(state.attendance, **changes))


@lru_cache(maxsize=1024)
def _present(seats: int, away: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(seat for seat in range(seats) if seat not in away)


@lru_cache(maxsize=512)
def _with_players(game: AnyGame, players: tuple[str, ...]) -> AnyGame:
    seated = copy(game)
    cast(Roster, seated).starters = starters_of(game)
    seated.players = players
    return seated
