"""Setting up a fight, and the GM's say over one."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from warptable.engine.errors import IllegalAnswerError
from warptable.engine.names import matching
from warptable.engine.wording import quote
from warptable.games.rpg.commands.base import Command, Session, Who
from warptable.games.rpg.commands.scenes import set_scene
from warptable.games.rpg.content.effects import Name, Text
from warptable.games.rpg.play import casting, turns
from warptable.games.rpg.play.events import Moved
from warptable.games.rpg.play.events import Who as Seen
from warptable.games.rpg.play.grid import Grid
from warptable.games.rpg.play.stage import Battle, Figure
from warptable.games.rpg.state import Draft, Encounter, Extra

MOST_ENCOUNTERS = 100
Size = Annotated[int, Meta(ge=4, le=26)]
Coordinate = Annotated[int, Meta(ge=0, le=25)]


def is_an_extra(figure: Figure) -> bool:
    return not figure.is_hero and not figure.owner


def lay_map(session: Session, grid: Grid | None) -> None:
    figures = tuple(replace(each, at=None) for each in session.stage.figures)
    were = {each.name: each.at for each in session.stage.figures}
    session.stage = replace(session.stage, grid=grid, figures=figures)
    for figure in figures:
        session.change(
            figure.name, at=casting.free_square(session, replace(figure, at=were[figure.name]))
        )


class StartFight(Command, frozen=True, kw_only=True):
    do = "fight"

    def carry_out(self, session: Session) -> None:
        if session.stage.battle:
            raise IllegalAnswerError("The fight has started already.")
        if turns.is_decided(session.stage):
            raise IllegalAnswerError("A fight needs someone standing, and in view, on each side.")
        session.stage = replace(session.stage, battle=Battle())
        session.say("A fight! Everyone rolls initiative.", 12)


class EndFight(Command, frozen=True, kw_only=True):
    """Rule 17. Beaten enemies leave, and the rest of the knocked-out get up."""

    do = "end-fight"

    def carry_out(self, session: Session) -> None:
        session.say(f"The fight is over, in round {max(session.battle.round, 1)}.")
        session.stage = replace(session.stage, battle=None)
        for figure in session.stage.figures:
            if not figure.hp and figure.side == "enemy" and is_an_extra(figure):
                casting.leave(session, figure.name)
                continue
            session.change(figure.name, initiative=())
            session.heal(figure.name, 0 if figure.hp else 1)
        session.end_everyones(lambda condition: condition.status.until not in ("day", "ended"))


class PassTurn(Command, frozen=True, kw_only=True):
    """Skips the turn in progress or, given `to`, starts that figure's turn afresh."""

    do = "pass-turn"
    to: Who | None = None

    def carry_out(self, session: Session) -> None:
        if not session.battle.turn or turns.to_roll(session.stage):
            raise IllegalAnswerError("Initiative has to be rolled first.")
        if self.to:
            name = session.find(self.to).name
            session.say(f"The GM gives the turn to {name}.")
            turns.give_turn(session, name)
        else:
            session.say(f"The GM ends {session.battle.turn}'s turn.")
            turns.pass_turn(session)


class SetMap(Command, frozen=True, kw_only=True):
    """With no size, there is no map."""

    do = "map"
    width: Size | None = None
    height: Size | None = None

    def carry_out(self, session: Session) -> None:
        grid, old = None, session.stage.grid
        if self.width and self.height:
            grid = Grid(width=self.width, height=self.height)
        if grid and old:
            walls, pits = (tuple(s for s in each if s in grid) for each in (old.walls, old.pits))
            grid = replace(grid, walls=walls, pits=pits)
        lay_map(session, grid)
        session.say(
            f"The map is {grid.width} squares by {grid.height}." if grid else "The map is put away."
        )


class Place(Command, frozen=True, kw_only=True):
    """Puts a figure on a square, or else an obstacle. The same obstacle again clears it."""

    do = "place"
    x: Coordinate
    y: Coordinate
    who: Who | None = None
    obstacle: Literal["wall", "pit"] = "wall"

    def carry_out(self, session: Session) -> None:
        grid, square = session.stage.grid, (self.x, self.y)
        if not grid or square not in grid:
            raise IllegalAnswerError("That square is not on the map.")
        if any(each.at == square for each in session.stage.present) or (
            self.who and square in grid.walls
        ):
            raise IllegalAnswerError("That square is taken.")
        if self.who:
            figure = session.own(self.who)
            session.events += [] if figure.is_hidden else [Moved(Seen.of(figure), square)]
            return session.change(figure.name, at=square)
        walls = {*grid.walls} ^ {square} if self.obstacle == "wall" else {*grid.walls} - {square}
        pits = {*grid.pits} ^ {square} if self.obstacle == "pit" else {*grid.pits} - {square}
        session.stage = replace(
            session.stage, grid=replace(grid, walls=tuple(sorted(walls)), pits=tuple(sorted(pits)))
        )
        return None


class GoBackstage(Command, frozen=True, kw_only=True):
    """While it is `open`, the GM's commands build a draft that nobody else sees."""

    do = "backstage"
    open: bool = True

    def carry_out(self, session: Session) -> None:
        if session.stage.battle or session.campaign.check:
            raise IllegalAnswerError("Finish the fight and any checks first.")
        session.update(draft=(session.campaign.draft or Draft()) if self.open else None)


class SaveEncounter(Command, frozen=True, kw_only=True):
    """The scene, the map and the GM's figures, as they stand."""

    do = "save-encounter"
    name: Name
    advice: Text = ""

    def carry_out(self, session: Session) -> None:
        stage, campaign = session.stage, session.campaign
        cast = tuple(
            Extra(
                character=f.character,
                side=f.side,
                at=f.at,
                is_hidden=f.is_hidden,
                is_boss=f.is_boss,
            )
            for f in filter(is_an_extra, stage.figures)
        )
        saved = Encounter(
            name=self.name,
            scene=campaign.scene,
            climate=stage.climate,
            grid=stage.grid,
            cast=cast,
            advice=self.advice,
        )
        encounters = {each.name: each for each in campaign.encounters} | {self.name: saved}
        if len(encounters) > MOST_ENCOUNTERS:
            raise IllegalAnswerError(f"There are {MOST_ENCOUNTERS} encounters already. Delete one.")
        session.update(encounters=tuple(encounters.values()))
        session.say(f"The GM saves the encounter {self.name}.", is_secret=True)


class StageEncounter(Command, frozen=True, kw_only=True):
    """It takes the place of the scene, the map and the GM's figures."""

    do = "stage-encounter"
    name: Name

    def carry_out(self, session: Session) -> None:
        encounter = _encounter(session, self.name)
        if session.stage.battle:
            raise IllegalAnswerError("End the fight first.")
        for figure in filter(is_an_extra, session.stage.figures):
            casting.leave(session, figure.name)
        set_scene(session, encounter.scene, encounter.climate)
        lay_map(session, None)
        lay_map(session, encounter.grid)
        for extra in encounter.cast:
            more = {"at": extra.at, "is_hidden": extra.is_hidden, "is_boss": extra.is_boss}
            session.tell(
                casting.enter(session, extra.character, extra.side, is_veiled=True, **more).name,
                "appears",
            )


class DeleteEncounter(Command, frozen=True, kw_only=True):
    do = "delete-encounter"
    name: Name

    def carry_out(self, session: Session) -> None:
        gone = _encounter(session, self.name)
        session.update(encounters=tuple(e for e in session.campaign.encounters if e is not gone))


def _encounter(session: Session, name: str) -> Encounter:
    saved = {each.name: each for each in session.campaign.encounters}
    for found in matching(name, saved):
        return saved[found]
    raise IllegalAnswerError(f"There is no encounter called {quote(name)}.")
