"""A character's numbers, worked out from their choices: rules 1 to 5, 13 to 15, 19 and 20.

It never refuses a character. What it does not know it passes over, and legality.py says so.
"""

from collections.abc import Collection, Iterable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from warptable.engine.ids import as_id
from warptable.engine.names import matching
from warptable.games.rpg.rules.characters.character import Character
from warptable.games.rpg.rules.characters.sums import Sum, just
from warptable.games.rpg.rules.content.effects import STATS, Amount, Effect, Number, Stat, label
from warptable.games.rpg.rules.content.library import Library
from warptable.games.rpg.rules.content.packs import (
    Ability,
    Entry,
    Flaw,
    Hometown,
    Item,
    Kind,
    Perk,
    Race,
    Status,
)

STARTING_STAT = 2
ROLL_PENALTIES = {"defense": 2, "speed": 1}
FORMULAS: dict[Number, tuple[Stat, ...]] = {
    "hp": ("heart",),
    "fp": ("heart", "coolness"),
    "dodge": ("speed", "defense"),
    "defense-rating": ("defense",),
    "move": ("speed", "speed"),
    "slots": ("power",),
    "initiative": ("speed",),
}
FLOORS = {"hp": 1, "fp": 0, "dodge": 0, "defense-rating": 0, "move": 0, "slots": 0}
MAXIMA = ("hp", "fp", "slots")
"""Rule 17: passing changes to a stat leave these alone."""

Stats = dict[Stat, Sum]
Statuses = tuple[tuple[Status, int], ...]
"""Each with the amount that its user chose."""


class Working(NamedTuple):
    """An effect whose tags hold."""

    entry: Entry
    effect: Effect
    amount: int = 0


def parts_of(character: Character) -> Iterator[tuple[Kind, str]]:
    """Every id that a character names."""
    named: dict[Kind, Iterable[str | None]] = {
        "races": [character.race],
        "creatures": [character.creature],
        "hometowns": [character.hometown],
        "perks": character.perks + character.bought_perks,
        "flaws": map(as_id, character.flaws),
        "classes": character.careers,
        "abilities": character.abilities,
        "items": (stack.id for stack in character.items),
    }
    return ((kind, each) for kind, ids in named.items() for each in ids if each)


@lru_cache(maxsize=4096)
def sheet_of(
    library: Library,
    character: Character,
    statuses: Statuses = (),
    tags: frozenset[str] = frozenset(),
) -> "Sheet":
    return Sheet(library, character, statuses, tags)


class Sheet:
    """With no statuses or tags it is the lasting sheet. With them, it is how things stand now."""

    def __init__(
        self, library: Library, character: Character, statuses: Statuses, tags: frozenset[str]
    ) -> None:
        self.library, self.character = library, character
        self.lasting = sheet_of(library, character, (), frozenset()) if statuses or tags else self
        self._statuses, self._given_tags = statuses, tags
        self._numbers: dict[Number, Sum] = {}
        self.tags = library.with_implied(tags)
        self._gather()
        while chosen := self._traits() - self.tags:
            self.tags = library.with_implied(self.tags | chosen)
            self._gather()

    def __getitem__(self, number: Number) -> int:
        return (self._numbers.get(number) or self.number(number)).total

    def with_tags(self, tags: Iterable[str]) -> "Sheet":
        """As it is for one roll, such as a melee attack."""
        return sheet_of(self.library, self.character, self._statuses, self._given_tags.union(tags))

    def number(self, number: Number) -> Sum:
        if number not in self._numbers:
            self._numbers[number] = self._work_out(number)
        return self._numbers[number]

    def value(self, amount: Amount, chosen: int = 0) -> int:
        return self._value(amount, self.stats, chosen)

    def forbidder(self, what: Collection[str | None]) -> Entry | None:
        for entry, effect, _ in self._forbidding:
            if effect.forbid in what:
                return entry
        return None

    @cached_property
    def _forbidding(self) -> list[Working]:
        return [each for each in self.working if each.effect.forbid]

    @cached_property
    def lent(self) -> list[str]:
        """The abilities that an ally beside it can borrow."""
        return [each.effect.lend for each in self.working if each.effect.lend]

    @cached_property
    def stats(self) -> Stats:
        if self.lasting is self:
            grown = self._starting if self.character.stats is not None else self._grown()
            overruled = self.character.adjustments
            return {s: grown[s].plus("GM", overruled.get(s, 0)).at_least(1) for s in STATS}
        passing = [each for each in self.working if each not in self.lasting.working]
        changed = self._changed(self.lasting.stats, passing)
        return {stat: changed[stat].at_least(0) for stat in STATS}

    @cached_property
    def abilities(self) -> list[Ability]:
        return [entry for entry in self.entries if isinstance(entry, Ability)]

    @property
    def offers(self) -> list[Effect]:
        """The choices that are the player's to make."""
        return [each.effect for each in self.working if each.effect.choose]

    @property
    def options_chosen(self) -> dict[str, str]:
        """Each as its pack spells it."""
        return {
            offer.choose: option
            for offer in self.offers
            if offer.choose in self.character.choices
            for option in matching(self.character.choices[offer.choose], offer.options)
        }

    def own_points(self, stat: Stat) -> int:
        """What the cap of rule 1 limits: the start, the race, and the points spent since."""
        return self._with_race[stat].total + self._level_points(stat)

    def apply(
        self,
        base: Sum,
        number: Number,
        working: Iterable[Working],
        stats: Stats | None = None,
    ) -> Sum:
        """All that adds to a number, and then all that multiplies it."""
        changes = [each for each in working if each.effect.to == number]
        for entry, effect, chosen in changes:
            if effect.add is not None:
                amount = self._value(effect.add, self.stats if stats is None else stats, chosen)
                base = base.plus(self.library.title(entry), amount)
        for entry, effect, _ in changes:
            if effect.multiply is not None:
                base = base.plus(self.library.title(entry), base.total * (effect.multiply - 1))
        return base

    def _gather(self) -> None:
        """Every entry that is in force, with the abilities that they grant."""
        self.entries: list[Entry] = []
        self.working: list[Working] = []
        waiting = [*((entry, 0) for entry in self._chosen()), *self._statuses]
        seen: set[tuple[type, str]] = set()
        for entry, amount in waiting:
            if (type(entry), entry.id) in seen:
                continue
            seen.add((type(entry), entry.id))
            self.entries.append(entry)
            for effect in entry.effects:
                if self.tags.issuperset(effect.when):
                    self.working.append(Working(entry, effect, amount))
                    if granted := self.library.abilities.get(effect.grant or ""):
                        waiting.append((granted, 0))

    def _chosen(self) -> Iterator[Entry]:
        yield from (ability for ability in self.library.abilities.values() if ability.everyone)
        equipped = {stack.id for stack in self.character.items if stack.equipped}
        for kind, wanted in parts_of(self.character):
            entry = self.library.all(kind).get(wanted)
            if entry and not (isinstance(entry, Item) and entry.equip and wanted not in equipped):
                yield entry

    def _traits(self) -> set[str]:
        traits = {each.effect.trait for each in self.working if each.effect.trait}
        offered = {offer.choose: offer.options for offer in self.offers}
        chosen = self.options_chosen.items()
        return traits | {self.library.option_tag(option, offered[name]) for name, option in chosen}

    def _bought_or_rolled(self, stat: Stat) -> Sum:
        """Rules 1 and 2."""
        points, rolls = self.character.points or {}, self.character.rolls
        if rolls is None:
            return just("Start", STARTING_STAT).plus("Points", points.get(stat, 0))
        die = just("Die", rolls.get(stat, 1))
        return die.plus("Rolled stats", -ROLL_PENALTIES.get(stat, 0)).at_least(1)

    @cached_property
    def _with_race(self) -> Stats:
        return self._changed({s: self._bought_or_rolled(s) for s in STATS}, self._from(Race))

    @cached_property
    def _starting(self) -> Stats:
        """Rule 3: after race and hometown."""
        if (stated := self.character.stats) is not None:
            return {stat: just("Stated", stated.get(stat, 1)) for stat in STATS}
        return self._changed(self._with_race, self._from(Hometown))

    def _grown(self) -> Stats:
        """Rules 3 and 19: the perks and flaws taken at creation, then levels, then all else."""
        perks = [each for each in self._from(Perk) if each.entry.id in self.character.perks]
        made = self._changed(self._starting, perks + self._from(Flaw))
        levelled = {s: made[s].at_least(1).plus("Levels", self._level_points(s)) for s in STATS}
        rest = [each for each in self.working if not isinstance(each.entry, Race | Hometown | Flaw)]
        return self._changed(levelled, [each for each in rest if each not in perks])

    def _changed(self, before: Stats, working: list[Working]) -> Stats:
        """One step. An amount that comes from a stat reads it as it was before the step."""
        return {stat: self.apply(before[stat], stat, working, before) for stat in STATS}

    def _level_points(self, stat: Stat) -> int:
        return sum(level.points.get(stat, 0) for level in self.character.levels)

    def _from(self, kind: type) -> list[Working]:
        return [each for each in self.working if isinstance(each.entry, kind)]

    def _work_out(self, number: Number) -> Sum:
        for stat in STATS:
            if number == stat:
                return self.stats[stat]
        stats = self.lasting.stats if number in MAXIMA else self.stats
        swaps = {e.swap: e.instead for _, e, _ in self.working if e.to == number and e.swap}
        total = Sum()
        for usual in FORMULAS.get(number, ()):
            stat = swaps.get(usual) or usual
            total += just(label(stat), stats[stat].total)
        if number in ("hp", "fp"):
            for career in filter(None, map(self.library.classes.get, self.character.careers)):
                bonus = career.career_hp if number == "hp" else career.career_fp
                total = total.plus(f"{career.name} career", bonus)
        total = self.apply(total, number, self.working, stats)
        is_menace = self.character.creature and number in ("hit", "damage")  # Rule 34.
        total = total.plus(
            "Menace" if is_menace else "GM", self.character.adjustments.get(number, 0)
        )
        return total.at_least(FLOORS[number]) if number in FLOORS else total

    def _value(self, amount: Amount, stats: Stats, chosen: int) -> int:
        if isinstance(amount, int):
            return amount
        if amount.stat == "amount":
            base = chosen
        elif amount.starting:
            base = self.lasting._starting[amount.stat].total
        else:
            base = stats[amount.stat].total
        return base * amount.times // amount.divide + amount.plus
