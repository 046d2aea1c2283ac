"""Whether a character keeps to the rules: 1 to 3, 18 to 20, 22 and 23.

This is the only copy of them. The builder and the table try a change, and see what it says.
"""

from collections import Counter
from collections.abc import Iterator
from difflib import get_close_matches
from typing import NamedTuple

from msgspec.structs import replace

from warptable.engine.ids import as_id, find_id
from warptable.engine.names import matching
from warptable.engine.wording import count, listing, quote
from warptable.games.rpg.rules.characters.character import Character
from warptable.games.rpg.rules.characters.inventory import load
from warptable.games.rpg.rules.characters.sheet import parts_of, sheet_of
from warptable.games.rpg.rules.content.effects import STATS, label
from warptable.games.rpg.rules.content.library import Library
from warptable.games.rpg.rules.content.loading import library_of
from warptable.games.rpg.rules.content.packs import EXTRAS, Ability, Career, Kind, Perk
from warptable.games.rpg.rules.content.references import SINGULAR

STARTING_POINTS, POINTS_A_LEVEL, XP_A_LEVEL, MOST_PAIRS = 7, 2, 5, 2


class Problem(NamedTuple):
    text: str
    about: str = ""
    """The part that it concerns, such as "perk speedster"."""
    is_warning: bool = False
    excess: int = 1
    """How far past a limit it goes."""


def part(kind: Kind, wanted: str) -> str:
    return f"{SINGULAR[kind]} {wanted}"


def cap(level: int) -> int:
    return level + 4


def spare_xp(library: Library, character: Character) -> int:
    bought = [library.perks.get(perk) for perk in character.bought_perks]
    learned = [
        library.abilities.get(each) for each in character.abilities if character.stats is None
    ]
    prices = (entry.xp or 0 for entry in (*bought, *learned) if entry)
    return character.xp - XP_A_LEVEL * len(character.levels) - sum(prices)


def errors(library: Library, character: Character) -> list[str]:
    return [problem.text for problem in problems(library, character) if not problem.is_warning]


def problems(library: Library, character: Character) -> list[Problem]:
    """Where a pack has changed or gone, whatever it may have caused is only a warning."""
    flags = list(_changed_packs(library, character))
    judged = [
        each._replace(is_warning=True) if flags else each for each in _judged(library, character)
    ]
    flagged = {flag.about for flag in flags}
    found = [*_written(library, character), *judged]
    return flags + [each for each in found if each.about not in flagged]


def breaches(library: Library, character: Character) -> list[Problem]:
    """Every rule that is broken, with no allowance made for packs."""
    found = [*_written(library, character), *_judged(library, character)]
    return [each for each in found if not each.is_warning]


def _written(library: Library, character: Character) -> Iterator[Problem]:
    """What no change to a pack can explain."""
    yield from _unknown(library, character)
    yield from _own_flaws(library, character)
    yield from _method(character)
    if character.stats is None:
        yield from _points(character)
        if character.adjustments:
            yield Problem("A GM has overruled some of these numbers.", is_warning=True)


def _judged(library: Library, character: Character) -> Iterator[Problem]:
    """What depends on what the packs say."""
    if character.stats is None:
        for rule in (_starting_cap, _pairs, _levels, _purchases):
            yield from rule(library, character)
    yield from _carrying(library, character)
    yield from _choices(library, character)


def _changed_packs(library: Library, character: Character) -> Iterator[Problem]:
    for kind, wanted in parts_of(character):
        entry, about = library.all(kind).get(wanted), part(kind, wanted)
        extras_are_off = entry is None and wanted in library_of().all(kind)
        stamp = EXTRAS if extras_are_off else character.homebrew.get(about)
        if not stamp or (entry and library.has_stamp(entry, stamp)):
            continue
        pack = stamp.partition(" ")[0]
        pack = find_id(pack, library.packs) or pack
        if entry is None:
            why = "no longer has it" if pack in library.packs else "is not loaded"
            text = f"is from the pack {quote(pack)}, which {why}. It is kept, but does nothing"
        elif pack in library.packs:
            text = f"has changed in the pack {quote(pack)}"
        else:
            text = f"has lost what it had from the pack {quote(pack)}, which is not loaded"
        yield Problem(f"The {about} {text}.", about, is_warning=True)


def _unknown(library: Library, character: Character) -> Iterator[Problem]:
    for (kind, wanted), times in Counter(parts_of(character)).items():
        about = part(kind, wanted)
        if times > 1:
            advice = ' List it once, with a "count".' if kind == "items" else ""
            yield Problem(f"The {about} is taken twice.{advice}", about)
        if wanted not in library.all(kind) and kind != "flaws":
            yield Problem(library.no_such(kind, wanted), about)


def _own_flaws(library: Library, character: Character) -> Iterator[Problem]:
    """Rule 22. One that is nearly a pack's is taken for a typo."""
    for flaw in character.flaws:
        if (wanted := as_id(flaw)) in library.flaws:
            continue
        if get_close_matches(wanted, library.flaws, cutoff=0.8):
            yield Problem(library.no_such("flaws", wanted), part("flaws", wanted))
        else:
            text = f"The flaw {quote(flaw)} is the player's own, so it needs the GM's consent."
            yield Problem(text, part("flaws", wanted), is_warning=True)


def _method(character: Character) -> Iterator[Problem]:
    tables = {"points": character.points, "rolls": character.rolls, "stats": character.stats}
    given = {name: table for name, table in tables.items() if table is not None}
    if len(given) != 1:
        has = listing(given) or "none"
        yield Problem(f"A character has exactly one of points, rolls and stats. This has {has}.")
    for name, table in given.items():
        if name != "points" and (missing := [label(s) for s in STATS if s not in table]):
            yield Problem(f"The {name} leave out {listing(missing)}.")
    if character.stats is None:
        for needed in ("race", "hometown"):
            if getattr(character, needed) is None:
                yield Problem(f"Choose a {needed}.")
        if character.creature:
            yield Problem("Only a character with stated stats can be a creature.")


def _starting_cap(library: Library, character: Character) -> Iterator[Problem]:
    """Rule 1."""
    if character.points is None or character.rolls is not None:
        return
    sheet = sheet_of(library, replace(character, levels=()))
    for stat in STATS:
        if character.points.get(stat) and (total := sheet.own_points(stat)) > cap(1):
            text = f"{label(stat)} would start at {total}, and points cannot take it past {cap(1)}."
            yield Problem(text, stat)


def _points(character: Character) -> Iterator[Problem]:
    """Rules 1, 3 and 19."""
    if character.points is not None:
        yield from _spending(sum(character.points.values()), STARTING_POINTS, "A new character")
    for reached, level in enumerate(character.levels, start=2):
        yield from _spending(sum(level.points.values()), POINTS_A_LEVEL, f"Level {reached}")


def _spending(spent: int, allowed: int, who: str) -> Iterator[Problem]:
    if spent > allowed:
        yield Problem(f"{who} has {allowed} points to spend, not {spent}.")
    elif spent < allowed:
        yield Problem(
            f"{who} has {count(allowed - spent, 'point')} still unspent.", is_warning=True
        )


def _pairs(library: Library, character: Character) -> Iterator[Problem]:
    """Rules 22 and 24."""
    hometown = library.hometowns.get(character.hometown or "")
    bonus = sum(perk in hometown.bonus_perks for perk in character.perks) if hometown else 0
    perks, flaws = len(character.perks) - bonus, len(character.flaws)
    if max(perks, flaws) > MOST_PAIRS:
        yield Problem(
            f"A new character has {MOST_PAIRS} pairs of a perk and a flaw at most.", "pairs"
        )
    elif not perks <= flaws <= perks + bonus:
        has = f"{count(perks, 'perk')} and {count(flaws, 'flaw')}"
        yield Problem(f"Each perk comes with one flaw, but this has {has}.")
    elif not flaws:
        yield Problem("A new character takes a perk with a flaw, and has not yet.", is_warning=True)
    newcomer = replace(character, levels=(), bought_perks=())
    for perk in filter(None, map(library.perks.get, character.perks)):
        yield from _requirements(library, newcomer, "perks", perk)


def _levels(library: Library, character: Character) -> Iterator[Problem]:
    """Rules 18 and 19: each level is judged by the character as they then were."""
    for reached, level in enumerate(character.levels, start=2):
        levels = (*character.levels[: reached - 2], replace(level, career=None))
        then = replace(character, levels=levels)
        for stat in STATS:
            if level.points.get(stat) and sheet_of(library, then).own_points(stat) > cap(reached):
                yield Problem(
                    f"At level {reached}, points cannot take {label(stat)} past {cap(reached)}."
                )
        if career := library.classes.get(level.career or ""):
            yield from _requirements(library, then, "classes", career)


def _purchases(library: Library, character: Character) -> Iterator[Problem]:
    """Rule 23."""
    if (short := -spare_xp(library, character)) > 0:
        text = f"That takes {short} more XP than {character.name} has been awarded."
        yield Problem(text, "xp", excess=short)
    careers = 1 + len(character.careers)
    if (excess := len(character.bought_perks) - careers) > 0:
        held = count(careers, "class", "classes")
        text = f"One perk can be bought for each class, and {character.name} has {held}."
        yield Problem(text, "bought perks", excess=excess)
    for perk in filter(None, map(library.perks.get, character.bought_perks)):
        if perk.only_at_creation:
            yield Problem(f"{perk.name} can be taken only at creation.", part("perks", perk.id))
        yield from _requirements(library, character, "perks", perk)
    for ability in filter(None, map(library.abilities.get, character.abilities)):
        if ability.xp is None and not ability.bright_idea:
            yield Problem(
                f"{ability.name} cannot be bought with XP.", part("abilities", ability.id)
            )
        yield from _requirements(library, character, "abilities", ability)


def _requirements(
    library: Library, character: Character, kind: Kind, entry: Career | Perk | Ability
) -> Iterator[Problem]:
    needs, lacking = entry.requires, []
    if needs.race and needs.race != character.race:
        lacking.append(f"the race {library.races[needs.race].name}")
    if needs.hometown and needs.hometown != character.hometown:
        lacking.append(f"the hometown {library.hometowns[needs.hometown].name}")
    if needs.career and needs.career not in character.careers:
        lacking.append(f"the class {library.classes[needs.career].name}")
    if needs.level > character.level:
        lacking.append(f"level {needs.level}")
    bare = sheet_of(library, _without(character, entry))
    lacking += [f"{label(s)} {least}" for s, least in needs.stats.items() if bare[s] < least]
    if lacking:
        yield Problem(f"{entry.name} needs {listing(lacking)}.", part(kind, entry.id))


def _without(character: Character, entry: Career | Perk | Ability) -> Character:
    """Nothing meets its own requirements, and nor does equipment."""

    def others(ids: tuple[str, ...], kind: type) -> tuple[str, ...]:
        return tuple(each for each in ids if each != entry.id or not isinstance(entry, kind))

    return replace(
        character,
        items=(),
        perks=others(character.perks, Perk),
        bought_perks=others(character.bought_perks, Perk),
        abilities=others(character.abilities, Ability),
    )


def _carrying(library: Library, character: Character) -> Iterator[Problem]:
    """Rule 20."""
    filled, slots = load(library, character).total, sheet_of(library, character)["slots"]
    if filled > slots:
        text = f"{character.name} can carry {count(slots, 'item')}, and that makes {filled}."
        yield Problem(text, "load", excess=filled - slots)
    worn = [library.items[s.id] for s in character.items if s.equipped and s.id in library.items]
    for item in worn:
        if not item.equip:
            yield Problem(f"{item.name} is not something to equip.", part("items", item.id))
    for place, number in Counter(item.equip for item in worn if item.equip).items():
        if number > 1:
            yield Problem(f"Only one {place} can be equipped.")


def _choices(library: Library, character: Character) -> Iterator[Problem]:
    for entry, effect, _ in sheet_of(library, character).working:
        if not effect.choose:
            continue
        chosen, what = character.choices.get(effect.choose), effect.choose.replace("-", " ")
        if chosen is None:
            yield Problem(f"{entry.name} has its {what} still to choose.", is_warning=True)
        elif effect.options and not matching(chosen, effect.options):
            yield Problem(f"The {what} is {listing(effect.options, 'or')}, not {quote(chosen)}.")
