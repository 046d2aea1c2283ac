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


REVISIONS = {
    1: Revision(bare_letters, bare_id, bare_id, checks_looks=False),
    2: Revision(exact_letters, exact_slug, slug, checks_looks=True),
}
REVISIONS[3] = REVISIONS[2]._replace(has_solid_walls=True)
NEWEST = max(REVISIONS)
