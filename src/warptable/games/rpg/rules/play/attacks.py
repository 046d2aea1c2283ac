"""An attack's sums, and what comes of its roll: rules 14 and 15."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from warptable.engine.prompts import DIE
from warptable.games.rpg.rules.characters.sheet import Sheet, Working
from warptable.games.rpg.rules.characters.sums import Sum, just
from warptable.games.rpg.rules.content.effects import (
    FEET_A_SQUARE,
    FLYING,
    FROM_ABOVE,
    MELEE,
    RANGED,
    Number,
    label,
)
from warptable.games.rpg.rules.maps.squares import between
from warptable.games.rpg.rules.play import actions
from warptable.games.rpg.rules.play.actions import Action
from warptable.games.rpg.rules.play.boosts import boosted, reward
from warptable.games.rpg.rules.play.events.base import Who
from warptable.games.rpg.rules.play.events.fights import Attacked, Moved
from warptable.games.rpg.rules.play.referee import Referee
from warptable.games.rpg.rules.play.stage import NO_BOOST, Attack, Boost, Figure


class Forecast(NamedTuple):
    """All of an attack but the die. The roll, the preview and the bots all use this."""

    bonus: Sum
    dodge: int
    hitting_faces: tuple[int, ...]
    damage: Sum | None
    defense: int
    dealt: int

    @property
    def chance(self) -> float:
        return len(self.hitting_faces) / len(DIE)


def forecast(
    ref: Referee, user: Figure, action: Action, target: Figure, boost: Boost = NO_BOOST
) -> Forecast:
    return _forecast(ref.sheet(user), action, ref.sheet(target), boost, *ref.house_rules)


@lru_cache(maxsize=4096)
def _forecast(
    sheet: Sheet, action: Action, theirs: Sheet, boost: Boost, sure_six: bool, chip_damage: bool
) -> Forecast:
    entry, usage = action.entry, action.usage
    tags = [*entry.tags, *boost.tags, MELEE if usage.range <= FEET_A_SQUARE else RANGED]
    if FLYING in sheet.tags and FLYING not in theirs.tags:
        tags.append(FROM_ABOVE)
    sheet = sheet.with_tags(tags)
    theirs = theirs.with_tags(tag for tag in tags if tag not in boost.tags or tag == FROM_ABOVE)

    bonus = just(label(usage.hit_with), sheet[usage.hit_with]) + _number(sheet, action, "hit")
    bonus, dodge, defense = boosted(bonus, boost), theirs["dodge"], theirs["defense-rating"]
    sure = (DIE[-1],) if sure_six else ()
    faces = tuple(face for face in DIE if face + bonus.total >= dodge or face in sure)
    if usage.damage is None:
        return Forecast(bonus, dodge, faces, None, defense, 0)
    damage = just(label(usage.damage), sheet[usage.damage]) + _weapon(sheet, action)
    damage += _number(sheet, action, "weapon") + _number(sheet, action, "damage")
    dealt = max(damage.total - defense, 1 if chip_damage else 0)
    return Forecast(bonus, dodge, faces, damage, defense, dealt)


def every_attack(ref: Referee, one: Figure, other: Figure) -> Iterator[Forecast]:
    """Each that one could pay for, wherever the other stands."""
    for action in actions.actions_of(ref, one):
        if action.usage.is_attack and not actions.why_not_afford(one, action):
            yield forecast(ref, one, action, other)


def unpack(ref: Referee, attack: Attack) -> tuple[Figure, Action, list[Figure]]:
    """Its user, action and targets. It raises if the attack can no longer be made."""
    user = ref.find(attack.who)
    action = actions.find_action(ref, user, attack.kind, attack.action)
    return user, action, actions.aim(ref, user, action, attack.target, attack.amount)


def roll(ref: Referee, attack: Attack, die: int) -> None:
    """One die serves for every target."""
    user, action, targets = unpack(ref, attack)
    forecasts = [forecast(ref, user, action, target, attack.boost) for target in targets]
    ref.change_battle(attack=None)
    actions.pay_for(ref, user, action)
    ref.pay(user.name, attack.boost.fp)
    _slide_lender(ref, user, action, targets[0])
    for target, sums in zip(targets, forecasts, strict=True):
        is_hit = die in sums.hitting_faces
        ref.events.append(
            Attacked(
                who=Who.of(user),
                action=ref.library.title(action.entry),
                target=Who.of(target),
                roll=just("Die", die) + sums.bonus,
                dodge=sums.dodge,
                is_hit=is_hit,
                damage=sums.damage,
                defense=sums.defense,
                dealt=sums.dealt,
            )
        )
        if is_hit:
            ref.hurt(target.name, sums.dealt)
            actions.afflict(ref, user, action.usage.status, target.name, attack.amount)
    has_hit = any(die in sums.hitting_faces for sums in forecasts)
    if has_hit:
        reward(ref, user.name, attack.boost.timed)
        actions.cure(ref, action, user.name)
    if has_hit and not ref.revision.gives_status_first:
        actions.mend(ref, user, action, user.name, attack.amount)
    ref.end_conditions(user.name, lambda condition: "attack" in condition.status.ends_on)
    actions.afflict(ref, user, action.usage.own_status, user.name, attack.amount)
    if has_hit and ref.revision.gives_status_first:
        actions.mend(ref, user, action, user.name, attack.amount)
    actions.recoil(ref, user, action)


def _number(sheet: Sheet, action: Action, number: Number) -> Sum:
    own = [Working(action.entry, e) for e in action.usage.bonuses if sheet.tags.issuperset(e.when)]
    return sheet.apply(sheet.number(number), number, own)


def _weapon(sheet: Sheet, action: Action) -> Sum:
    usage, items = action.usage, sheet.library.items
    stacks = [stack for stack in sheet.character.items if stack.id in items]
    to_hand = [
        items[stack.id]
        for stack in stacks
        if (usage.armed and stack.equipped) or usage.wields in items[stack.id].tags
    ]
    best = max(to_hand, key=lambda item: item.weapon, default=None)
    wielded = Sum().plus(best.name, best.weapon) if best else Sum()
    return wielded.plus(action.entry.name, usage.weapon)


def _slide_lender(ref: Referee, user: Figure, action: Action, target: Figure) -> None:
    """An ally who is kicked stops just short of the target."""
    lender = actions.lender_in_line(user, action, target) if action.usage.slides else None
    if lender and user.at and target.at:
        taken = {each.at for each in ref.stage.present if each != lender}
        stop = [square for square in between(user.at, target.at) if square not in taken][-1]
        ref.events.append(Moved(Who.of(lender), stop))
        ref.change(lender.name, at=stop)
