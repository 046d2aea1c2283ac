"""How a campaign stands before its first answer."""

from msgspec.structs import replace

from warptable.engine.errors import IllegalAnswerError, SetupError
from warptable.games.rpg.rules.commands.adventures import GoToScene, LoadStory
from warptable.games.rpg.rules.commands.base import Session
from warptable.games.rpg.rules.content.library import Library
from warptable.games.rpg.rules.options import Options
from warptable.games.rpg.rules.revisions import NEWEST
from warptable.games.rpg.rules.state import Campaign, Encounter, Note
from warptable.games.rpg.rules.story.format import Story
from warptable.games.rpg.rules.story.reading import STARTER, built_in_story
from warptable.games.rpg.rules.story_scenes import encounter_of

STARTERS_FIGHTS = ("the-turnip-field", "the-drain", "the-captains-picnic")


def opening(players: tuple[str, ...], options: Options) -> Campaign:
    if not (story := story_of(options)):
        return Campaign()
    session = Session(players, options, Campaign(revision=1 if options.adventure else NEWEST))
    try:
        LoadStory(story=story).carry_out(session)
        if first := story.scene_after(""):
            GoToScene(id=first.id).carry_out(session)
    except IllegalAnswerError as error:
        raise SetupError(str(error)) from error
    if options.adventure:
        session.update(notes=_starters_notes(), encounters=starters_encounters(session.library))
    return session.campaign


def story_of(options: Options) -> Story | None:
    if options.adventure and options.story not in ("", STARTER):
        raise SetupError('The option "adventure" starts The Missing Lunch, so leave out "story".')
    story = STARTER if options.adventure else options.story
    if isinstance(story, Story):
        return story
    if story and not options.extras:
        raise SetupError("The starter adventure needs the Extras pack.")
    return built_in_story(story) if story else None


def starters_encounters(library: Library) -> tuple[Encounter, ...]:
    """Records with the option `adventure` stage these by name."""
    scenes = [each for each in built_in_story(STARTER).scenes if each.id in STARTERS_FIGHTS]
    return tuple(
        replace(encounter_of(library, scene), name=f"{number}. {scene.name}")
        for number, scene in enumerate(scenes, start=1)
    )


def _starters_notes() -> tuple[Note, ...]:
    """Records with the option `adventure` delete these by their words."""
    story = built_in_story(STARTER)
    first, *rest = story.notes.split("\n\n")
    return tuple(Note(text=text) for text in (first, story.scenes[0].notes, *rest))
