"""A campaign's own packs."""

from warptable.engine.errors import IllegalAnswerError, ProblemsError
from warptable.games.rpg.rules.characters.resolving import resolved_character
from warptable.games.rpg.rules.commands.base import Command, Session
from warptable.games.rpg.rules.content.library import id_of
from warptable.games.rpg.rules.content.loading import library_of, with_pack
from warptable.games.rpg.rules.content.packs import Pack
from warptable.games.rpg.rules.content.resolving import resolved_pack
from warptable.games.rpg.rules.corrections import Correction
from warptable.games.rpg.rules.play.events.story import PackAdded

MOST_PACKS = 20


class AddPack(Command, frozen=True, kw_only=True):
    """Adds a homebrew pack to the campaign, in place of any earlier version of it."""

    do = "add-pack"
    pack: Pack
    """The whole pack."""

    def carry_out(self, session: Session) -> None:
        try:
            keep_pack(session, self.pack)
        except ProblemsError as error:
            raise IllegalAnswerError(f"{self.pack.name} cannot be added. {error}") from error
        session.events.append(PackAdded(self.pack.name))


def keep_pack(session: Session, given: Pack) -> None:
    """It raises `ProblemsError` if the pack is wrong."""
    before = session.library
    pack = resolved_pack(before, given, session.revision.entry_id)
    packs = {id_of(each): each for each in session.campaign.packs} | {id_of(pack): pack}
    if len(packs) > MOST_PACKS:
        raise IllegalAnswerError(f"A campaign has {MOST_PACKS} packs of its own at most.")
    with_pack(before, pack)
    session.update(packs=tuple(packs.values()))
    session.library = library_of(tuple(packs.values()), session.options.extras)
    for each in session.stage.figures:
        session.change(each.name, character=resolved_character(session.library, each.character))
    if session.revision.corrects_creatures:
        correction = Correction(before, session.library)
        session.stage = correction.stage(session.stage)
        session.update(encounters=tuple(map(correction.encounter, session.campaign.encounters)))
        session.update(story=session.campaign.story and correction.story(session.campaign.story))
