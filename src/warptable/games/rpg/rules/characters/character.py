"""A character as a file: only what was chosen. docs/characters.md describes the format."""

from typing import Annotated

from msgspec import Meta, field

from warptable.engine.lenient import ONE_LINE, Id
from warptable.games.rpg.rules.content.effects import (
    Count,
    Data,
    Ids,
    Name,
    Number,
    Positive,
    Stat,
    Text,
)
from warptable.games.rpg.rules.content.packs import Creature, Price

FORMAT = 1
MOST_SORTS_OF_ITEM, LARGEST_ADJUSTMENT = 200, 99_999
Adjustment = Annotated[int, Meta(ge=-LARGEST_ADJUSTMENT, le=LARGEST_ADJUSTMENT)]
Line = Annotated[str, Meta(min_length=1, max_length=200), ONE_LINE]


class Level(Data, frozen=True, kw_only=True):
    """What was chosen on reaching a level past the first."""

    points: dict[Stat, Count] = {}
    career: Id | None = field(default=None, name="class")


class Stack(Data, frozen=True, kw_only=True):
    """All that a character has of one item, however many slots that takes."""

    id: Id
    count: Positive = 1
    equipped: bool = False


class Character(Data, frozen=True, kw_only=True):
    format: Annotated[int, Meta(ge=1, le=FORMAT)] = FORMAT
    name: Name
    race: Id | None = None
    hometown: Id | None = None
    perks: Ids = ()
    flaws: Annotated[tuple[Line, ...], Meta(max_length=20)] = ()
    """Each is a pack's, or else the player's own words."""
    xp: Price = 0
    """All that was ever awarded, spent or not."""
    bought_perks: Ids = ()
    abilities: Ids = ()
    coins: Price = 0
    creature: Id | None = None
    notes: Text = ""
    points: dict[Stat, Count] | None = None
    rolls: dict[Stat, Annotated[int, Meta(ge=1, le=6)]] | None = None
    stats: dict[Stat, Positive] | None = None
    choices: dict[Id, Line] = {}
    adjustments: dict[Number, Adjustment] = {}
    """Where the GM has overruled a number."""
    homebrew: dict[Line, Line] = {}
    """For each part that came from someone's pack, which pack and how it then read."""
    levels: Annotated[tuple[Level, ...], Meta(max_length=98)] = ()
    items: Annotated[tuple[Stack, ...], Meta(max_length=MOST_SORTS_OF_ITEM)] = ()

    @property
    def level(self) -> int:
        return 1 + len(self.levels)

    @property
    def careers(self) -> list[str]:
        """The classes entered since the race's own."""
        return [level.career for level in self.levels if level.career]

    def count(self, item: str) -> int:
        return sum(stack.count for stack in self.items if stack.id == item)

    def __hash__(self) -> int:
        return hash(
            (self.name, self.race, self.hometown, self.perks, self.xp, self.coins, self.items)
        )


def from_creature(creature: Creature) -> Character:
    return Character(name=creature.name, creature=creature.id, stats=creature.stats)
