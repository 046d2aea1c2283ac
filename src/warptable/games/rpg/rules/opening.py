"""How a campaign stands before its first answer."""

import tomllib
from functools import cache

from msgspec.structs import replace

from warptable.engine.errors import IllegalAnswerError, SetupError
from warptable.games.rpg.rules import DATA
from warptable.games.rpg.rules.commands.adventures import LoadStory, go_to
from warptable.games.rpg.rules.commands.base import Session
from warptable.games.rpg.rules.content.library import Library
from warptable.games.rpg.rules.options import Options
from warptable.games.rpg.rules.progress import Progress
from warptable.games.rpg.rules.revisions import NEWEST
from warptable.games.rpg.rules.state import Campaign, Encounter, Note
from warptable.games.rpg.rules.story.format import Story
from warptable.games.rpg.rules.story.reading import BUILT_IN, STARTER, built_in_story, read_story
from warptable.games.rpg.rules.story_scenes import encounter_of
from warptable.games.rpg.rules.table_gm import running


def opening(players: tuple[str, ...], options: Options) -> Campaign:
    if not (story := story_of(options)):
        return Campaign()
    is_run = options.gm == "table"
    revision = 1 if options.adventure else NEWEST
    session = Session(
        players, options, Campaign(revision=revision, progress=Progress(is_run_by_table=is_run))
    )
    if options.adventure:  # As it was released, it has four heroes and no house rules.
        story = replace(story, heroes=story.heroes[:4], sure_six=False, chip_damage=False)
    try:
        LoadStory(story=story).carry_out(session)
    except IllegalAnswerError as error:
        raise SetupError(str(error)) from error
    _begin(session)
    if options.adventure:
        scene = replace(session.campaign.scene, description=_first_starter().scenes[0].text)
        session.update(scene=scene, notes=_notes(), encounters=starters_encounters(session.library))
    return session.campaign


def _begin(session: Session) -> None:
    story = session.campaign.story
    assert story
    if session.progress.is_run_by_table:
        running.carry_on(session)
    elif story.scenes:
        go_to(session, story.scenes[0])


def story_of(options: Options) -> Story | None:
    if options.adventure and (options.story not in ("", STARTER) or options.gm != "host"):
        raise SetupError(
            'The option "adventure" starts The Missing Lunch with a host. For anything else, '
            'leave it out and give "story".'
        )
    story = options.story or (STARTER if options.adventure or options.gm == "table" else "")
    if not options.extras and (options.gm == "table" or story in tuple(BUILT_IN)):
        raise SetupError("Ready heroes and the built-in adventures need the Extras pack.")
    if isinstance(story, Story):
        return story
    return built_in_story(story) if story else None


def starters_encounters(library: Library) -> tuple[Encounter, ...]:
    """Records with the option `adventure` stage these by name."""
    return tuple(
        replace(encounter_of(library, scene), name=f"{number}. {scene.name}")
        for number, scene in enumerate(_first_starter().scenes[1:], start=1)
    )


def _notes() -> tuple[Note, ...]:
    story = _first_starter()
    first, *rest = story.notes.split("\n\n")
    return tuple(Note(text=text) for text in (first, story.scenes[0].notes, *rest))


@cache
def _first_starter() -> Story:
    return read_story(tomllib.loads((DATA / "first-starter.toml").read_text(encoding="utf-8")))
