"""How an event says whom it is about, and who may know of it."""

from msgspec import Struct

from warptable.engine.game import Event
from warptable.games.rpg.rules.content.effects import Side
from warptable.games.rpg.rules.maps.squares import Square
from warptable.games.rpg.rules.play.stage import Figure


class Who(Struct, frozen=True, omit_defaults=True):
    """A figure as it stood at the time. Name figures this way, so that their secrets are kept."""

    name: str
    side: Side
    seat: int | None = None
    is_veiled: bool = False
    at: Square | None = None
    is_hidden: bool = False
    is_out_of_sight: bool = False

    @classmethod
    def of(cls, figure: Figure) -> "Who":
        at, is_unseen = figure.at, figure.is_out_of_sight
        known = figure.name, figure.side, figure.seat, figure.is_veiled
        return cls(*known, None if is_unseen else at, figure.is_hidden, is_unseen)


class Overt(Event, frozen=True):
    """An event that players may know whole, even when it is about a veiled figure."""


class Noted(Event, frozen=True, omit_defaults=True):
    """A line that an earlier version saved as words. The rules make no new ones."""

    text: str
    seat: int | None = None
    rule: int | None = None
    for_players: str | None = None
    """What players read in its place, if that differs. They may be told nothing."""
