"""Packs, added up."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, get_args
from zlib import crc32

import msgspec
from msgspec.structs import replace

from warptable.engine.ids import bare_id, bare_slug, exact_slug, find_id
from warptable.engine.wording import quote, suggestion
from warptable.games.rpg.rules.content import packs
from warptable.games.rpg.rules.content.effects import STATS
from warptable.games.rpg.rules.content.packs import CORE, EXTRAS, Entry, Kind, Pack
from warptable.games.rpg.rules.content.references import SINGULAR, references, with_each_id

KINDS: tuple[Kind, ...] = get_args(Kind)


def id_of(thing: Entry | Pack) -> str:
    """`resolved_pack` writes in any id that is not bare, so a saved pack's ids never move."""
    return thing.id or bare_id(thing.name)


class Library:
    def __init__(self, loaded: Iterable[Pack]) -> None:
        self.packs = {id_of(pack): pack for pack in loaded}
        self.tags: dict[str, packs.Tag] = {}
        self.races: dict[str, packs.Race] = {}
        self.classes: dict[str, packs.Career] = {}
        self.hometowns: dict[str, packs.Hometown] = {}
        self.perks: dict[str, packs.Perk] = {}
        self.flaws: dict[str, packs.Flaw] = {}
        self.abilities: dict[str, packs.Ability] = {}
        self.statuses: dict[str, packs.Status] = {}
        self.items: dict[str, packs.Item] = {}
        self.creatures: dict[str, packs.Creature] = {}
        self.clashes: list[str] = []
        self._authors: dict[tuple[type, str], list[str]] = {}
        """For each entry, the pack that it came from and then any that extend it."""
        for pack in self.packs.values():
            for kind in KINDS:
                for entry in getattr(pack, kind):
                    self._add(pack, kind, replace(entry, id=id_of(entry)))

    def all(self, kind: Kind) -> dict[str, Any]:
        entries: dict[str, Any] = getattr(self, kind)
        return entries

    def including(self, pack: Pack) -> "Library":
        """With that pack too, in the place of any earlier version of it. Nothing is checked."""
        return Library((self.packs | {id_of(pack): pack}).values())

    def resolve(self, kinds: tuple[Kind, ...], wanted: str) -> str:
        """The id that was meant, among entries of those kinds. With none, it names a choice."""
        if not kinds:
            return bare_id(wanted)
        if any(wanted in self.all(kind) for kind in kinds):
            return wanted
        known = self.conditions if kinds == ("tags",) else [i for k in kinds for i in self.all(k)]
        return find_id(wanted, known) or wanted

    @cached_property
    def conditions(self) -> dict[str, None]:
        """What `when` may name: a tag, the stat of a check, or an option that someone chose."""
        effects = (e for kind in KINDS for entry in self.all(kind).values() for e in entry.effects)
        options = (self.option_tag(each, e.options) for e in effects for each in e.options)
        return dict.fromkeys([*self.tags, *STATS, *options])

    def option_tag(self, option: str, options: Iterable[str]) -> str:
        """The tag that holds for someone who chose that one of those options."""
        bare, exact = bare_id(option), exact_slug(option)
        if any(bare_id(other) == bare and exact_slug(other) != exact for other in options):
            return exact
        return find_id(option, self.tags) or bare

    def kind_of(self, entry: Entry) -> Kind | None:
        return next((kind for kind in KINDS if self.all(kind).get(entry.id) == entry), None)

    def origin(self, entry: Entry) -> str:
        """The id of the pack that it came from."""
        return self._authors.get((type(entry), entry.id), [CORE])[0]

    def is_homebrew(self, entry: Entry) -> bool:
        return self.origin(entry) not in (CORE, EXTRAS)

    def label(self, entry: Entry) -> str:
        """Its pack's name, unless it is the rulebook's own."""
        return "" if (origin := self.origin(entry)) == CORE else self.packs[origin].name

    def title(self, entry: Entry) -> str:
        return f"{entry.name} [{label}]" if (label := self.label(entry)) else entry.name

    def stamp(self, entry: Entry) -> str:
        """What a character remembers of homebrew, to tell later whether it has changed."""
        parts = self._with_all_it_gives(entry)
        authors = (pack for each in parts for pack in self._authors[type(each), each.id])
        if not (homebrew := [pack for pack in authors if pack not in (CORE, EXTRAS)]):
            return ""
        # With bare ids, an entry's stamp is the same however its id has come to be spelled.
        bare = [with_each_id(replace(p, id=bare_id(p.id)), lambda _, i: bare_id(i)) for p in parts]
        return f"{homebrew[0]} {crc32(msgspec.json.encode(bare, order='sorted')):08x}"

    def has_stamp(self, entry: Entry, stamp: str) -> bool:
        """Whether it is as it was when that stamp was taken, however its pack's id was spelled."""
        return bare_slug(self.stamp(entry)) == bare_slug(stamp)

    def no_such(self, kind: Kind, wanted: str) -> str:
        return f"There is no {SINGULAR[kind]} {quote(wanted)}. {suggestion(wanted, self.all(kind))}"

    def with_implied(self, tags: Iterable[str]) -> frozenset[str]:
        found, waiting = set(), list(tags)
        while waiting:
            if (tag := waiting.pop()) not in found:
                found.add(tag)
                waiting += self.tags[tag].implies if tag in self.tags else ()
        return frozenset(found)

    def _with_all_it_gives(self, entry: Entry) -> list[Entry]:
        found = [entry]
        for each in found:
            for kind, wanted in references(each):
                given = self.all(kind).get(wanted or "")
                if isinstance(given, packs.Ability | packs.Status) and given not in found:
                    found.append(given)
        return found

    def _add(self, pack: Pack, kind: Kind, entry: Entry) -> None:
        entries, place = self.all(kind), f"In {kind} {quote(entry.name)}"
        earlier = entries.get(entry.id)
        if earlier is None and entry.extends:
            self.clashes.append(f"{place}: it extends nothing. {self.no_such(kind, entry.id)}")
        elif not entry.id:
            self.clashes.append(f'{place}: its name has no letters, so give it an "id".')
        elif earlier is None:
            entries[entry.id] = entry
            self._authors[type(entry), entry.id] = [id_of(pack)]
        elif entry.extends:
            entries[entry.id] = _extended(earlier, entry, pack)
            self._authors[type(entry), entry.id].append(id_of(pack))
        else:
            self.clashes.append(
                f"{place}: the pack {quote(self.origin(earlier))} has the id {quote(entry.id)} "
                "already. Choose another, or add to it with extends = true."
            )


def _extended(earlier: Entry, more: Entry, pack: Pack) -> Entry:
    text = f"{earlier.text} {pack.name}: {more.text}".strip() if more.text else earlier.text
    entry = replace(earlier, effects=earlier.effects + more.effects, text=text)
    if isinstance(entry, packs.Hometown) and isinstance(more, packs.Hometown):
        return replace(entry, kit=entry.kit + more.kit, coins=entry.coins + more.coins)
    return entry
