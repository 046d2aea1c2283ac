"""How far the party has got with an adventure's plot, and what it is deciding now."""

from warptable.games.rpg.rules.play.stage import Saved

ABSTAIN = "I leave it to the others"


class Offer(Saved, frozen=True, kw_only=True):
    """A choice as players may know it, which is without where it leads."""

    text: str
    note: str = ""
    """Such as the check that it takes."""


class Ballot(Saved, frozen=True, kw_only=True):
    seat: int
    choice: str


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
    told: str = ""
    """What came of the last one."""
    ready_heroes: tuple[str, ...] = ()
    """Those who can still be chosen."""
    growth: Growth | None = None
    offers: tuple[Offer, ...] = ()
    ballots: tuple[Ballot, ...] = ()
    tied: tuple[str, ...] = ()
    trying: str = ""
    """The choice whose check or fight is under way."""
    needed: int = 0
    """How many more successes its check needs."""
    flourished: tuple[str, ...] = ()
    """Those who have had this scene's bonus for a description."""
    ending: Ending | None = None
