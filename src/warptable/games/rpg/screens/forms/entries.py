"""An entry in a maker's form. Whatever the form cannot show goes along unseen, and is kept."""

from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from warptable.engine.ids import slug
from warptable.engine.lenient import read_as
from warptable.engine.wording import whole_number
from warptable.games.rpg.rules.content.bonuses import Bonus
from warptable.games.rpg.rules.content.effects import FLYING, STATS, Effect, Usage
from warptable.games.rpg.rules.content.packs import (
    Ability,
    Career,
    Creature,
    Entry,
    Item,
    Kind,
    Race,
)
from warptable.kit.forms import Form, FormError

BLANKS: dict[Kind, Entry] = {
    "creatures": Creature(name="", stats=dict.fromkeys(STATS, 3) | {"defense": 1}),
    "items": Item(name=""),
    "abilities": Ability(name="", use=Usage(range=10, damage="power", weapon=2)),
    "races": Race(name=""),
    "classes": Career(name=""),
}
OWN_FIELDS = ("base", "hp", "flies", "grant", "add", "to", "when", "tags")
BONUS = ("add", "to", "until")
ATTACKS = ("enemy", "enemies")
OF_AN_ATTACK = ("damage", "weapon", "hit_with", "armed")
OUTCOMES = ("damage", "heal", "restore", "status", "own_status", "cure")


class EntryForm:
    def __init__(self, entry: Entry) -> None:
        self.entry = entry
        effects = entry.effects
        self.grants = [e.grant for e in effects if e.grant and not e.when]
        self.flies = Effect(trait=FLYING) in effects
        bonuses = [e for e in effects if isinstance(e.add, int) and len(e.when) < 2]
        shown = [*bonuses, *(Effect(grant=each) for each in self.grants), Effect(trait=FLYING)]
        self.unshown = tuple(effect for effect in effects if effect not in shown)
        extra_hp = [
            e for e in bonuses if isinstance(entry, Creature) and e.to == "hp" and not e.when
        ]
        self.bonuses = [effect for effect in bonuses if effect not in extra_hp]
        self.hp: int | None = None
        if isinstance(entry, Creature) and extra_hp:
            self.hp = entry.stats["heart"] + sum(e.add for e in extra_hp if isinstance(e.add, int))

    @classmethod
    def copy_of(cls, entry: Entry) -> "EntryForm":
        """It has no id, and nobody has it just because everyone has the original."""
        copy = replace(entry, id="", name=f"{entry.name[:35]} copy")
        if isinstance(copy, Ability):
            copy = replace(copy, everyone=False, bright_idea=False)
        elif isinstance(copy, Creature):
            copy = replace(copy, drawing=copy.drawing or entry.id)
        return cls(copy)

    @property
    def base(self) -> Any:
        return to_builtins(replace(self.entry, effects=self.unshown))


def read_entry(form: Form, prefix: str) -> dict[str, Any]:
    """The fields that begin with this prefix, laid over the entry that the form began with."""
    fields = {n.partition(".")[2]: v for n, v in form.repeats.items() if n.startswith(f"{prefix}.")}
    try:
        entry: dict[str, Any] = form.json(f"{prefix}.base")
        for name, values in fields.items():
            if name not in OWN_FIELDS and not name.startswith("bonus."):
                _put(entry, name.split("."), values[-1].strip())
        if "tags" in fields:
            entry["tags"] = [tag for tag in fields["tags"] if tag]
        entry["effects"] = [*entry.get("effects", ()), *_effects(entry, fields)]
        return _with_a_sound_use(entry)
    except (TypeError, AttributeError):
        raise FormError("The form cannot be read.") from None


def read_bonus(form: Form, prefix: str) -> dict[str, str] | None:
    bonus = {name: form.get(f"{prefix}.bonus.{name}", "").strip() for name in BONUS}
    return bonus if bonus["add"] else None


def give_a_status(form: Form, prefix: str, entry: dict[str, Any]) -> Any:
    """The status made for an entry's bonus or, if it does nothing else, to show that it is on."""
    use, given = entry.get("use"), read_bonus(form, prefix)
    if not use or not (given or all(use.get(name) in (None, "false", "0") for name in OUTCOMES)):
        return None
    name, is_harmful = str(entry.get("name", "")), use["target"] in ATTACKS
    use["status"] = slug(f"{entry.get('id', name)} effect")
    bonus = read_as(Bonus, given or {})
    return to_builtins(
        bonus.status(use["status"], name, entry.get("text", ""), is_harmful=is_harmful)
    )


def _put(table: dict[str, Any], path: list[str], value: str) -> None:
    """A blank takes the field away."""
    *outer, field = path
    for name in outer:
        table = table.setdefault(name, {})
    if value:
        table[field] = value
    else:
        table.pop(field, None)


def _effects(entry: dict[str, Any], fields: dict[str, list[str]]) -> list[dict[str, Any]]:
    rows = zip(*(fields.get(name, ()) for name in ("add", "to", "when")), strict=False)
    effects: list[dict[str, Any]] = [
        {"add": add, "to": to, "when": [when] * bool(when)} for add, to, when in rows if add.strip()
    ]
    effects += [{"grant": each} for each in dict.fromkeys(fields.get("grant", ())) if each]
    effects += [{"trait": FLYING}] * ("flies" in fields)
    hp, heart = whole_number(fields.get("hp", [""])[-1]), entry.get("stats", {}).get("heart", "")
    if isinstance(hp, int) and isinstance(heart := whole_number(str(heart)), int) and hp != heart:
        effects.append({"add": hp - heart, "to": "hp"})
    return effects


def _with_a_sound_use(entry: dict[str, Any]) -> dict[str, Any]:
    """A field that is hidden for this target is still sent."""
    use = entry.pop("use", {})
    if "target" not in use:
        return entry
    if use["target"] not in ATTACKS:
        use = {name: value for name, value in use.items() if name not in OF_AN_ATTACK}
    return entry | {"use": use}
