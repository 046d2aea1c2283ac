"""What someone can do next, with what would come of it. It asks the rules, and decides nothing."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from warptable.engine.prompts import Answer
from warptable.games.rpg.rules.characters.sums import Sum
from warptable.games.rpg.rules.commands.base import Session
from warptable.games.rpg.rules.commands.rolls import spare_fp
from warptable.games.rpg.rules.content.packs import Tag
from warptable.games.rpg.rules.play import actions, attacks, checks
from warptable.games.rpg.rules.play.actions import Action
from warptable.games.rpg.rules.play.checks import Check
from warptable.games.rpg.rules.play.stage import NO_BOOST, Attack, Boost, Figure

MOST_PREVIEWS = 12


class Aim(NamedTuple):
    answer: Answer
    label: str
    preview: str


class Choice(NamedTuple):
    action: Action
    aims: list[Aim]
    why_not: str


class Toggle(NamedTuple):
    tag: Tag
    is_on: bool
    gain: int


class RollView(NamedTuple):
    roll: Check | Attack
    title: str
    bonus: Sum
    preview: str
    toggles: list[Toggle]
    spare_fp: int


def choices(session: Session, user: Figure, *, is_gm: bool) -> Iterator[Choice]:
    for action in actions.actions_of(session, user):
        why = actions.why_not_use(session, user, action)
        reached = [] if why else actions.targets(session, user, action)
        if not why and not reached:
            why = _why_nobody(session, user, action)
        groups = [[each] for each in reached] if action.is_aimed else [reached] * bool(reached)
        aims = []
        for number, group in enumerate(groups):
            named = group[0].name if action.is_aimed else ""
            is_shown = action.usage.is_attack and number < MOST_PREVIEWS
            words = _preview(session, user, action, group, NO_BOOST, is_gm) if is_shown else ""
            for amount in actions.amounts(session, user, action):
                answer = (action.kind, action.entry.id, named, *([amount] if amount else []))
                label = " ".join(filter(None, [named, str(amount or "")])) or "Use"
                aims.append(Aim(answer, label, words))
        yield Choice(action, aims, why)


def roll_view(session: Session, roll: Check | Attack, *, is_gm: bool) -> RollView:
    if isinstance(roll, Check):
        title = f"{roll.stat.capitalize()} {'contest' if roll.rival else 'check'}"
        bonus, preview = checks.bonus(session, roll), _check_preview(session, roll)
    else:
        user, action, targets = attacks.unpack(session, roll)
        title = f"{action.entry.name}{f' on {roll.target}' if roll.target else ''}"
        bonus = attacks.forecast(session, user, action, targets[0], roll.boost).bonus
        preview = _preview(session, user, action, targets, roll.boost, is_gm)
    return RollView(
        roll, title, bonus, preview, list(_toggles(session, roll)), spare_fp(session, roll)
    )


def _check_preview(session: Session, check: Check) -> str:
    if check.rival:
        total = "" if check.rival.total is None else f", who rolled {check.rival.total}"
        return f"Against {check.rival.name}{total}"
    if (chance := checks.chance(session, check)) is None:
        return "Waiting for the GM" if check.is_offered else "The difficulty is secret"
    return f"{chance:.0%} to reach {check.difficulty}"


def _preview(
    session: Session, user: Figure, action: Action, targets: list[Figure], boost: Boost, is_gm: bool
) -> str:
    previews = []
    for target in targets[:MOST_PREVIEWS]:
        sums = attacks.forecast(session, user, action, target, boost)
        if target.is_veiled and not is_gm:
            words = f"Damage Rating {sums.damage.total}" if sums.damage else "odds unknown"
        else:
            words = f"{sums.chance:.0%} to hit{f', {sums.dealt} damage' if sums.damage else ''}"
        previews.append(words if action.is_aimed else f"{target.name}: {words}")
    return "; ".join(previews)


def _toggles(session: Session, roll: Check | Attack) -> Iterator[Toggle]:
    """The situations that would change this roll."""
    for tag in session.library.tags.values():
        if tag.kind == "situation":
            others = tuple(each for each in roll.boost.tags if each != tag.id)
            gain = _worth(session, roll, (*others, tag.id)) - _worth(session, roll, others)
            if gain or tag.id in roll.boost.tags:
                yield Toggle(tag, tag.id in roll.boost.tags, gain)


def _worth(session: Session, roll: Check | Attack, tags: tuple[str, ...]) -> int:
    boost = replace(roll.boost, tags=tags)
    if isinstance(roll, Check):
        return checks.bonus(session, replace(roll, boost=boost)).total
    user, action, targets = attacks.unpack(session, roll)
    sums = attacks.forecast(session, user, action, targets[0], boost)
    return sums.bonus.total + (sums.damage.total if sums.damage else 0)


def _why_nobody(session: Session, user: Figure, action: Action) -> str:
    if not action.usage.is_attack:
        return actions.why_not_target(session, user, action, user)
    line = " in a straight line" if action.usage.slides else ""
    return f"Nobody can be reached{line} within {action.usage.range} feet."
