"""How far the party has got with an adventure's plot, and what it is deciding now."""

from typing import Literal

from warptable.games.rpg.rules.characters.character import Character
from warptable.games.rpg.rules.play.stage import Saved

WITH_NO_GM = range(1, 7)


class Offer(Saved, frozen=True, kw_only=True):
    """A choice as players may know it, which is without where it leads."""

    text: str
    note: str = ""
    """Such as the check that it takes."""


class Ballot(Saved, frozen=True, kw_only=True):
    seat: int
    choice: str


class Result(Saved, frozen=True, kw_only=True):
    """What came of a choice."""

    choice: str
    text: str = ""
    verdict: Literal["", "success", "failure", "victory", "defeat"] = ""
    where: str = ""
    """The title of the scene that it left the party in."""


class Growth(Saved, frozen=True, kw_only=True):
    """A level that a hero is choosing: each point, and then any class."""

    who: str
    raises: tuple[str, ...] = ()
    options: tuple[str, ...] = ()


class Ending(Saved, frozen=True, kw_only=True):
    id: str
    is_good: bool = False


class Progress(Saved, frozen=True, kw_only=True):
    is_run_by_table: bool = False
    flags: tuple[str, ...] = ()
    taken: tuple[tuple[str, str], ...] = ()
    """Each choice that has been made, by its scene's id and its text."""
    result: Result | None = None
    """Of the last one."""
    ready_heroes: tuple[Character, ...] = ()
    """Those who can still be chosen."""
    growth: Growth | None = None
    offers: tuple[Offer, ...] = ()
    ballots: tuple[Ballot, ...] = ()
    tied: tuple[str, ...] = ()
    trying: str = ""
    """The choice whose check or fight is under way."""
    needed: int = 0
    """What the rolls that are still to come must add up to."""
    flourished: tuple[str, ...] = ()
    """Those who have had this scene's bonus for a description."""
    ending: Ending | None = None
