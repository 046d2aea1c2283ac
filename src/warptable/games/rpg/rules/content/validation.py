"""What can be wrong with an entry whose shape is right: unknown ids, and loops of grants."""

from collections.abc import Iterator

from msgspec import to_builtins

from warptable.engine.wording import listing, quote, suggestion
from warptable.games.rpg.rules.content import packs
from warptable.games.rpg.rules.content.effects import (
    ACTING,
    BEING_TARGETED,
    MOVING,
    STATS,
    VERBS,
    Effect,
    Usage,
    Value,
)
from warptable.games.rpg.rules.content.library import Library
from warptable.games.rpg.rules.content.packs import Entry
from warptable.games.rpg.rules.content.references import references

SWAPPABLE = ("hp", "fp", "dodge", "defense-rating", "move", "slots", "initiative")
OF_AN_ATTACK = ("hit", "weapon", "damage")
EXTENSIBLE = ("name", "id", "extends", "text", "effects", "kit", "coins")


def problems_in(library: Library, entry: Entry) -> Iterator[str]:
    use: Usage | None = getattr(entry, "use", None)
    for effect in entry.effects + (use.bonuses if use else ()):
        yield from _effect_problems(library, entry, effect)
    for kind, wanted in references(entry):
        if wanted and wanted not in library.all(kind):
            yield library.no_such(kind, wanted)
    if use:
        yield from _use_problems(use)
    if entry.extends and (fixed := [quote(f) for f in to_builtins(entry) if f not in EXTENSIBLE]):
        yield f"It extends an entry, so it cannot change {listing(fixed, 'or')}."
    is_a_new_creature = isinstance(entry, packs.Creature) and not entry.extends
    if is_a_new_creature and (
        missing := [s for s in STATS if s not in getattr(entry, "stats", ())]
    ):
        yield f"Its stats leave out {listing(missing)}."
    if isinstance(entry, packs.Ability) and (loop := _loop(library, entry.id)):
        yield f"Its grants go round in a loop: {' → '.join(loop)}."


def _use_problems(use: Usage) -> Iterator[str]:
    if not any((use.damage, use.heal, use.restore, use.status, use.own_status, use.cure)):
        yield 'Its "use" does nothing. Give it damage, heal, restore, cure, status or own_status.'
    if use.damage and not use.is_attack:
        yield 'Its "use" does damage, so its target must be "enemy" or "enemies".'
    if any(bonus.to not in OF_AN_ATTACK for bonus in use.bonuses):
        yield f'Its "bonuses" can change only {listing(OF_AN_ATTACK, "or")}.'


def _effect_problems(library: Library, entry: Entry, effect: Effect) -> Iterator[str]:
    verbs = [verb for verb in VERBS if getattr(effect, verb) is not None]
    if len(verbs) != 1:
        has = listing(verbs) if verbs else "none"
        yield f"An effect has exactly one of {listing(VERBS, 'or')}. This one has {has}."
    elif verbs[0] in ("add", "multiply") and not effect.to:
        yield f'An effect with "{verbs[0]}" needs "to", the number that it changes.'
    elif effect.swap and not (effect.instead and effect.to in SWAPPABLE):
        yield f'A swap needs "for", the stat to use, and "to", one of {listing(SWAPPABLE, "or")}.'
    elif effect.absorb and not isinstance(entry, packs.Status):
        yield "Only a status can absorb a hit, because the hit ends it."
    elif isinstance(entry, packs.Race | packs.Hometown) and _changes_stat_by_starting_stat(effect):
        yield 'Its changes to stats are what make the starting stats, so cannot use "starting".'
    forbiddable = [MOVING, ACTING, BEING_TARGETED, *library.tags]
    if effect.forbid and effect.forbid not in forbiddable:
        yield f"Nothing is called {quote(effect.forbid)}. {suggestion(effect.forbid, forbiddable)}"
    for tag in effect.when:
        if tag not in library.conditions:
            yield f"There is no tag {quote(tag)}. {suggestion(tag, library.conditions)}"


def _changes_stat_by_starting_stat(effect: Effect) -> bool:
    return effect.to in STATS and isinstance(effect.add, Value) and effect.add.starting


def _loop(library: Library, start: str) -> list[str]:
    paths, seen = [[start]], set()
    while paths:
        path = paths.pop()
        ability = library.abilities.get(path[-1])
        for effect in ability.effects if ability else ():
            if effect.grant == start:
                return [*path, start]
            if effect.grant and effect.grant not in seen:
                seen.add(effect.grant)
                paths.append([*path, effect.grant])
    return []
