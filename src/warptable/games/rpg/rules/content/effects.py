"""The fixed vocabulary that packs are written in. docs/homebrew.md explains each field."""

from typing import Annotated, Literal, TypeAlias, get_args

from msgspec import Meta, Struct, field

from warptable.engine.lenient import ONE_LINE, Id

Stat: TypeAlias = Literal["heart", "smarts", "coolness", "power", "defense", "speed"]
Number: TypeAlias = Literal[
    Stat,
    "hp",
    "fp",
    "dodge",
    "defense-rating",
    "move",
    "slots",
    "initiative",
    "check",
    "hit",
    "weapon",
    "damage",
]
Side: TypeAlias = Literal["party", "enemy", "neutral"]
STATS: tuple[Stat, ...] = get_args(Stat)
NUMBERS: tuple[Number, ...] = get_args(Number)

FLYING, FROM_ABOVE, MELEE, RANGED = "flying", "from-above", "melee", "ranged"
MOVING, ACTING, BEING_TARGETED = "moving", "acting", "being-targeted"
FEET_A_SQUARE = 2

Small = Annotated[int, Meta(ge=-999, le=999)]
Count = Annotated[int, Meta(ge=0, le=999)]
Positive = Annotated[int, Meta(ge=1, le=999)]
Name = Annotated[str, Meta(min_length=1, max_length=40), ONE_LINE]
Text = Annotated[str, Meta(max_length=2000)]
MOST_IDS = 100
Ids = Annotated[tuple[Id, ...], Meta(max_length=MOST_IDS)]


class Data(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Value(Data, frozen=True, kw_only=True):
    """A number taken from a stat, or from the amount that an action's user chose."""

    stat: Literal[Stat, "amount"]
    times: Small = 1
    divide: Positive = 1
    plus: Small = 0
    starting: bool = False


Amount: TypeAlias = Small | Value


class Effect(Data, frozen=True, kw_only=True):
    """It does one thing, and only while all the tags in `when` hold."""

    add: Amount | None = None
    multiply: Annotated[int, Meta(ge=0, le=10)] | None = None
    swap: Stat | None = None
    instead: Stat | None = field(default=None, name="for")
    to: Number | None = None
    grant: Id | None = None
    lend: Id | None = None
    trait: Id | None = None
    follower: Id | None = None
    choose: Id | None = None
    options: Annotated[tuple[Name, ...], Meta(max_length=40)] = ()
    absorb: Positive | None = None
    forbid: Id | None = None
    remind: Text | None = None
    when: Ids = ()


VERBS = [
    "add",
    "multiply",
    "swap",
    "grant",
    "lend",
    "trait",
    "follower",
    "choose",
    "absorb",
    "forbid",
    "remind",
]
Effects = Annotated[tuple[Effect, ...], Meta(max_length=40)]


class Usage(Data, frozen=True, kw_only=True):
    """What using an ability or an item does."""

    target: Literal["enemy", "enemies", "ally", "allies", "self"] = "enemy"
    range: Annotated[int, Meta(ge=FEET_A_SQUARE, le=999)] = 20
    slides: bool = False
    fp: Count | None = None
    free: bool = False
    per_day: Positive | None = None
    amount: Stat | None = None
    hit_with: Stat = "speed"
    damage: Stat | None = None
    weapon: Small = 0
    armed: bool = False
    wields: Id | None = None
    bonuses: Effects = ()
    heal: Amount | Literal["full"] | None = None
    restore: Amount | None = None
    cure: bool = False
    status: Id | None = None
    own_status: Id | None = None
    recoil: Count = 0

    @property
    def is_attack(self) -> bool:
        return self.target in ("enemy", "enemies")


def label(number: str) -> str:
    """A number's name, as the rulebook writes it."""
    names = {"hp": "HP", "fp": "FP", "hit": "Hit Rating", "damage": "Damage Rating"}
    names |= {"weapon": "Weapon Bonus", "check": "checks"}
    return names.get(number) or number.replace("-", " ").title()
