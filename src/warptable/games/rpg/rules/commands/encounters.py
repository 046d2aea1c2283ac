"""Building an encounter out of sight, saving it, and staging it."""

from collections import Counter

from warptable.engine.errors import IllegalAnswerError
from warptable.engine.names import matching
from warptable.engine.wording import quote
from warptable.games.rpg.rules.commands.base import Command, Session
from warptable.games.rpg.rules.commands.maps import lay_new_map
from warptable.games.rpg.rules.commands.scenes import set_scene
from warptable.games.rpg.rules.content.effects import Name, Text
from warptable.games.rpg.rules.play import spawning
from warptable.games.rpg.rules.play.events.cast import Appeared
from warptable.games.rpg.rules.play.events.story import EncounterSaved
from warptable.games.rpg.rules.play.stage import Fog
from warptable.games.rpg.rules.state import Draft, Encounter, Extra, Scene

MOST_ENCOUNTERS = 100


class GoBackstage(Command, frozen=True, kw_only=True):
    """Takes the GM backstage, where commands build a draft that nobody else sees."""

    do = "backstage"
    open: bool = True
    """Go backstage, or else come back."""

    def carry_out(self, session: Session) -> None:
        if session.stage.battle or session.campaign.check:
            raise IllegalAnswerError("Finish the fight and any checks first.")
        session.update(draft=(session.campaign.draft or Draft()) if self.open else None)


class SaveEncounter(Command, frozen=True, kw_only=True):
    """Saves the scene, the map and the GM's figures, to be staged later."""

    do = "save-encounter"
    name: Name
    """What to call it. It replaces one of the same name."""
    advice: Text = ""
    """A note to the GM on how to run it."""

    def carry_out(self, session: Session) -> None:
        campaign, saved = session.campaign, as_it_stands(session, self.name, self.advice)
        encounters = {each.name: each for each in campaign.encounters} | {self.name: saved}
        if len(encounters) > MOST_ENCOUNTERS:
            raise IllegalAnswerError(f"There are {MOST_ENCOUNTERS} encounters already. Delete one.")
        session.update(encounters=tuple(encounters.values()))
        session.events.append(EncounterSaved(self.name))


class StageEncounter(Command, frozen=True, kw_only=True):
    """Puts a saved encounter in place of the scene, the map and the GM's figures."""

    do = "stage-encounter"
    name: Name
    """The encounter's name."""

    def carry_out(self, session: Session) -> None:
        put_on_stage(session, _encounter(session, self.name))
        if not session.campaign.draft:
            session.update(bookmark=session.campaign.bookmark_by_title)


class DeleteEncounter(Command, frozen=True, kw_only=True):
    """Deletes a saved encounter."""

    do = "delete-encounter"
    name: Name
    """The encounter's name."""

    def carry_out(self, session: Session) -> None:
        gone = _encounter(session, self.name)
        session.update(encounters=tuple(e for e in session.campaign.encounters if e is not gone))


def _encounter(session: Session, name: str) -> Encounter:
    saved = {each.name: each for each in session.campaign.encounters}
    for found in matching(name, saved):
        return saved[found]
    raise IllegalAnswerError(f"There is no encounter called {quote(name)}.")


def as_it_stands(session: Session, name: str, advice: str = "") -> Encounter:
    """The scene, the map and the GM's figures."""
    stage = session.stage
    cast = tuple(
        Extra(
            character=f.character,
            side=f.side,
            at=f.at,
            is_hidden=f.is_kept_hidden,
            is_boss=f.is_boss,
            look=f.look,
        )
        for f in filter(spawning.is_an_extra, stage.figures)
    )
    return Encounter(
        name=name,
        scene=session.campaign.scene,
        climate=stage.climate,
        grid=stage.grid,
        cast=cast,
        advice=advice,
        fog=stage.fog and Fog(revealed=stage.fog.revealed, covered=stage.fog.covered),
    )


def put_on_stage(session: Session, encounter: Encounter) -> None:
    """It takes the place of the scene, the map and the GM's figures. The party's allies stay."""
    if session.stage.battle:
        raise IllegalAnswerError("End the fight first.")
    keeps, allies = session.revision.keeps_allies, Counter[str]()
    for figure in filter(spawning.is_an_extra, session.stage.figures):
        if keeps and (figure.side == "party" or figure.seat is not None):
            allies[figure.character.name] += 1
        else:
            spawning.leave(session, figure.name)
    if keeps and encounter.scene == Scene():
        set_scene(session, session.campaign.scene, encounter.climate or session.stage.climate)
    else:
        set_scene(session, encounter.scene, encounter.climate)
    lay_new_map(session, encounter.grid, encounter.fog)
    for extra in encounter.cast:
        if extra.side == "party" and allies[extra.character.name]:
            allies[extra.character.name] -= 1
            continue
        more = {"at": extra.at, "is_hidden": extra.is_hidden, "is_boss": extra.is_boss}
        figure = spawning.enter(
            session, extra.character, extra.side, is_veiled=True, look=extra.look, **more
        )
        session.events.append(Appeared(session.who(figure.name)))
