"""What a screen acts out after an answer. The page already shows the result, so none is needed."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

Point = tuple[float, float]
Gait = Literal["hop", "warp", "slide", "roll", "climb"]

DURATIONS = {
    "hop": 240,
    "warp": 460,
    "slide": 600,
    "roll": 70,
    "climb": 170,
    "throw": 450,
    "sound": 250,
    "vanish": 350,
    "shout": 700,
    "impact": 700,
    "reveal": 900,
}
"""Milliseconds for each gait and cue, at a table's slowest pace."""


class Cue(Struct, frozen=True, tag_field="cue", tag=str.lower):
    pass


class Throw(Cue, frozen=True):
    """The dice tumble, or the coin spins."""


class Sound(Cue, frozen=True):
    name: Literal["good", "bad", "bonus", "win", "smash"]


class Leg(Struct, frozen=True):
    to: Point
    gait: Gait


class Travel(Cue, frozen=True):
    """The element with this `data-piece` crosses the board.

    Pieces that are all alike are named for where they stand, so the name changes as they move.
    """

    piece: str
    start: Point
    legs: tuple[Leg, ...]
    becomes: str = ""
    is_new: bool = False


class Vanish(Cue, frozen=True):
    """A piece leaves the board. Until then, the SVG element with the id `look` stands in for it."""

    piece: str
    at: Point
    look: str


class Shout(Cue, frozen=True):
    text: str
    at: Point
    is_good: bool = True


class Impact(Cue, frozen=True):
    """Something befalls a piece. The game's own script shows it, when it hears the event "cue"."""

    on: str
    text: str
    kind: Literal["hit", "miss", "out", "good"]
    by: str = ""


class Billing(Struct, frozen=True):
    """A player on a moment's card."""

    seat: int
    note: str = ""
    place: int | None = None


class Moment(Cue, frozen=True):
    """Words over the board. A versus and a result are cards, and the rest are slim ribbons."""

    kind: Literal["versus", "result", "match-point", "lead", "last-round"]
    title: str
    subtitle: str = ""
    players: tuple[Billing, ...] = ()
    is_good: bool = True

    @property
    def is_a_card(self) -> bool:
        return self.kind in ("versus", "result")

    @property
    def milliseconds(self) -> int:
        """The time to read it, which a quicker pace does not shorten."""
        return 1800 + 400 * len(self.players)


class Reveal(Cue, frozen=True):
    """The end screen gives its places one at a time, from the last to the first."""


def seconds(cues: Iterable[Cue], share: float) -> float:
    """How long the board is busy with these, when motion takes this share of its full time."""
    return sum(_milliseconds(cue, share) for cue in cues) / 1000


def _milliseconds(cue: Cue, share: float) -> float:
    match cue:
        case Moment():
            return cue.milliseconds if cue.is_a_card else 0  # Play goes on under a ribbon.
        case Travel():
            return share * sum(DURATIONS[leg.gait] for leg in cue.legs)
    return share * DURATIONS[type(cue).__name__.lower()]
