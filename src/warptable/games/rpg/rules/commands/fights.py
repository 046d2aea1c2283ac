"""Starting and ending a fight, and the GM's say over turns."""

from msgspec import to_builtins
from msgspec.structs import replace

from warptable.engine.errors import IllegalAnswerError
from warptable.games.rpg.rules.commands.base import Command, Session, Who
from warptable.games.rpg.rules.commands.talk import put_handout_away
from warptable.games.rpg.rules.play import spawning, turns
from warptable.games.rpg.rules.play.events.fights import (
    FightEnded,
    FightStarted,
    TurnCutShort,
    TurnGiven,
)
from warptable.games.rpg.rules.play.events.story import HouseRuleSet
from warptable.games.rpg.rules.play.stage import Battle


class StartFight(Command, frozen=True, kw_only=True):
    """Starts a fight among those who are in view."""

    do = "fight"

    def carry_out(self, session: Session) -> None:
        if session.stage.battle:
            raise IllegalAnswerError("The fight has started already.")
        if turns.is_decided(session.stage):
            raise IllegalAnswerError("A fight needs someone standing, and in view, on each side.")
        if session.stage.fog and session.stage.fog.is_waiting:
            raise IllegalAnswerError("Place the party on the map first.")
        session.stage = replace(session.stage, battle=Battle(), is_map_aside=False)
        put_handout_away(session)
        session.events.append(FightStarted())


class EndFight(Command, frozen=True, kw_only=True):
    """Ends the fight. Beaten enemies leave, and the rest of the knocked-out get up (rule 17)."""

    do = "end-fight"

    def carry_out(self, session: Session) -> None:
        session.events.append(FightEnded(max(session.battle.round, 1)))
        session.stage = replace(session.stage, battle=None)
        for figure in session.stage.figures:
            if not figure.hp and figure.side == "enemy" and spawning.is_an_extra(figure):
                spawning.leave(session, figure.name)
                continue
            session.change(figure.name, initiative=())
            session.heal(figure.name, 0 if figure.hp else 1)
        session.end_everyones(lambda condition: condition.status.until not in ("day", "ended"))
        stage = session.stage
        if stage.grid and not (stage.fog or stage.grid.picture or stage.grid.doors):
            is_over = all(each.is_the_players for each in stage.present)
            session.stage = replace(stage, is_map_aside=is_over)


class PassTurn(Command, frozen=True, kw_only=True):
    """Skips the turn in progress."""

    do = "pass-turn"
    to: Who | None = None
    """The figure who gets a fresh turn, in place of whoever is next."""

    def carry_out(self, session: Session) -> None:
        if not session.battle.turn or turns.to_roll(session.stage):
            raise IllegalAnswerError("Initiative has to be rolled first.")
        if self.to:
            name = session.find(self.to).name
            session.events.append(TurnGiven(session.who(name)))
            turns.give_turn(session, name)
        else:
            session.events.append(TurnCutShort(session.who(session.battle.turn)))
            turns.pass_turn(session)


class SetHouseRules(Command, frozen=True, kw_only=True):
    """Switches the two options that soften a stalemate. One that is not given stays as it is."""

    do = "house-rules"
    reaches_the_table = True
    sure_six: bool | None = None
    """A natural 6 always hits."""
    chip_damage: bool | None = None
    """A hit always deals at least 1."""

    def carry_out(self, session: Session) -> None:
        for option, is_on in to_builtins(self).items():
            session.update(house_rules=replace(session.campaign.house_rules, **{option: is_on}))
            session.events.append(HouseRuleSet(option, is_on))
