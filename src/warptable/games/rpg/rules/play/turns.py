"""Initiative, and whose turn it is: rules 12, 13 and 17."""

from itertools import pairwise

from msgspec.structs import replace

from warptable.games.rpg.rules.characters.sums import just
from warptable.games.rpg.rules.play.events.base import Who
from warptable.games.rpg.rules.play.events.fights import (
    InitiativeRolled,
    RoundStarted,
    TieRolled,
)
from warptable.games.rpg.rules.play.events.health import Suffered
from warptable.games.rpg.rules.play.referee import Referee
from warptable.games.rpg.rules.play.stage import Figure, Stage


def is_decided(stage: Stage) -> bool:
    return len(stage.sides_standing) < 2


def to_roll(stage: Stage) -> Figure | None:
    """Whoever has no initiative yet, or else cannot yet be told apart from another."""
    for figure in stage.present:
        if not figure.initiative:
            return figure
    for higher, lower in pairwise(stage.order):
        if higher.initiative[: len(lower.initiative)] == lower.initiative:
            return higher if higher.initiative == lower.initiative else lower
    return None


def roll_initiative(ref: Referee, figure: Figure, die: int) -> None:
    if figure.initiative:
        ref.change(figure.name, initiative=(*figure.initiative, die))
        ref.events.append(TieRolled(Who.of(figure), die))
        return
    sheet = ref.sheet(figure)
    total = just("Die", die) + sheet.number("initiative")
    ref.change(figure.name, initiative=(total.total, sheet["speed"]))
    ref.events.append(InitiativeRolled(Who.of(figure), total))


def carry_on(ref: Referee) -> None:
    """Rule 17: the knocked-out lose their turns."""
    while ref.stage.battle and not is_decided(ref.stage):
        turn = ref.battle.turn
        if (turn and ref[turn].hp) or to_roll(ref.stage):
            return
        pass_turn(ref)


def pass_turn(ref: Referee) -> None:
    names = [figure.name for figure in ref.stage.order if figure.initiative]
    turn = ref.battle.turn
    later = names[names.index(turn) + 1 :] if turn in names else []
    if not later:
        ref.change_battle(round=ref.battle.round + 1)
        ref.events.append(RoundStarted(ref.battle.round))
    give_turn(ref, (later or names)[0])


def give_turn(ref: Referee, name: str) -> None:
    if ending := ref.battle.turn:
        ref.end_everyones(
            lambda c: c.anchor == ending and c.status.until == "turn-end" and not c.is_fresh
        )
        for figure in ref.stage.figures:
            if any(condition.is_fresh for condition in figure.conditions):
                settled = tuple(replace(each, is_fresh=False) for each in figure.conditions)
                ref.change(figure.name, conditions=settled)
    ref.change_battle(turn=name, has_acted=False, has_moved=False, attack=None)
    for condition in ref[name].conditions:
        if (hp := condition.status.hp_each_turn) > 0 and ref[name].hp:
            ref.heal(name, hp)
        elif hp < 0 and ref[name].hp:
            ref.events.append(Suffered(ref.who(name), condition.status.name, -hp))
            ref.hurt(name, -hp)
    ref.end_everyones(lambda c: c.anchor == name and c.status.until == "turn-start")
