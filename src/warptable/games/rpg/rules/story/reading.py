"""Reading an adventure, and listing all that is wrong with it."""

import tomllib
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache

import msgspec
from msgspec.structs import replace

from warptable.engine.errors import IllegalAnswerError, ProblemsError, SetupError
from warptable.engine.ids import bare_letters, find_id, slug
from warptable.engine.lenient import must_not_be_newer, read_as
from warptable.engine.wording import quote, suggestion
from warptable.games.rpg.rules import DATA
from warptable.games.rpg.rules.characters.character import Character
from warptable.games.rpg.rules.characters.files import read_character
from warptable.games.rpg.rules.content.library import Library
from warptable.games.rpg.rules.content.looks import picture_id
from warptable.games.rpg.rules.content.resolving import resolved
from warptable.games.rpg.rules.story.format import FORMAT, MOST_IN_A_CAST, Member, Story, StoryScene

STARTER = "the-missing-lunch"
BUILT_IN = {STARTER: "The Missing Lunch", "the-night-shift": "The Night Shift"}
PICTURES = "pictures"
"""A file's field for them. They are kept by a table, and rules know only their ids."""
LARGEST_STORY = 4 * 1024 * 1024


@cache
def built_in_story(wanted: str) -> Story:
    text = (DATA / "adventures" / f"{wanted}.toml").read_text(encoding="utf-8")
    return read_story(tomllib.loads(text))


def read_story_option(given: object) -> str | Story:
    """A built-in adventure's id, a whole adventure, or "" for none."""
    if given is None or given == "" or isinstance(given, Story):
        return given or ""
    if not isinstance(given, str):
        return read_story(given)
    if found := find_id(given, BUILT_IN):
        return found
    raise SetupError(f"There is no adventure {quote(given)}. {suggestion(given, BUILT_IN)}")


def id_if_built_in(story: Story) -> str:
    """Only if its scenes are as they came."""
    return next((each for each in BUILT_IN if built_in_story(each).scenes == story.scenes), "")


def read_story(data: object) -> Story:
    """Its shape. What its names mean is for `checked`, which has the packs."""
    must_not_be_newer(data, FORMAT, "adventure")
    if isinstance(data, Mapping):
        data = {name: each for name, each in data.items() if bare_letters(str(name)) != PICTURES}
    story = read_as(Story, data)
    return replace(story, scenes=tuple(map(_with_an_id, story.scenes)))


def checked(library: Library, story: Story) -> Story:
    """With every id as the library has it, or else all its problems at once."""
    scenes = tuple(resolved_scene(library, _with_an_id(each)) for each in story.scenes)
    problems = [
        f"Two scenes have the id {quote(each)}. Give one of them an id of its own."
        for each, times in Counter(scene.id for scene in scenes).items()
        if times > 1
    ]
    problems += [
        f"Two handouts are called {quote(each)}."
        for each, times in Counter(handout.title for handout in story.handouts).items()
        if times > 1
    ]
    for scene in scenes:
        problems += [f"In scenes {quote(scene.name)}: {p}" for p in scene_problems(library, scene)]
    for hero in story.heroes:
        problems += [f"In heroes {quote(hero.name)}: {p}" for p in _illegal(library, hero)]
    problems += size_problems(story)
    if problems:
        raise ProblemsError(problems)
    heroes = (read_character(library, msgspec.to_builtins(each)) for each in story.heroes)
    return replace(story, scenes=scenes, heroes=tuple(heroes))


def resolved_scene(library: Library, scene: StoryScene) -> StoryScene:
    cast = tuple(resolved(library, member) for member in scene.cast)
    asides = tuple(replace(each, when=resolved(library, each.when)) for each in scene.asides)
    choices = tuple(
        replace(
            each,
            when=resolved(library, each.when),
            then=resolved(library, each.then),
            otherwise=resolved(library, each.otherwise) if each.otherwise else None,
        )
        for each in scene.choices
    )
    return replace(resolved(library, scene), cast=cast, asides=asides, choices=choices)


def size_problems(story: Story) -> Iterator[str]:
    if len(msgspec.json.encode(story)) > LARGEST_STORY:
        yield f"Without its pictures, an adventure can be {LARGEST_STORY // 1024**2} MiB at most."


def scene_problems(library: Library, scene: StoryScene) -> Iterator[str]:
    climates = [tag.id for tag in library.tags.values() if tag.kind == "scene"]
    if not scene.id:
        yield 'Its name has no letters, so give it an "id".'
    for tag in scene.climate:
        if tag not in climates:
            yield f"There is no climate {quote(tag)}. {suggestion(tag, climates)}"
    if sum(member.count for member in scene.cast) > MOST_IN_A_CAST:
        yield f"A cast can have {MOST_IN_A_CAST} figures at most."
    try:
        picture_id("scene", scene.picture)
        grid = scene.map and scene.map.grid()
        for member in scene.cast:
            picture_id("portrait", member.portrait)
            picture_id("token", member.token)
            yield from _member_problems(library, member)
            if grid and (member.x or 0, member.y or 0) not in grid:
                yield f"{member.character_in(library).name} is not on the map."
    except IllegalAnswerError as error:
        yield str(error)


def _member_problems(library: Library, member: Member) -> Iterator[str]:
    if (member.x is None) != (member.y is None):
        yield 'A place on the map needs both an "x" and a "y".'
    if member.character:
        yield from _illegal(library, member.character)
    elif not member.creature:
        yield 'Each of its cast needs a "creature" or a "character".'
    elif member.creature not in library.creatures:
        yield library.no_such("creatures", member.creature)


def _illegal(library: Library, character: Character) -> list[str]:
    try:
        read_character(library, msgspec.to_builtins(character))
    except ProblemsError as error:
        return list(error.problems)
    return []


def _with_an_id(scene: StoryScene) -> StoryScene:
    return replace(scene, id=scene.id or slug(scene.name))
