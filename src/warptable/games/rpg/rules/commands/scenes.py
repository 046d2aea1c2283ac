"""Scenes, days and notes."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from warptable.engine.errors import IllegalAnswerError
from warptable.engine.wording import quote, suggestion
from warptable.games.rpg.rules.commands.base import Command, Player, Session
from warptable.games.rpg.rules.commands.talk import put_handout_away
from warptable.games.rpg.rules.content.effects import Ids, Text
from warptable.games.rpg.rules.content.looks import PictureId, Scenery, picture_id
from warptable.games.rpg.rules.play.events.story import DayDawned, NoteShared, SceneSet
from warptable.games.rpg.rules.state import Note, Scene

MOST_NOTES = 500


def set_scene(session: Session, scene: Scene, climate: tuple[str, ...]) -> None:
    """Rule 25: the climate switches effects on and off."""
    known = {tag.id: tag.name for tag in session.library.tags.values() if tag.kind == "scene"}
    for tag in climate:
        if tag not in known:
            raise IllegalAnswerError(f"There is no climate {quote(tag)}. {suggestion(tag, known)}")
    if scene.title != session.campaign.scene.title and not session.stage.battle:
        session.end_everyones(lambda each: each.status.until not in ("day", "ended"))
    if scene.title != session.campaign.scene.title and not session.campaign.draft:
        put_handout_away(session)
    session.update(scene=scene)
    session.stage = replace(session.stage, climate=climate)
    session.events.append(SceneSet(scene.title, tuple(known[tag] for tag in climate)))


class SetScene(Command, frozen=True, kw_only=True):
    """Sets the scene."""

    do = "scene"
    title: Annotated[str, Meta(max_length=80)] = ""
    """The name of the place."""
    description: Text = ""
    """What players read about it."""
    climate: Ids = ()
    """Its climates, which switch effects on and off."""
    shop: bool = False
    """Players can buy things here."""
    scenery: Scenery | None = None
    """A built-in backdrop. One that suits the climate, unless given."""
    picture: PictureId = ""
    """The id of an uploaded picture."""

    def carry_out(self, session: Session) -> None:
        scene = Scene(
            title=self.title,
            description=self.description,
            has_shop=self.shop,
            scenery=self.scenery,
            picture=picture_id("scene", self.picture),
        )
        set_scene(session, scene, tuple(dict.fromkeys(self.climate)))


class NewDay(Command, frozen=True, kw_only=True):
    """Starts a new day. Everyone gets back their HP, their FP and their daily uses (rule 17)."""

    do = "new-day"

    def carry_out(self, session: Session) -> None:
        if session.stage.battle:
            raise IllegalAnswerError("End the fight first.")
        session.update(day=session.campaign.day + 1)
        session.events.append(DayDawned(session.campaign.day))
        session.end_everyones(lambda condition: condition.status.until != "ended")
        for figure in session.stage.figures:
            sheet = session.sheet(figure)
            session.change(figure.name, hp=sheet["hp"], fp=sheet["fp"], used_today=())


class WriteNote(Command, frozen=True, kw_only=True):
    """Writes a note in the journal."""

    do = "note"
    is_the_gms = False
    text: Annotated[str, Meta(min_length=1, max_length=2000)]
    """The note."""
    shared: bool = False
    """Everyone can read it. Otherwise only its writer and the GM can."""

    def carry_out(self, session: Session) -> None:
        notes = session.campaign.notes
        if len(notes) >= MOST_NOTES:
            raise IllegalAnswerError(f"There are {MOST_NOTES} notes already. Delete one first.")
        session.update(
            notes=(*notes, Note(text=self.text, seat=session.seat, is_shared=self.shared))
        )
        if self.shared:
            author = None if session.seat is None else session.players[session.seat]
            session.events.append(NoteShared(author, self.text))


class DeleteNote(Command, frozen=True, kw_only=True):
    """Deletes a note. A player can delete only their own."""

    do = "delete-note"
    is_the_gms = False
    text: Text
    """The note's text, since its place in the list depends on who is looking."""
    author: Player | None = None
    """Who wrote it, to tell apart notes with the same text."""
    shared: bool | None = None
    """Whether it is shared, for the same reason."""

    def carry_out(self, session: Session) -> None:
        notes = list(session.campaign.notes)
        own = [n for n in notes if n.text == self.text and session.seat in (None, n.seat)]
        own = [n for n in own if self.shared in (None, n.is_shared)]
        if self.author is not None:
            own = [n for n in own if n.seat == session.seat_of(self.author)]
        if session.revision.spares_others_notes:
            own.sort(key=lambda note: note.seat != session.seat)
        if not own:
            raise IllegalAnswerError("You have no such note.")
        notes.remove(own[0])
        session.update(notes=tuple(notes))
