"""Choosing what to do on a turn. It weighs what the rules offer by their own forecasts."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from warptable.engine.prompts import Answer, Prompt
from warptable.games.rpg.rules.content.effects import ACTING, BEING_TARGETED, FEET_A_SQUARE
from warptable.games.rpg.rules.maps.squares import Square, feet
from warptable.games.rpg.rules.play import actions, moving
from warptable.games.rpg.rules.play.actions import Action
from warptable.games.rpg.rules.play.attacks import Forecast, every_attack, forecast
from warptable.games.rpg.rules.play.fight import END, Fight
from warptable.games.rpg.rules.play.referee import Referee
from warptable.games.rpg.rules.play.stage import Condition, Figure, Stage

# What things are worth, in HP of damage.
A_KNOCK_OUT, A_REVIVAL, A_FAVOUR, AN_FP, AN_ITEM = 1.5, 3.0, 0.5, 0.1, 0.3
TURNS_TO_COME = 2.5


def tactician(fight: Fight, stage: Stage, prompt: Prompt, random: Random | None) -> Answer:
    """With no `random`, the first of equals is chosen."""
    ref = fight.referee(stage)
    assert ref.battle.turn
    me, options = ref[ref.battle.turn], prompt.options
    if me.side == "neutral":
        return END
    known = {(action.kind, action.entry.id): action for action in actions.actions_of(ref, me)}
    worths = {
        option: _worth(ref, me, known[option[:2]], option[2])
        + (random.random() / 100 if random else 0)
        for option in options
        if option[:2] in known and not (option[2] and ref[option[2]].side == "neutral")
    }
    if drop := next((option for option in options if option[0] == "drop"), None):
        return drop
    best = max(worths, key=worths.__getitem__, default=None)
    can_strike = any(
        worth > 0.02 and known[each[:2]].usage.is_attack for each, worth in worths.items()
    )
    moves = [option for option in options if option[0] == "move"]
    if moves and not ref.battle.has_acted and (move := _best_move(ref, me, moves, can_strike)):
        return move
    return best if best and worths[best] > 0.02 else END


def _worth(ref: Referee, me: Figure, action: Action, named: str) -> float:
    usage = action.usage
    reached = [ref[named]] if named else actions.targets(ref, me, action)
    gain = sum((_harm if usage.is_attack else _help)(ref, me, action, each) for each in reached)
    gain += _gain_from(ref, usage.own_status, me)
    price = AN_FP * action.fp + AN_ITEM * (action.kind == "item") + min(usage.recoil, me.hp) / 2
    return max(gain - price, gain / 5)


def _harm(ref: Referee, me: Figure, action: Action, target: Figure) -> float:
    sums = forecast(ref, me, action, target)
    lingering = 0 if sums.dealt >= target.hp else -_gain_from(ref, action.usage.status, target)
    return _blow(sums, target) + sums.chance * lingering


def _blow(sums: Forecast, target: Figure) -> float:
    return sums.chance * (min(sums.dealt, target.hp) + A_KNOCK_OUT * (sums.dealt >= target.hp))


def _help(ref: Referee, me: Figure, action: Action, target: Figure) -> float:
    usage, most = action.usage, ref.sheet(target)["hp"]
    healed = most if usage.heal == "full" else ref.sheet(me).value(usage.heal or 0)
    worth = min(healed, most - target.hp) * (2 * target.hp <= most) + A_REVIVAL * (not target.hp)
    is_cured = usage.cure and any(condition.status.harmful for condition in target.conditions)
    worth += A_FAVOUR * bool(is_cured or (usage.restore and not target.fp))
    return worth + _gain_from(ref, usage.status, target)


def _gain_from(ref: Referee, status_id: str | None, holder: Figure) -> float:
    """What a status would be worth to its holder, found by trying it on."""
    status = ref.library.statuses.get(status_id or "")
    if (
        not status
        or status.optional
        or any(each.status.id == status.id for each in holder.conditions)
    ):
        return 0
    changed = replace(holder, conditions=(*holder.conditions, Condition(status=status, amount=1)))
    a_turn = _edge(ref, changed) - _edge(ref, holder) + status.hp_each_turn
    is_brief = status.until in ("turn-start", "turn-end") or status.ends_on
    return a_turn * (1 if is_brief else TURNS_TO_COME)


def _edge(ref: Referee, figure: Figure) -> float:
    """The harm that it would do to its healthiest enemy in a turn, less what it would take."""
    enemies = (each for each in ref.stage.present if each.is_against(figure))
    rival, sheet = max(enemies, key=lambda each: each.hp), ref.sheet(figure)
    is_safe = sheet.forbidder((BEING_TARGETED,))
    shield = 1 / TURNS_TO_COME if any(each.effect.absorb for each in sheet.working) else 0
    return _threat(ref, figure, rival) - (
        0 if is_safe else _threat(ref, rival, figure) * (1 - shield)
    )


def _threat(ref: Referee, one: Figure, other: Figure) -> float:
    if ref.sheet(one).forbidder((ACTING,)):
        return 0
    return max((_blow(sums, other) for sums in every_attack(ref, one, other)), default=0)


def approach(ref: Referee, me: Figure, options: Sequence[Answer]) -> Answer:
    """The move that it would make if it had nobody to strike, if any."""
    moves = [option for option in options if option[0] == "move"]
    return _best_move(ref, me, moves, can_strike=False) if moves else None


def _best_move(ref: Referee, me: Figure, moves: list[Answer], can_strike: bool) -> Answer:
    """It closes in until it can strike, and with a longer reach it keeps out of arm's length."""
    assert me.at
    enemies = [each for each in ref.stage.known_to(me) if each.is_against(me) and each.hp]
    places = [each.at for each in enemies if each.at]
    if not places or (can_strike and _feet_from(me.at, places) > FEET_A_SQUARE):
        return None
    attacks = [
        each
        for each in actions.actions_of(ref, me)
        if each.usage.is_attack and not actions.why_not_use(ref, me, each)
    ]
    reaches = [
        (enemy.at, action.usage.range)
        for enemy in enemies
        for action in attacks
        if enemy.at and not action.usage.slides and _harm(ref, me, action, enemy) > 0
    ]
    in_range = [move for move in moves if _can_reach(ref, move[1:], reaches)]
    farthest = max(in_range, key=lambda move: _feet_from(move[1:], places), default=None)
    if can_strike:
        return farthest if farthest and _feet_from(farthest[1:], places) > FEET_A_SQUARE else None
    return farthest or _closer(ref, me, moves, [place for place, _ in reaches] or places)


def _feet_from(square: Square, places: list[Square]) -> int:
    return min(feet(square, place) for place in places)


def _can_reach(ref: Referee, square: Square, reaches: list[tuple[Square, int]]) -> bool:
    grid = ref.stage.grid
    assert grid
    return any(feet(square, at) <= most and grid.sight.is_clear(square, at) for at, most in reaches)


def _closer(ref: Referee, me: Figure, moves: list[Answer], prey: list[Square]) -> Answer:
    """The move that ends fewest steps from any of these, round the walls, if that gains any."""
    steps = moving.ground_for(ref, me).steps_from(prey)
    best = min(moves, key=lambda move: steps.get(move[1:], 999))
    return best if me.at and steps.get(best[1:], 999) < steps.get(me.at, 999) else None
