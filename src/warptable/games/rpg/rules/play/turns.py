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
    total = just("Die", die) + ref.number(figure, "initiative")
    ref.change(figure.name, initiative=(total.total, ref.sheet(figure)["speed"]))
    if ref.battle.turn and ref.revision.counts_turns:
        ref.change_battle(newcomers=(*ref.battle.newcomers, figure.name))
    ref.events.append(InitiativeRolled(Who.of(figure), total))


def carry_on(ref: Referee) -> None:
    """Rule 17: the knocked-out lose their turns."""
    while ref.stage.battle and not is_decided(ref.stage):
        turn = ref.battle.turn
        if (turn and ref[turn].hp) or to_roll(ref.stage):
            return
        pass_turn(ref)


def pass_turn(ref: Referee) -> None:
    """Rule 13: each figure has one turn a round."""
    battle, names = ref.battle, _in_order(ref.stage)
    gone_by = places_gone_by(ref.stage)
    if ref.revision.counts_turns:
        gone_by = (*battle.done, *(name for name in gone_by if name in battle.newcomers))
        ref.change_battle(done=gone_by, newcomers=())
    waiting = [name for name in names if name not in gone_by] if battle.turn in names else []
    if not waiting:
        ref.change_battle(round=battle.round + 1, done=())
        ref.events.append(RoundStarted(ref.battle.round))
    give_turn(ref, (waiting or names)[0])


def places_gone_by(stage: Stage) -> tuple[str, ...]:
    """Whoever has the turn, and all who are above them in the order."""
    names, turn = _in_order(stage), stage.battle and stage.battle.turn
    return tuple(names[: names.index(turn) + 1]) if turn in names else ()


def _in_order(stage: Stage) -> list[str]:
    return [figure.name for figure in stage.order if figure.initiative]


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
    if ref.revision.counts_turns and name not in ref.battle.done:
        ref.change_battle(done=(*ref.battle.done, name))
    for condition in ref[name].conditions:
        if (hp := condition.status.hp_each_turn) > 0 and ref[name].hp:
            ref.heal(name, hp)
        elif hp < 0 and ref[name].hp:
            ref.events.append(Suffered(ref.who(name), condition.status.name, -hp))
            ref.hurt(name, -hp)
    ref.end_everyones(lambda c: c.anchor == name and c.status.until == "turn-start")
