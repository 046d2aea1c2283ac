"""Whether a character keeps to the rules: 1 to 3, 18 to 20, 22 and 23.

This is the only copy of them. The builder and the table try a change, and see what it says.
"""

from collections import Counter
from collections.abc import Iterator
from difflib import get_close_matches
from typing import NamedTuple

from msgspec.structs import replace

from warptable.engine.names import matching, slug
from warptable.engine.wording import count, listing, quote
from warptable.games.rpg.characters.character import Character
from warptable.games.rpg.characters.inventory import load
from warptable.games.rpg.characters.sheet import parts_of, sheet_of
from warptable.games.rpg.content.effects import STATS, label
from warptable.games.rpg.content.library import Library
from warptable.games.rpg.content.packs import Ability, Career, Kind, Perk
from warptable.games.rpg.content.references import SINGULAR

STARTING_POINTS, POINTS_A_LEVEL, XP_A_LEVEL, MOST_PAIRS = 7, 2, 5, 2


class Problem(NamedTuple):
    text: str
    about: str = ""
    """The part that it concerns, such as "perk speedster"."""
    is_warning: bool = False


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
    """Where homebrew has changed or gone the character is not to blame, so all are warnings."""
    flags = list(_changed_homebrew(library, character))
    found = [*_unknown(library, character), *_method(character), *_carrying(library, character)]
    if character.stats is None:
        found += [*_point_buy(library, character), *_pairs(library, character)]
        found += [*_levels(library, character), *_purchases(library, character)]
    found += _choices(library, character)
    if character.adjustments and character.stats is None:
        found.append(Problem("A GM has overruled some of these numbers.", is_warning=True))
    flagged = {flag.about for flag in flags}
    kept = [each for each in found if each.about not in flagged]
    return flags + [each._replace(is_warning=each.is_warning or bool(flags)) for each in kept]


def _changed_homebrew(library: Library, character: Character) -> Iterator[Problem]:
    for kind, wanted in parts_of(character):
        if not (stamp := character.homebrew.get(about := part(kind, wanted))):
            continue
        entry, pack = library.all(kind).get(wanted), stamp.partition(" ")[0]
        if entry is None:
            why = "no longer has it" if pack in library.packs else "is not loaded"
            text = f"The {about} is from the pack {quote(pack)}, which {why}."
            yield Problem(f"{text} It is kept, but does nothing.", about, is_warning=True)
        elif library.stamp(entry) != stamp:
            yield Problem(
                f"The {about} has changed in the pack {quote(pack)}.", about, is_warning=True
            )


def _unknown(library: Library, character: Character) -> Iterator[Problem]:
    for (kind, wanted), times in Counter(parts_of(character)).items():
        about = part(kind, wanted)
        if times > 1:
            yield Problem(f"The {about} is taken twice.", about)
        if wanted in library.all(kind):
            continue
        if kind != "flaws" or get_close_matches(wanted, library.flaws, cutoff=0.8):
            yield Problem(library.no_such(kind, wanted), about)
        else:
            written = next(flaw for flaw in character.flaws if slug(flaw) == wanted)
            text = f"The flaw {quote(written)} is the player's own, so it needs the GM's consent."
            yield Problem(text, about, is_warning=True)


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


def _point_buy(library: Library, character: Character) -> Iterator[Problem]:
    """Rules 1 and 3."""
    if character.points is None:
        return
    yield from _spending(sum(character.points.values()), STARTING_POINTS, "A new character")
    sheet = sheet_of(library, replace(character, levels=()))
    for stat in STATS:
        if character.points.get(stat) and (total := sheet.own_points(stat)) > cap(1):
            text = f"{label(stat)} would start at {total}, and points cannot take it past {cap(1)}."
            yield Problem(text, stat)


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
        yield from _spending(sum(level.points.values()), POINTS_A_LEVEL, f"Level {reached}")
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
        yield Problem(f"That takes {short} more XP than {character.name} has been awarded.")
    if len(character.bought_perks) > (careers := 1 + len(character.careers)):
        held = count(careers, "class", "classes")
        yield Problem(f"One perk can be bought for each class, and {character.name} has {held}.")
    for perk in filter(None, map(library.perks.get, character.bought_perks)):
        if perk.only_at_creation:
            yield Problem(f"{perk.name} can be taken only at creation.", part("perks", perk.id))
        yield from _requirements(library, character, "perks", perk)
    for ability in filter(None, map(library.abilities.get, character.abilities)):
        if ability.xp is None:
            yield Problem(
                f"{ability.name} cannot be bought with XP.", part("abilities", ability.id)
            )
        yield from _requirements(library, character, "abilities", ability)


def _requirements(
    library: Library, character: Character, kind: Kind, entry: Career | Perk | Ability
) -> Iterator[Problem]:
    needs, lacking = entry.requires, []
    if needs.race and needs.race != character.race:
        lacking.append(f"a {library.races[needs.race].name}")
    if needs.hometown and needs.hometown != character.hometown:
        lacking.append(f"a native of {library.hometowns[needs.hometown].name}")
    if needs.career and needs.career not in character.careers:
        lacking.append(f"the class {library.classes[needs.career].name}")
    if needs.level > character.level:
        lacking.append(f"level {needs.level}")
    bare = sheet_of(library, replace(character, items=()))
    lacking += [f"{label(s)} {least}" for s, least in needs.stats.items() if bare[s] < least]
    if lacking:
        yield Problem(f"{entry.name} needs {listing(lacking)}.", part(kind, entry.id))


def _carrying(library: Library, character: Character) -> Iterator[Problem]:
    """Rule 20."""
    filled, slots = load(library, character).total, sheet_of(library, character)["slots"]
    if filled > slots:
        yield Problem(
            f"{character.name} can carry {count(slots, 'item')}, and that makes {filled}."
        )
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
