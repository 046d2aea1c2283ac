"""A bot that runs anyone in a fight. It weighs what the rules offer by their own forecasts."""

from random import Random

from warptable.engine.prompts import Answer, Prompt
from warptable.games.rpg.play import deeds, turns
from warptable.games.rpg.play.attacks import forecast
from warptable.games.rpg.play.deeds import Deed
from warptable.games.rpg.play.fight import END, Fight
from warptable.games.rpg.play.referee import Referee
from warptable.games.rpg.play.stage import Figure, Stage

# What things are worth, in HP of damage.
A_KNOCK_OUT, A_REVIVAL, A_STATUS, AN_FP, AN_ITEM = 1.5, 3.0, 0.5, 0.1, 0.3


def tactician(fight: Fight, stage: Stage, prompt: Prompt, random: Random) -> Answer:
    ref = fight.referee(stage)
    assert ref.battle.turn
    me, options = ref[ref.battle.turn], prompt.options
    known = {(deed.kind, deed.entry.id): deed for deed in deeds.deeds(ref, me)}
    worths = {
        option: _worth(ref, me, known[option[:2]], option[2]) + random.random() / 100
        for option in options
        if option[:2] in known
    }
    if drop := next((option for option in options if option[0] == "drop"), None):
        return drop
    best = max(worths, key=worths.__getitem__, default=None)
    can_strike = any(
        worth > 0.02 and known[each[:2]].action.is_attack for each, worth in worths.items()
    )
    moves = [option for option in options if option[0] == "move"]
    if not can_strike and not ref.battle.has_acted and (closer := _closer(ref, me, moves)):
        return closer
    return best if best and worths[best] > 0.02 else END


def _worth(ref: Referee, me: Figure, deed: Deed, named: str) -> float:
    action = deed.action
    reached = [ref[named]] if named else deeds.targets(ref, me, deed)
    gain = sum((_harm if action.is_attack else _help)(ref, me, deed, each) for each in reached)
    price = AN_FP * deed.fp + AN_ITEM * (deed.kind == "item") + min(action.recoil, me.hp) / 2
    return max(gain - price, gain / 5)


def _harm(ref: Referee, me: Figure, deed: Deed, target: Figure) -> float:
    sums = forecast(ref, me, deed, target)
    worth = min(sums.dealt, target.hp) + A_KNOCK_OUT * (sums.dealt >= target.hp)
    return sums.chance * (worth + A_STATUS * _is_new(deed.action.status, target))


def _help(ref: Referee, me: Figure, deed: Deed, target: Figure) -> float:
    action, most = deed.action, ref.sheet(target)["hp"]
    healed = most if action.heal == "full" else ref.sheet(me).value(action.heal or 0)
    worth = min(healed, most - target.hp) * (2 * target.hp <= most) + A_REVIVAL * (not target.hp)
    if action.cure and any(condition.status.harmful for condition in target.conditions):
        worth += A_STATUS
    if action.restore and not target.fp:
        worth += A_STATUS
    status = ref.library.statuses.get(action.status or "")
    return worth + A_STATUS * bool(status and not status.optional and _is_new(status.id, target))


def _is_new(status: str | None, target: Figure) -> bool:
    return bool(status) and all(each.status.id != status for each in target.conditions)


def _closer(ref: Referee, me: Figure, moves: list[Answer]) -> Answer:
    """The move that ends fewest steps from an enemy that it can hurt, if that gains any."""
    if not moves or not ref.stage.grid or not me.at:
        return None
    enemies = [each for each in ref.stage.present if each.side != me.side and each.hp]
    attacks = [
        d for d in deeds.deeds(ref, me) if d.action.is_attack and not deeds.why_not_use(ref, me, d)
    ]
    prey = [each for each in enemies if any(_harm(ref, me, deed, each) for deed in attacks)]
    steps = ref.stage.grid.steps_from(
        (e.at for e in prey or enemies if e.at), turns.barred_to(ref, me)
    )
    best = min(moves, key=lambda move: steps.get(move[1:], 999))
    return best if steps.get(best[1:], 999) < steps.get(me.at, 999) else None
