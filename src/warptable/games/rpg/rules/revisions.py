"""Each correction that would change an old record, keyed on the revision that made it."""

from collections.abc import Callable
from typing import NamedTuple

from warptable.engine.ids import bare_id, bare_letters, exact_letters, exact_slug, slug


class Revision(NamedTuple):
    figure_letters: Callable[[str], str]
    """Figures whose names have the same letters are told apart by a number."""
    effect_id: Callable[[str], str]
    """A made-up effect replaces any other that has the same id."""
    entry_id: Callable[[str], str]
    """The id of an entry in a campaign's own pack."""
    checks_looks: bool
    """A figure's name must not look blank, and gets a number if it looks like another's."""
    has_solid_walls: bool = False
    """Walls stop attacks, and nobody steps between two squares that they could not enter."""
    counts_turns: bool = False
    """Each figure has one turn a round, however the order changes."""
    has_open_initiative: bool = False
    """What is added to the initiative die can be below 0."""
    gives_status_first: bool = False
    """What both gives a status and heals does them in that order."""
    keeps_unneeded_items: bool = False
    """An item that would do nothing, such as food at full HP, is refused."""
    ties_followers_to_perks: bool = False
    """A follower comes only with a new perk or choice, and leaves with it."""
    needs_an_aye: bool = False
    """A vote does not pass until someone is for it."""
    corrects_creatures: bool = False
    """A new version of a pack changes the creatures that are staged or saved."""
    keeps_allies: bool = False
    """Staging an encounter keeps the party's allies, and the scene if it has none of its own."""
    awards_from_backstage: bool = False
    """A change to a hero's sheet reaches them while the GM is backstage."""
    spares_others_notes: bool = False
    """Of two notes with the same words, the GM deletes their own."""


REVISIONS = {
    1: Revision(bare_letters, bare_id, bare_id, checks_looks=False),
    2: Revision(exact_letters, exact_slug, slug, checks_looks=True),
}
REVISIONS[3] = REVISIONS[2]._replace(
    has_solid_walls=True,
    counts_turns=True,
    has_open_initiative=True,
    gives_status_first=True,
    keeps_unneeded_items=True,
    ties_followers_to_perks=True,
    needs_an_aye=True,
    corrects_creatures=True,
    keeps_allies=True,
    awards_from_backstage=True,
    spares_others_notes=True,
)
NEWEST = max(REVISIONS)
