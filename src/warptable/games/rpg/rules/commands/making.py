"""Making things up at the table. They go into an ordinary pack, which the campaign keeps."""

from collections.abc import Mapping
from itertools import count
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from warptable.engine.errors import IllegalAnswerError, ProblemsError
from warptable.engine.ids import find_id, slug
from warptable.engine.lenient import Id
from warptable.engine.names import matching
from warptable.engine.wording import listing, quote
from warptable.games.rpg.rules.characters.changes import find
from warptable.games.rpg.rules.characters.files import tidied
from warptable.games.rpg.rules.characters.sheet import parts_of
from warptable.games.rpg.rules.commands.base import Command, Session
from warptable.games.rpg.rules.commands.cast import Summon
from warptable.games.rpg.rules.commands.packs import keep_pack
from warptable.games.rpg.rules.content.effects import Side
from warptable.games.rpg.rules.content.library import KINDS, Library, id_of
from warptable.games.rpg.rules.content.loading import with_entries
from warptable.games.rpg.rules.content.packs import (
    CORE,
    EXTRAS,
    Ability,
    Career,
    Creature,
    Entry,
    Item,
    Kind,
    Pack,
    Race,
    Status,
)
from warptable.games.rpg.rules.content.references import SINGULAR, references
from warptable.games.rpg.rules.content.resolving import resolved
from warptable.games.rpg.rules.play.events.story import EntryMade

HOMEBREW = Pack(name="Homebrew")
Entries = Mapping[Kind, tuple[Entry, ...]]
A_FEW = Meta(max_length=20)


def free_id(library: Library, kind: Kind, name: str) -> str:
    stem = slug(name)[:50].strip("-") or SINGULAR[kind]
    ids = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(each for each in ids if not find_id(each, library.all(kind)))


def add_entries(session: Session, given: Entries) -> Entries:
    """One with the id of one of the campaign's own takes its place, in its pack. All get ids."""
    library, home = session.library, id_of(HOMEBREW)
    for kind, entry in ((kind, entry) for kind, some in given.items() for entry in some):
        old = library.all(kind).get(entry.id)
        home = library.origin(old) if old else home
        if taken := old if home in (CORE, EXTRAS) else _namesake(library, kind, entry):
            raise IllegalAnswerError(
                f"The {SINGULAR[kind]} {quote(taken.name)} exists already. Choose another name."
            )
    entries = {
        kind: tuple(replace(e, id=e.id or free_id(library, kind, e.name)) for e in some)
        for kind, some in given.items()
    }
    keep_with(session, library.packs.get(home, HOMEBREW), entries)
    return entries


def _namesake(library: Library, kind: Kind, entry: Entry) -> Entry | None:
    """Two creatures may each have a Bite, if it is given an id of its own."""
    if entry.id and kind in ("abilities", "statuses"):
        return None
    others = {each.name: each for each in library.all(kind).values() if each.id != entry.id}
    return next((others[name] for name in matching(entry.name, others)), None)


def keep_with(session: Session, pack: Pack, entries: Entries) -> None:
    """Keep the pack, with these entries added to it."""
    loaded = session.library.packs
    try:
        keep_pack(session, with_entries(pack, entries))
    except ProblemsError as error:
        raise IllegalAnswerError(" ".join(error.problems)) from error
    if lost := [each.name for key, each in loaded.items() if key not in session.library.packs]:
        raise IllegalAnswerError(f"That would stop {listing(lost)} from loading.")


class Make(Command, frozen=True, kw_only=True):
    """Adds entries to the campaign's own pack. One with the `id` of an earlier one replaces it."""

    do = "make"
    creatures: Annotated[tuple[Creature, ...], A_FEW] = ()
    """The creatures to make."""
    items: Annotated[tuple[Item, ...], A_FEW] = ()
    """The items to make."""
    races: Annotated[tuple[Race, ...], A_FEW] = ()
    """The races to make."""
    classes: Annotated[tuple[Career, ...], A_FEW] = ()
    """The classes to make."""
    abilities: Annotated[tuple[Ability, ...], A_FEW] = ()
    """The abilities to make."""
    statuses: Annotated[tuple[Status, ...], A_FEW] = ()
    """The statuses to make."""
    summon: Annotated[int, Meta(ge=0, le=100)] = 0
    """How many of the first creature come on at once."""
    side: Side = "enemy"
    """The side that those are on."""
    hidden: bool = False
    """Players do not know of those yet."""

    def carry_out(self, session: Session) -> None:
        entries = {kind: some for kind in KINDS if (some := getattr(self, kind, ()))}
        if not entries:
            raise IllegalAnswerError("Give something to make, such as a creature or an item.")
        made = add_entries(session, entries)
        for hero in (each for each in session.stage.figures if each.character.homebrew):
            # The GM has made the change at the table, so nobody need accept it.
            session.change(
                hero.name, character=tidied(session.library, hero.character, restamp=True)
            )
        session.events += [EntryMade(entry.name) for some in entries.values() for entry in some]
        if self.summon and self.creatures:
            first = made["creatures"][0].id
            summon = Summon(creature=first, count=self.summon, side=self.side, hidden=self.hidden)
            resolved(session.library, summon).carry_out(session)


class Unmake(Command, frozen=True, kw_only=True):
    """Deletes one of the campaign's own entries, unless something still uses it."""

    do = "unmake"
    reaches_the_table = True
    kind: Kind
    """The kind of entry."""
    id: Id
    """The entry."""

    def carry_out(self, session: Session) -> None:
        library = session.library
        entry = find(library, self.kind, library.resolve((self.kind,), self.id))
        if (origin := library.origin(entry)) in (CORE, EXTRAS):
            raise IllegalAnswerError(f"{entry.name} is built in, and cannot be deleted.")
        if users := _users(session, (self.kind, entry.id)):
            raise IllegalAnswerError(f"{entry.name} is still used by {listing(users)}.")
        pack = library.packs[origin]
        others = tuple(each for each in getattr(pack, self.kind) if id_of(each) != entry.id)
        keep_with(session, replace(pack, **{self.kind: others}), {})


def _users(session: Session, part: tuple[Kind, str]) -> list[str]:
    campaign, library = session.campaign, session.library
    figures = (*campaign.stage.figures, *(campaign.draft.stage.figures if campaign.draft else ()))
    characters = [(figure.name, figure.character) for figure in figures]
    characters += [(e.name, extra.character) for e in campaign.encounters for extra in e.cast]
    for scene in campaign.story.scenes if campaign.story else ():
        characters += [(scene.name, member.character_in(library)) for member in scene.cast]
    users = [name for name, character in characters if part in parts_of(character)]
    entries = (entry for kind in KINDS for entry in library.all(kind).values())
    users += [entry.name for entry in entries if part in references(entry)]
    return list(dict.fromkeys(users))
