"""Fitting a scene's cast to the size of the party: rule 34."""

from math import ceil

from msgspec.structs import replace

from warptable.games.rpg.rules.characters.sheet import sheet_of
from warptable.games.rpg.rules.content.library import Library
from warptable.games.rpg.rules.story.format import MOST_IN_A_CAST, Member, StoryScene


def for_a_party(library: Library, scene: StoryScene, heroes: int, usual: int | None) -> StoryScene:
    """As its members say. If none does, it is in proportion to the `usual` party, given one."""
    if usual and not any(each.min_heroes > 1 or each.hp or each.bonus[1:] for each in scene.cast):
        return replace(scene, cast=_in_proportion(library, scene.cast, heroes / usual))
    met = (member for member in scene.cast if member.min_heroes <= heroes)
    cast = (replace(each, hp=each.hp[:heroes][-1:], bonus=each.bonus[:heroes][-1:]) for each in met)
    return replace(scene, cast=tuple(cast))


def _in_proportion(library: Library, cast: tuple[Member, ...], share: float) -> tuple[Member, ...]:
    """There are more or fewer of the rank and file, and a Boss has more or fewer HP."""
    kept, troops = [], []
    for member in cast:
        creature = library.creatures.get(member.creature or "")
        if member.side != "enemy":
            kept.append(member)
        elif member.boss or (creature and creature.boss):
            hp = sheet_of(library, member.character_in(library))["hp"]
            kept.append(replace(member, hp=(min(ceil(hp * share), 999),)))
        else:
            troops += [replace(member, count=1)] * member.count
    has_a_boss = any(member.side == "enemy" for member in kept)
    wanted = min(max(round(len(troops) * share), not has_a_boss), MOST_IN_A_CAST) if troops else 0
    return (*kept, *(troops[number % len(troops)] for number in range(wanted)))
