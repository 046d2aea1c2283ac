"""Changes to a character's sheet, and trades. Entries go by the titles that they had then."""

from typing import Literal

from msgspec import Struct

from warptable.engine.game import Event
from warptable.games.rpg.rules.characters.inventory import item_or_stand_in
from warptable.games.rpg.rules.content.effects import Stat
from warptable.games.rpg.rules.content.library import Library
from warptable.games.rpg.rules.play.events.base import Overt, Who


class Goods(Struct, frozen=True):
    item: str | None
    """None for coins."""
    count: int

    @classmethod
    def of(cls, library: Library, item: str | None, count: int) -> "Goods":
        return cls(item and library.title(item_or_stand_in(library, item)), count)


class XpAwarded(Event, frozen=True):
    who: Who
    xp: int


class LevelReached(Event, frozen=True):
    who: Who
    level: int
    raises: tuple[Stat, ...]
    career: str | None


class Learned(Event, frozen=True):
    who: Who
    kind: Literal["perk", "ability"]
    title: str


class Unlearned(Event, frozen=True):
    who: Who
    bought: str | None
    """A perk or ability. None for the last level."""


class SheetFilledIn(Event, frozen=True):
    who: Who


class Bought(Event, frozen=True):
    who: Who
    goods: Goods
    price: int


class Dropped(Event, frozen=True):
    who: Who
    goods: Goods


class Granted(Event, frozen=True):
    """The GM gave the goods, or took them away."""

    who: Who
    goods: Goods
    is_taken: bool


class Equipped(Event, frozen=True):
    who: Who
    item: str
    is_on: bool


class Traded(Overt, frozen=True, kw_only=True):
    who: Who
    to: Who
    goods: Goods
    in_return: Goods | None
    is_an_offer: bool


class TradeDeclined(Overt, frozen=True):
    who: Who
    to: Who


GrowthEvent = XpAwarded | LevelReached | Learned | Unlearned | SheetFilledIn
GoodsEvent = Bought | Dropped | Granted | Equipped | Traded
SheetEvent = GrowthEvent | GoodsEvent | TradeDeclined
