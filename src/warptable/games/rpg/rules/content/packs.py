"""A pack as a file. Nothing in one is ever executed."""

import tomllib
from functools import cache
from typing import Annotated, Any, Literal, TypeAlias

import msgspec
from msgspec import Meta

from warptable.engine.lenient import Id
from warptable.games.rpg.rules import DATA
from warptable.games.rpg.rules.content.effects import (
    Count,
    Data,
    Effects,
    Ids,
    Name,
    Positive,
    Small,
    Stat,
    Text,
    Usage,
)

FORMAT = 1
CORE, EXTRAS = "core", "extras"
MOST_ENTRIES = 500
MANY = Meta(max_length=MOST_ENTRIES)

Kind: TypeAlias = Literal[
    "tags",
    "races",
    "classes",
    "hometowns",
    "perks",
    "flaws",
    "abilities",
    "statuses",
    "items",
    "creatures",
]
Duration: TypeAlias = Literal["turn-start", "turn-end", "fight", "day", "ended"]
Price = Annotated[int, Meta(ge=0, le=99_999)]


class Requirements(Data, frozen=True, kw_only=True):
    race: Id | None = None
    hometown: Id | None = None
    career: Id | None = msgspec.field(default=None, name="class")
    level: Positive = 1
    stats: dict[Stat, Positive] = {}


class Entry(Data, frozen=True, kw_only=True):
    name: Name
    id: Id = ""
    """The name's own, unless given."""
    text: Text = ""
    effects: Effects = ()
    extends: bool = False
    """It adds its effects, and any kit, to an earlier pack's entry."""


class Tag(Entry, frozen=True, kw_only=True):
    kind: Literal["scene", "situation", "label"] = "label"
    implies: Ids = ()
    per_day: Positive | None = None


class Race(Entry, frozen=True, kw_only=True):
    pass


class Career(Entry, frozen=True, kw_only=True):
    requires: Requirements = Requirements()
    career_hp: Small = 1
    career_fp: Small = 1


class Hometown(Entry, frozen=True, kw_only=True):
    bonus_perks: Ids = ()
    kit: Ids = ()
    coins: Count = 0


class Perk(Entry, frozen=True, kw_only=True):
    requires: Requirements = Requirements()
    only_at_creation: bool = False
    xp: Count = 2


class Flaw(Entry, frozen=True, kw_only=True):
    pass


class Ability(Entry, frozen=True, kw_only=True):
    use: Usage | None = None
    tags: Ids = ()
    everyone: bool = False
    xp: Count | None = None
    requires: Requirements = Requirements()
    bright_idea: bool = False
    """A player invented it, and has it for nothing."""


class Status(Entry, frozen=True, kw_only=True):
    until: Duration = "ended"
    whose: Literal["target", "user"] = "target"
    ends_on: tuple[Literal["attack", "check"], ...] = ()
    optional: bool = False
    harmful: bool = False
    hp_each_turn: Small = 0

    def __hash__(self) -> int:
        return hash(self.id)


class Item(Entry, frozen=True, kw_only=True):
    use: Usage | None = None
    tags: Ids = ()
    price: Price | None = None
    stack: Positive = 1
    equip: Literal["weapon", "armour", "charm"] | None = None
    weapon: Small = 0
    holds_coins: Price = 0
    lasts: bool = False


class Creature(Entry, frozen=True, kw_only=True):
    stats: dict[Stat, Positive] = {}
    boss: bool = False
    xp: Count = 0
    drawing: Id = ""


class Pack(Data, frozen=True, kw_only=True):
    """A content pack for Mario World."""

    format: Annotated[int, Meta(ge=1, le=FORMAT)] = FORMAT
    name: Name
    id: Id = ""
    text: Text = ""
    tags: Annotated[tuple[Tag, ...], MANY] = ()
    races: Annotated[tuple[Race, ...], MANY] = ()
    classes: Annotated[tuple[Career, ...], MANY] = ()
    hometowns: Annotated[tuple[Hometown, ...], MANY] = ()
    perks: Annotated[tuple[Perk, ...], MANY] = ()
    flaws: Annotated[tuple[Flaw, ...], MANY] = ()
    abilities: Annotated[tuple[Ability, ...], MANY] = ()
    statuses: Annotated[tuple[Status, ...], MANY] = ()
    items: Annotated[tuple[Item, ...], MANY] = ()
    creatures: Annotated[tuple[Creature, ...], MANY] = ()

    def __hash__(self) -> int:
        return hash(self.name)


@cache
def built_in(name: str) -> Pack:
    text = (DATA / "packs" / f"{name}.toml").read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(text), Pack)


def pack_text(pack: Pack) -> bytes:
    return msgspec.toml.encode({"format": FORMAT, **msgspec.to_builtins(pack)})


def schema() -> dict[str, Any]:
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **msgspec.json.schema(Pack)}
