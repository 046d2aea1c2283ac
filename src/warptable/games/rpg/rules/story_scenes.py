"""An adventure's scene as an encounter that can be staged, and back again."""

from msgspec.structs import replace

from warptable.games.rpg.rules.characters.character import from_creature
from warptable.games.rpg.rules.characters.resolving import resolved_character
from warptable.games.rpg.rules.characters.sheet import sheet_of
from warptable.games.rpg.rules.content.effects import Number
from warptable.games.rpg.rules.content.library import Library
from warptable.games.rpg.rules.play.stage import Fog, Look
from warptable.games.rpg.rules.state import Encounter, Extra, Scene
from warptable.games.rpg.rules.story.format import Member, StoryScene
from warptable.games.rpg.rules.story.maps import MapFog, StoryMap


def scene_of(scene: StoryScene) -> Scene:
    return Scene(
        title=scene.name,
        description=scene.text,
        has_shop=scene.shop,
        scenery=scene.scenery,
        picture=scene.picture,
    )


def encounter_of(library: Library, scene: StoryScene) -> Encounter:
    grid, fog = scene.map.grid() if scene.map else None, None
    if grid and scene.map and scene.map.fog:
        revealed, covered = scene.map.fog.areas(grid)
        fog = Fog(revealed=revealed, covered=covered)
    return Encounter(
        name=scene.name,
        scene=scene_of(scene),
        climate=scene.climate,
        grid=grid,
        cast=tuple(_extra(library, each) for each in scene.cast for _ in range(each.count)),
        advice=scene.notes,
        fog=fog,
    )


def with_encounter(library: Library, scene: StoryScene, encounter: Encounter) -> StoryScene:
    """The scene with all that the encounter has. Its id and its notes stay."""
    shown, grid, fog = encounter.scene, encounter.grid, encounter.fog
    return replace(
        scene,
        name=shown.title or scene.name,
        text=shown.description,
        scenery=shown.scenery,
        climate=encounter.climate,
        shop=shown.has_shop,
        picture=shown.picture,
        cast=_scaled_as(scene.cast, [_member(library, extra) for extra in encounter.cast]),
        map=grid and StoryMap.of(grid, MapFog.of(fog.revealed, fog.covered) if fog else None),
    )


def _scaled_as(old: tuple[Member, ...], cast: list[Member]) -> tuple[Member, ...]:
    """A stage does not know how its figures scale, so each keeps that from its namesake."""
    earlier = [each for each in old for _ in range(each.count)]
    kept = []
    for member in cast:
        alike = [e for e in earlier if (e.creature, e.name) == (member.creature, member.name)]
        was = min(alike, key=lambda e: (e.x, e.y) != (member.x, member.y), default=None)
        if was:
            earlier.remove(was)
        scaling = was and {"min_heroes": was.min_heroes, "hp": was.hp, "bonus": was.bonus}
        kept.append(replace(member, **scaling or {}))
    return tuple(kept)


def _extra(library: Library, member: Member) -> Extra:
    character = resolved_character(library, member.character_in(library))
    creature = library.creatures.get(character.creature or "")
    if len(member.hp) == 1:
        more = member.hp[0] - sheet_of(library, replace(character, adjustments={}))["hp"]
        character = replace(character, adjustments=character.adjustments | {"hp": more})
    if len(member.bonus) == 1 and (bonus := member.bonus[0]):
        fiercer: dict[Number, int] = {"hit": bonus, "damage": bonus}
        character = replace(character, adjustments=character.adjustments | fiercer)
    return Extra(
        character=character,
        side=member.side,
        at=None if member.x is None or member.y is None else (member.x, member.y),
        is_hidden=member.hidden,
        is_boss=member.boss or bool(creature and creature.boss),
        look=Look(
            colour=member.colour,
            drawing=member.drawing,
            portrait=member.portrait,
            token=member.token,
        ),
    )


def _member(library: Library, extra: Extra) -> Member:
    """A creature goes by its id if it can, so that a correction to it reaches the scene."""
    character, look = extra.character, extra.look
    member = Member(
        character=character,
        side=extra.side,
        x=extra.at and extra.at[0],
        y=extra.at and extra.at[1],
        hidden=extra.is_hidden,
        boss=extra.is_boss,
        colour=look.colour,
        drawing=look.drawing,
        portrait=look.portrait,
        token=look.token,
    )
    creature = library.creatures.get(character.creature or "")
    if not creature or replace(character, name=creature.name) != from_creature(creature):
        return member
    return replace(
        member,
        character=None,
        creature=creature.id,
        name=None if character.name == creature.name else character.name,
        boss=extra.is_boss and not creature.boss,
        drawing="" if look.drawing == creature.drawing else look.drawing,
    )
