"""The adventure editor's commands."""

from itertools import count
from typing import Annotated, Literal, TypeVar

from msgspec import Meta
from msgspec.structs import asdict, replace

from warptable.engine.errors import IllegalAnswerError
from warptable.engine.ids import slug
from warptable.engine.lenient import Id
from warptable.games.rpg.rules.commands.adventures import scene_called
from warptable.games.rpg.rules.commands.base import Command, Session
from warptable.games.rpg.rules.commands.encounters import GoBackstage, as_it_stands, put_on_stage
from warptable.games.rpg.rules.content.effects import Ids, Text
from warptable.games.rpg.rules.content.looks import PictureId, Scenery
from warptable.games.rpg.rules.state import Bookmark, Campaign, Draft
from warptable.games.rpg.rules.story.format import (
    MOST_ASIDES,
    MOST_CHOICES,
    MOST_SCENES,
    Aside,
    Cast,
    Choice,
    LongText,
    Story,
    StoryScene,
    Title,
)
from warptable.games.rpg.rules.story.reading import resolved_scene, scene_problems, size_problems
from warptable.games.rpg.rules.story_scenes import encounter_of, scene_of, with_encounter

UNTITLED = Story(name="A new adventure")

PartT = TypeVar("PartT", Choice, Aside)


def _given(command: Command) -> dict[str, object]:
    return {name: value for name, value in asdict(command).items() if value is not None}


class WriteStory(Command, frozen=True, kw_only=True):
    """Changes the adventure, or begins one. What is not given stays as it is."""

    do = "write-story"
    reaches_the_table = True
    name: Title | None = None
    """Its title."""
    text: Text | None = None
    """What it is about."""
    notes: LongText | None = None
    """Notes for the GM alone."""
    party: Annotated[int, Meta(ge=1, le=8)] | None = None
    """How many heroes it is written for."""
    sure_six: bool | None = None
    """It is played with that house rule: a natural 6 always hits."""
    chip_damage: bool | None = None
    """It is played with that house rule: a hit always deals at least 1."""

    def carry_out(self, session: Session) -> None:
        session.update(story=replace(session.campaign.story or UNTITLED, **_given(self)))


class WriteScene(Command, frozen=True, kw_only=True):
    """Changes one of the adventure's scenes, or adds one. What is not given stays as it is."""

    do = "write-scene"
    reaches_the_table = True
    id: Id | None = None
    """The scene. With none, a new last scene is added."""
    name: Title | None = None
    """Its title."""
    text: Text | None = None
    """The words to read aloud."""
    notes: LongText | None = None
    """Notes for the GM alone."""
    scenery: Literal[Scenery, "climate"] | None = None
    """A built-in backdrop, or `climate` for one that suits the climate."""
    climate: Ids | None = None
    """Its climates."""
    shop: bool | None = None
    """Players can buy things here."""
    picture: PictureId | None = None
    """The id of an uploaded picture."""
    cast: Cast | None = None
    """The creatures that are in it."""
    ending: Literal["good", "bad", "no"] | None = None
    """Whether the adventure ends here, and how."""
    draft: bool = False
    """Then go backstage with it."""

    def carry_out(self, session: Session) -> None:
        old = scene_called(session, self.id) if self.id else _new_scene(session, self.name)
        if session.campaign.draft and session.campaign.draft.story_scene == old.id:
            raise IllegalAnswerError(f"{old.name} is being set out backstage. Save it there first.")
        changes = {name: each for name, each in _given(self).items() if name != "draft"}
        changes["id"] = old.id
        changes |= {"scenery": None} if self.scenery == "climate" else {}
        changes |= {"ending": None} if self.ending == "no" else {}
        scene = replace(old, **changes)
        _keep(session, scene)
        if session.campaign.scene == scene_of(old):  # A correction reaches the table at once.
            session.update(scene=scene_of(scene))
            if session.stage.climate == old.climate:
                session.stage = replace(
                    session.stage, climate=scene_called(session, old.id).climate
                )
        if self.draft:
            DraftScene(id=old.id).carry_out(session)


class WriteChoice(Command, frozen=True, kw_only=True):
    """Adds, replaces or deletes one of a scene's choices."""

    do = "write-choice"
    reaches_the_table = True
    id: Id
    """The scene."""
    number: Annotated[int, Meta(ge=1, le=MOST_CHOICES)] | None = None
    """Which choice, counted from 1. With none, a new last one is added."""
    choice: Choice | None = None
    """The choice. With none, the one at `number` is deleted."""

    def carry_out(self, session: Session) -> None:
        scene = scene_called(session, self.id)
        choices = _written(scene.choices, self.number, self.choice, "choice", MOST_CHOICES)
        _keep(session, replace(scene, choices=choices))


class WriteAside(Command, frozen=True, kw_only=True):
    """Adds, replaces or deletes a scene's aside: words that only some parties are told."""

    do = "write-aside"
    reaches_the_table = True
    id: Id
    """The scene."""
    number: Annotated[int, Meta(ge=1, le=MOST_ASIDES)] | None = None
    """Which aside, counted from 1. With none, a new last one is added."""
    aside: Aside | None = None
    """The aside. With none, the one at `number` is deleted."""

    def carry_out(self, session: Session) -> None:
        scene = scene_called(session, self.id)
        asides = _written(scene.asides, self.number, self.aside, "aside", MOST_ASIDES)
        _keep(session, replace(scene, asides=asides))


def _written(
    parts: tuple[PartT, ...], number: int | None, new: PartT | None, sort: str, most: int
) -> tuple[PartT, ...]:
    if number and number > len(parts):
        raise IllegalAnswerError(f"That scene has no {sort} {number}.")
    place = number - 1 if number else len(parts)
    written = list(parts)
    written[place : place + 1] = [new] if new else []
    if len(written) > most:
        raise IllegalAnswerError(f"A scene has {most} {sort}s at most.")
    return tuple(written)


class MoveScene(Command, frozen=True, kw_only=True):
    """Moves a scene to another place in the adventure."""

    do = "move-scene"
    reaches_the_table = True
    id: Id
    """The scene."""
    to: Annotated[int, Meta(ge=1, le=MOST_SCENES)]
    """Its place, counted from 1."""

    def carry_out(self, session: Session) -> None:
        moved, story = scene_called(session, self.id), session.campaign.story or UNTITLED
        scenes = [each for each in story.scenes if each is not moved]
        scenes.insert(self.to - 1, moved)
        session.update(story=replace(story, scenes=tuple(scenes)))


class DeleteScene(Command, frozen=True, kw_only=True):
    """Deletes a scene. If the GM's place is there, that moves to the scene before."""

    do = "delete-scene"
    id: Id
    """The scene."""

    def carry_out(self, session: Session) -> None:
        gone, story = scene_called(session, self.id), session.campaign.story or UNTITLED
        mark, place = session.campaign.bookmark, story.scenes.index(gone)
        before = story.scenes[place - 1].id if place else ""
        session.update(
            story=replace(story, scenes=story.scenes[:place] + story.scenes[place + 1 :]),
            bookmark=Bookmark(
                scene=before if mark.scene == gone.id else mark.scene,
                visited=tuple(each for each in mark.visited if each != gone.id),
            ),
        )


class DraftScene(Command, frozen=True, kw_only=True):
    """Takes the GM backstage with a scene, to draw its map and place its cast."""

    do = "draft-scene"
    id: Id
    """The scene."""

    def carry_out(self, session: Session) -> None:
        scene, campaign = scene_called(session, self.id), session.campaign
        if campaign.draft:
            raise IllegalAnswerError("Come back from building the encounter first.")
        GoBackstage().carry_out(session)
        empty = Campaign(packs=campaign.packs, revision=campaign.revision)
        draft = Session(session.players, session.options, empty)
        unscaled = replace(scene, cast=tuple(replace(each, hp=(), bonus=()) for each in scene.cast))
        put_on_stage(draft, encounter_of(session.library, unscaled))
        session.update(draft=Draft(stage=draft.stage, scene=scene_of(scene), story_scene=scene.id))


class KeepScene(Command, frozen=True, kw_only=True):
    """Writes the stage into the scene that is being drafted, or else into a new last one."""

    do = "keep-scene"

    def carry_out(self, session: Session) -> None:
        campaign = session.campaign
        drafted = campaign.draft.story_scene if campaign.draft else ""
        old = (
            scene_called(session, drafted) if drafted else _new_scene(session, campaign.scene.title)
        )
        _keep(session, with_encounter(session.library, old, as_it_stands(session, old.name)))
        session.update(draft=None)


def _new_scene(session: Session, name: str | None) -> StoryScene:
    story = session.campaign.story or UNTITLED
    if not name:
        raise IllegalAnswerError("Give the scene a name first.")
    if len(story.scenes) >= MOST_SCENES:
        raise IllegalAnswerError(f"An adventure has {MOST_SCENES} scenes at most.")
    stem = slug(name)[:50].strip("-") or "scene"
    ids = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return StoryScene(name=name, id=next(each for each in ids if not story.scene(each)))


def _keep(session: Session, written: StoryScene) -> None:
    scene, story = resolved_scene(session.library, written), session.campaign.story or UNTITLED
    scenes = {each.id: each for each in story.scenes} | {scene.id: scene}
    story = replace(story, scenes=tuple(scenes.values()))
    if problems := [*scene_problems(session.library, scene), *size_problems(story)]:
        raise IllegalAnswerError(" ".join(problems))
    session.update(story=story)
