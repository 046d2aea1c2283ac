"""The abilities and items that someone can use, and on whom: rules 13, 16 and 21."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal

from warptable.engine.errors import IllegalAnswerError
from warptable.engine.wording import count, listing, quote, suggestion
from warptable.games.rpg.rules.characters.inventory import with_items
from warptable.games.rpg.rules.characters.sheet import Sheet
from warptable.games.rpg.rules.content.effects import ACTING, BEING_TARGETED, FEET_A_SQUARE, Usage
from warptable.games.rpg.rules.content.packs import Ability, Item, Tag
from warptable.games.rpg.rules.maps.squares import between, feet, is_straight
from warptable.games.rpg.rules.play.events.base import Who
from warptable.games.rpg.rules.play.events.fights import Used
from warptable.games.rpg.rules.play.events.health import Recoiled
from warptable.games.rpg.rules.play.referee import Referee
from warptable.games.rpg.rules.play.stage import Figure


class Action:
    """An ability or an item, as someone could use it."""

    def __init__(
        self, entry: Ability | Item, usage: Usage, lenders: tuple[Figure, ...] = ()
    ) -> None:
        self.entry, self.usage = entry, usage
        self.lenders = lenders
        """The allies that it is borrowed from."""
        self.kind: Literal["ability", "item"] = "item" if isinstance(entry, Item) else "ability"
        usual_fp = 1 if self.kind == "ability" and not usage.free else 0  # Rule 16.
        self.fp = usual_fp if usage.fp is None else usage.fp
        self.is_aimed = usage.target in ("enemy", "ally")


def actions_of(ref: Referee, user: Figure) -> Sequence[Action]:
    own = _own_actions(ref.sheet(user))
    lent: dict[str, list[Figure]] = {}
    for ally in ref.stage.known_to(user):
        if ally.side == user.side and ally.hp and ally.name != user.name:
            for ability in ref.sheet(ally).lent:
                if _is_next_to(ref, user, ally):
                    lent.setdefault(ability, []).append(ally)
    if not lent:
        return own
    had = [action.entry for action in own]
    borrowed = ((ref.library.abilities[each], tuple(allies)) for each, allies in lent.items())
    return [*own, *(Action(e, e.use, allies) for e, allies in borrowed if e.use and e not in had)]


@lru_cache(maxsize=1024)
def _own_actions(sheet: Sheet) -> tuple[Action, ...]:
    items = (sheet.library.items.get(stack.id) for stack in sheet.character.items)
    own: list[Ability | Item] = [*sheet.abilities, *filter(None, items)]
    return tuple(Action(entry, entry.use) for entry in own if entry.use)


def find_action(ref: Referee, user: Figure, kind: str, wanted: str) -> Action:
    known = {action.entry.id: action for action in actions_of(ref, user) if action.kind == kind}
    found = ref.library.resolve(("items" if kind == "item" else "abilities",), wanted)
    if found not in known:
        hint = f" {suggestion(wanted, known)}" if known else ""
        raise IllegalAnswerError(f"{user.name} has no {kind} {quote(wanted)} to use.{hint}")
    return known[found]


def why_not_use(ref: Referee, user: Figure, action: Action) -> str:
    entry, usage, battle = action.entry, action.usage, ref.stage.battle
    if not user.hp:
        return f"{user.name} is knocked out."
    if forbidder := ref.sheet(user).forbidder((ACTING, *entry.tags)):
        return f"{forbidder.name} stops {user.name} using {entry.name}."
    if battle and battle.has_acted and not usage.free:
        return f"{user.name} has had this turn's action."
    if usage.is_attack and not battle:
        return f"{entry.name} is for a fight."
    return why_not_afford(user, action)


def why_not_afford(user: Figure, action: Action) -> str:
    entry, usage = action.entry, action.usage
    if user.fp < action.fp:
        return f"{entry.name} costs {action.fp} FP, and {user.name} has {user.fp}."
    if usage.per_day and user.used_today.count(f"{action.kind} {entry.id}") >= usage.per_day:
        return f"{entry.name} can be used {count(usage.per_day, 'time')} a day."
    return ""


def why_not_target(ref: Referee, user: Figure, action: Action, target: Figure) -> str:
    usage = action.usage
    if not _is_for(user, action, target):
        return f"{action.entry.name} is for {'an enemy' if usage.is_attack else 'an ally'}."
    if not target.hp and (usage.is_attack or not usage.heal):
        return f"{target.name} is knocked out."
    if why := _why_out_of_reach(ref, user, action, target):
        return why
    if not usage.is_attack:
        return _why_not_help(ref, action, target)
    if ref.sheet(target).forbidder((BEING_TARGETED,)):
        return f"{target.name} cannot be targeted."
    if usage.slides and not _has_a_clear_line(ref, user, action, target):
        return f"It slides straight away from {user.name}, and {target.name} is not first in line."
    return ""


def targets(ref: Referee, user: Figure, action: Action) -> list[Figure]:
    candidates = [user] if action.usage.target == "self" else ref.stage.present
    return [each for each in candidates if not why_not_target(ref, user, action, each)]


def aim(ref: Referee, user: Figure, action: Action, named: str, amount: int) -> list[Figure]:
    """Everyone that it would reach, or else why it cannot be done."""
    why = why_not_use(ref, user, action)
    if not why and amount not in amounts(ref, user, action):
        why = f"{action.entry.name} cannot be used with an amount of {amount}."
    if why:
        raise IllegalAnswerError(why)
    if action.usage.target in ("enemies", "allies"):
        reached, why = targets(ref, user, action), f"Nobody is in reach of {action.entry.name}."
    else:
        target = ref.find(named) if action.is_aimed else user
        why = why_not_target(ref, user, action, target)
        reached = [] if why else [target]
    if not reached:
        raise IllegalAnswerError(why)
    return reached


def amounts(ref: Referee, user: Figure, action: Action) -> range:
    stat = action.usage.amount
    return range(1, ref.sheet(user)[stat] + 1) if stat else range(1)


def pay_for(ref: Referee, user: Figure, action: Action) -> None:
    """Rule 16: hit or miss."""
    ref.pay(user.name, action.fp)
    if action.usage.per_day:
        ref.change(user.name, used_today=(*user.used_today, f"{action.kind} {action.entry.id}"))
    if isinstance(action.entry, Item) and not action.entry.lasts:
        ref.change(user.name, character=with_items(user.character, action.entry, -1))
    if ref.stage.battle and not action.usage.free:
        ref.change_battle(has_acted=True)


def help_with(
    ref: Referee, user: Figure, action: Action, helped: list[Figure], amount: int
) -> None:
    """Use something that needs no roll: it never misses an ally."""
    is_for_another = action.is_aimed and helped[0].name != user.name
    on = Who.of(helped[0]) if is_for_another else None
    ref.events.append(Used(Who.of(user), ref.library.title(action.entry), on))
    pay_for(ref, user, action)
    for target in helped:
        limited = (f"tag {tag.id}" for tag in _limited_tags(ref, action))
        ref.change(target.name, used_today=(*ref[target.name].used_today, *limited))
    (_statuses_first if ref.revision.gives_status_first else _healing_first)(
        ref, user, action, [each.name for each in helped], amount
    )
    recoil(ref, user, action)


def _statuses_first(
    ref: Referee, user: Figure, action: Action, helped: list[str], amount: int
) -> None:
    """Rule 16: a status may raise the maximum that the healing goes up to."""
    for name in helped:
        cure(ref, action, name)
        if action.usage.status:  # Even to the knocked-out, whom the healing is about to revive.
            _give(ref, user, action.usage.status, name, amount)
    afflict(ref, user, action.usage.own_status, user.name, amount)
    for name in helped:
        mend(ref, ref[user.name], action, name, amount)


def _healing_first(
    ref: Referee, user: Figure, action: Action, helped: list[str], amount: int
) -> None:
    for name in helped:
        cure(ref, action, name)
        mend(ref, user, action, name, amount)
        afflict(ref, user, action.usage.status, name, amount)
    afflict(ref, user, action.usage.own_status, user.name, amount)


def cure(ref: Referee, action: Action, who: str) -> None:
    if action.usage.cure:
        ref.end_conditions(who, lambda condition: condition.status.harmful)


def mend(ref: Referee, user: Figure, action: Action, who: str, amount: int) -> None:
    usage, sheet = action.usage, ref.sheet(user, action.entry.tags)
    if usage.heal == "full":
        ref.heal(who, ref.sheet(ref[who])["hp"])
    elif usage.heal:
        ref.heal(who, sheet.value(usage.heal, amount))
    if usage.restore:
        ref.restore(who, sheet.value(usage.restore, amount))


def afflict(ref: Referee, user: Figure, status_id: str | None, who: str, amount: int) -> None:
    if status_id and ref[who].hp:
        _give(ref, user, status_id, who, amount)


def _give(ref: Referee, user: Figure, status_id: str, who: str, amount: int) -> None:
    status = ref.library.statuses[status_id]
    ref.give_status(who, status, user.name if status.whose == "user" else who, amount)


def recoil(ref: Referee, user: Figure, action: Action) -> None:
    if hp := action.usage.recoil:
        ref.events.append(Recoiled(ref.who(user.name), min(hp, ref[user.name].hp)))
        ref.lose_hp(user.name, hp)


def lender_in_line(user: Figure, action: Action, target: Figure) -> Figure | None:
    first = next(between(user.at, target.at), None) if user.at and target.at else None
    return next((each for each in action.lenders if each.at == first), None)


def _is_for(user: Figure, action: Action, target: Figure) -> bool:
    """Rule 29: what is aimed may cross to or from the neutral, and what is for all does not."""
    if action.is_aimed and "neutral" in (user.side, target.side):
        return not (action.usage.is_attack and target.name == user.name)
    return user.is_against(target) if action.usage.is_attack else user.side == target.side


def _why_out_of_reach(ref: Referee, user: Figure, action: Action, target: Figure) -> str:
    if target.is_out_of_sight and user.is_the_players:
        return f"{target.name} is out of sight."
    if (away := _feet_apart(ref, user, target)) > (most := action.usage.range):
        return f"{target.name} is {away} feet away, and {action.entry.name} reaches {most}."
    if _is_walled_off(ref, user, target):
        return f"There is a wall or a shut door between {user.name} and {target.name}."
    return ""


def _is_next_to(ref: Referee, one: Figure, other: Figure) -> bool:
    return _feet_apart(ref, one, other) <= FEET_A_SQUARE and not _is_walled_off(ref, one, other)


def _is_walled_off(ref: Referee, one: Figure, other: Figure) -> bool:
    grid, is_judged = ref.stage.grid, ref.stage.battle and ref.revision.has_solid_walls
    return bool(
        is_judged and grid and one.at and other.at and not grid.sight.is_clear(one.at, other.at)
    )


def _why_not_help(ref: Referee, action: Action, target: Figure) -> str:
    usage = action.usage
    if forbidder := ref.sheet(target).forbidder(action.entry.tags):
        return f"{forbidder.name} stops {target.name} using {action.entry.name}."
    for tag in _limited_tags(ref, action):
        if target.used_today.count(f"tag {tag.id}") >= (tag.per_day or 0):
            return f"{target.name} has had {tag.name.lower()} {tag.per_day} times today already."
    does_more = usage.heal or usage.restore or usage.cure or usage.own_status
    for condition in target.conditions:
        if condition.status.id == usage.status and not does_more:
            return f"{target.name} is {condition.status.name} already, and it does not stack."
    if action.kind == "item" and ref.revision.keeps_unneeded_items:
        return _why_not_needed(ref, action, target)
    return ""


def _why_not_needed(ref: Referee, action: Action, target: Figure) -> str:
    """Rule 21. Nothing is said of a veiled figure, whose numbers that would give away."""
    usage, sheet = action.usage, ref.sheet(target)
    is_needed = (
        (usage.heal and target.hp < sheet["hp"])
        or (usage.restore and target.fp < sheet["fp"])
        or (usage.cure and any(each.status.harmful for each in target.conditions))
    )
    if is_needed or usage.status or usage.own_status or target.is_veiled:
        return ""
    full = listing(["HP"] * bool(usage.heal) + ["FP"] * bool(usage.restore))
    well = f"has all their {full}" if full else "has nothing to cure"
    return f"{target.name} {well}, so {action.entry.name} is kept."


def _limited_tags(ref: Referee, action: Action) -> Iterator[Tag]:
    return (tag for tag in map(ref.library.tags.__getitem__, action.entry.tags) if tag.per_day)


def _has_a_clear_line(ref: Referee, user: Figure, action: Action, target: Figure) -> bool:
    grid = ref.stage.grid
    if not grid or not user.at or not target.at:
        return True
    if not is_straight(user.at, target.at):
        return False
    lender = lender_in_line(user, action, target)
    standing = (each.at for each in ref.stage.present if each.hp and each != lender)
    is_clear = {*grid.walls, *grid.pits, *standing}.isdisjoint(between(user.at, target.at))
    return is_clear and (lender is not None or not action.lenders)


def _feet_apart(ref: Referee, one: Figure, other: Figure) -> int:
    """Without a map, or outside a fight, the GM judges range."""
    return feet(one.at, other.at) if ref.stage.battle and one.at and other.at else 0
