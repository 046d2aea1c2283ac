"""What can happen in a climb."""

from typing import Literal

from warptable.engine.game import Event
from warptable.engine.rolloff import RollOffEvent
from warptable.games.kong.rules.board import Route
from warptable.games.kong.rules.state import Leg, Obstacle


class Drew(Event, frozen=True):
    seat: int
    card: str
    space: str
    is_a_top_up: bool = False


class Dealt(Event, frozen=True):
    """The last card of a deal has been drawn."""

    seat: int | None
    """A latecomer, or None for everyone."""
    number: int


class DeckRanOut(Event, frozen=True):
    pass


class Rolled(Event, frozen=True):
    seat: int
    white: int
    red: int


class Walked(Event, frozen=True):
    seat: int
    path: Route
    """From the space that the pawn left."""
    arrived: bool


class Stirred(Event, frozen=True):
    """The obstacles' turn begins. With no steps, Kong rests."""

    steps: int


class Moved(Event, frozen=True):
    kind: Obstacle
    leg: Leg
    start: str
    path: Route


class PassedLadder(Event, frozen=True):
    space: str


class Met(Event, frozen=True):
    seat: int
    kind: Obstacle
    space: str
    leg: Leg | None
    """How the obstacle came, or None if the pawn did."""


class Played(Event, frozen=True):
    seat: int
    card: str
    kind: Obstacle
    space: str


class Forfeited(Event, frozen=True):
    seat: int
    space: str
    card: str | None
    """None if there was nothing to lose."""
    to: int | None


class Removed(Event, frozen=True):
    kind: Obstacle
    space: str
    why: Literal["burnt", "top", "oil", "oil-lit"]


class ReachedTop(Event, frozen=True):
    """It ends a classic game."""

    seat: int
    scores: tuple[int, ...]
    winners: tuple[int, ...]


class RanOutOfTime(Event, frozen=True):
    scores: tuple[int, ...]
    winners: tuple[int, ...]


class ClimbedOut(Event, frozen=True):
    """A pawn has reached the top of an arcade game, whose round goes on."""

    seat: int


class LastRoundEnded(Event, frozen=True):
    why: Literal["top", "cards"]
    scores: tuple[int, ...]
    winners: tuple[int, ...]


Ending = ReachedTop | RanOutOfTime | LastRoundEnded
ClimbEvent = (
    RollOffEvent
    | Drew
    | Dealt
    | DeckRanOut
    | Rolled
    | Walked
    | Stirred
    | Moved
    | PassedLadder
    | Met
    | Played
    | Forfeited
    | Removed
    | ClimbedOut
    | Ending
)
