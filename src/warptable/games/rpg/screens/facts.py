"""What an entry does, in words made from its data. Homebrew may have no text of its own."""

from collections.abc import Iterator

from warptable.engine.wording import count, listing
from warptable.games.rpg.rules.content.effects import FEET_A_SQUARE, Amount, Effect, Usage, label
from warptable.games.rpg.rules.content.library import Library
from warptable.games.rpg.rules.content.packs import (
    Ability,
    Career,
    Entry,
    Item,
    Kind,
    Perk,
    Requirements,
    Status,
)
from warptable.games.rpg.rules.play.actions import Action

TARGETS = {
    "enemy": "One enemy",
    "enemies": "Every enemy",
    "ally": "One ally",
    "allies": "Every ally",
    "self": "Yourself",
}
DURATIONS = {
    "turn-start": "a turn starts",
    "turn-end": "a turn ends",
    "fight": "the fight ends",
    "day": "a new day",
    "ended": "it is ended",
}


def facts(library: Library, entry: Entry) -> list[str]:
    found = [words for effect in entry.effects if (words := _effect(library, effect))]
    if isinstance(entry, Ability | Item) and entry.use:
        found = [*_use(library, entry, entry.use), *found]
    if isinstance(entry, Item):
        found += _item(entry)
    if isinstance(entry, Status):
        found += [f"{_signed(entry.hp_each_turn)} HP each turn"] * bool(entry.hp_each_turn)
        found.append(f"Until {DURATIONS[entry.until]}")
    if isinstance(entry, Ability | Perk) and entry.xp is not None:
        found.append(f"Costs {entry.xp} XP")
    if isinstance(entry, Ability | Perk | Career) and (needs := [*_needs(library, entry.requires)]):
        found.append(f"Needs {listing(needs)}")
    return found


def _use(library: Library, entry: Ability | Item, use: Usage) -> Iterator[str]:
    reach = "next to you" if use.range <= FEET_A_SQUARE else f"within {use.range} feet"
    yield TARGETS[use.target] + ("" if use.target == "self" else f" {reach}")
    if fp := Action(entry, use).fp:
        yield f"{fp} FP"
    if use.damage:
        yield f"Damage from {label(use.damage)}{f' {_signed(use.weapon)}' if use.weapon else ''}"
    if use.is_attack and use.hit_with != "speed":
        yield f"Hits with {label(use.hit_with)}"
    if use.heal:
        yield "Heals fully" if use.heal == "full" else f"Heals {_amount(use.heal)}"
    if use.restore:
        yield f"Restores {_amount(use.restore)} FP"
    yield from (f"Gives {_name(library, 'statuses', s)}" for s in (use.status, use.own_status) if s)
    yield from (
        ["Cures"] * use.cure + ["Takes no action"] * use.free + ["Adds your weapon"] * use.armed
    )
    yield from [f"Costs you {use.recoil} HP"] * bool(use.recoil)
    if use.per_day:
        yield f"{count(use.per_day, 'time')} a day"


def _item(item: Item) -> Iterator[str]:
    if item.equip:
        bonus = f" {_signed(item.weapon)}" if item.weapon else ""
        yield f"{item.equip.capitalize()}{bonus}"
    if item.price is not None:
        yield count(item.price, "coin")


def _effect(library: Library, effect: Effect) -> str:
    words, number = "", label(effect.to or "")
    if effect.add is not None:
        amount = (
            _signed(effect.add) if isinstance(effect.add, int) else f"+ {_amount(effect.add)} to"
        )
        words = f"{amount} {number}"
    elif effect.multiply is not None:
        words = f"{number} × {effect.multiply}"
    elif effect.grant:
        words = f"Has {_name(library, 'abilities', effect.grant)}"
    elif effect.trait:
        words = _name(library, "tags", effect.trait)
    when = listing(_name(library, "tags", tag).lower() for tag in effect.when)
    return f"{words} ({when})" if words and when else words


def _needs(library: Library, needs: Requirements) -> Iterator[str]:
    named: dict[Kind, str | None] = {
        "races": needs.race,
        "classes": needs.career,
        "hometowns": needs.hometown,
    }
    yield from (_name(library, kind, wanted) for kind, wanted in named.items() if wanted)
    yield from [f"level {needs.level}"] * (needs.level > 1)
    yield from (f"{label(stat)} {least}" for stat, least in needs.stats.items())


def _amount(amount: Amount) -> str:
    if isinstance(amount, int):
        return str(amount)
    times = f" × {amount.times}" * (amount.times != 1) + f" ÷ {amount.divide}" * (amount.divide > 1)
    return f"{label(amount.stat)}{times}{f' {_signed(amount.plus)}' if amount.plus else ''}"


def _signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def _name(library: Library, kind: Kind, wanted: str) -> str:
    return str(entry.name) if (entry := library.all(kind).get(wanted)) else wanted
