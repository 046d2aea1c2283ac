"""What can be done to a character once they are made, in the workshop and at the table alike."""

from collections import Counter
from typing import Annotated, Any, ClassVar

from msgspec import Meta, field
from msgspec.structs import replace

from warptable.engine.errors import IllegalAnswerError
from warptable.engine.lenient import Id
from warptable.games.rpg.rules.characters.character import Character, Level, Line
from warptable.games.rpg.rules.characters.files import tidied
from warptable.games.rpg.rules.characters.inventory import item_or_stand_in, with_coins, with_items
from warptable.games.rpg.rules.characters.legality import POINTS_A_LEVEL, Problem, breaches
from warptable.games.rpg.rules.content.effects import MOST_IDS, Data, Positive, Stat, Text
from warptable.games.rpg.rules.content.library import Library
from warptable.games.rpg.rules.content.packs import Kind
from warptable.games.rpg.rules.content.resolving import resolved

MOST_XP, MOST_LEVELS = 99_999, 99
Difference = Annotated[int, Meta(ge=-99_999, le=99_999)]


class Change(Data, frozen=True, kw_only=True):
    do: ClassVar[str]
    is_the_gms: ClassVar[bool] = False

    def make(self, library: Library, character: Character) -> Character:
        """The character afterwards."""
        raise NotImplementedError


def change(library: Library, character: Character, wanted: Change) -> Character:
    after = resolved(library, wanted).make(library, character)
    must_be_no_worse(library, character, after)
    return tidied(library, after)


def must_be_no_worse(library: Library, before: Character, after: Character) -> None:
    """A character who already breaks a rule, by the GM's leave, can still do everything else."""
    now = breaches(library, after)
    if worse := _excesses(now) - _excesses(breaches(library, before)):
        raise IllegalAnswerError(" ".join(p.text for p in now if (p.about or p.text) in worse))


def _excesses(problems: list[Problem]) -> Counter[str]:
    excesses: Counter[str] = Counter()
    for problem in problems:
        excesses[problem.about or problem.text] += problem.excess
    return excesses


def why_not(library: Library, character: Character, wanted: Change) -> str:
    try:
        change(library, character, wanted)
    except IllegalAnswerError as error:
        return str(error)
    return ""


def find(library: Library, kind: Kind, wanted: str) -> Any:
    if wanted not in library.all(kind):
        raise IllegalAnswerError(library.no_such(kind, wanted))
    return library.all(kind)[wanted]


def _with(bought: tuple[str, ...], one_more: str, what: str) -> tuple[str, ...]:
    if len(bought) >= MOST_IDS:
        raise IllegalAnswerError(f"Nobody can buy more than {MOST_IDS} {what}.")
    return (*bought, one_more)


class LevelUp(Change, frozen=True, kw_only=True):
    """Gains a level."""

    do = "level-up"
    raises: Annotated[tuple[Stat, ...], Meta(max_length=POINTS_A_LEVEL)] = ()
    """The stat to raise, for each of the level's points."""
    career: Id | None = field(default=None, name="class")
    """The class to enter, if any."""

    def make(self, library: Library, character: Character) -> Character:
        if character.stats is not None or character.level >= MOST_LEVELS:
            raise IllegalAnswerError(f"{character.name} cannot gain levels.")
        points = {stat: self.raises.count(stat) for stat in self.raises}
        if self.career:
            find(library, "classes", self.career)
        level = Level(points=points, career=self.career)
        return replace(character, levels=(*character.levels, level))


class BuyPerk(Change, frozen=True, kw_only=True):
    """Buys a perk."""

    do = "buy-perk"
    perk: Id
    """The perk."""

    def make(self, library: Library, character: Character) -> Character:
        find(library, "perks", self.perk)
        return replace(character, bought_perks=_with(character.bought_perks, self.perk, "perks"))


class Learn(Change, frozen=True, kw_only=True):
    """Buys an ability."""

    do = "learn"
    ability: Id
    """The ability."""

    def make(self, library: Library, character: Character) -> Character:
        ability = find(library, "abilities", self.ability)
        if ability.bright_idea and character.stats is None:
            raise IllegalAnswerError(f"{ability.name} is a Bright Idea, and cannot be bought.")
        return self.given(character)

    def given(self, character: Character) -> Character:
        return replace(character, abilities=_with(character.abilities, self.ability, "abilities"))


class Describe(Change, frozen=True, kw_only=True):
    """Fills in a sheet's choices or its notes."""

    do = "choose"
    choices: dict[Id, Line] = {}
    """The answer to each thing that the sheet asks, by its id."""
    notes: Text | None = None
    """The sheet's notes. They stay as they are, unless given."""

    def make(self, library: Library, character: Character) -> Character:
        notes = character.notes if self.notes is None else self.notes
        return replace(character, choices=character.choices | self.choices, notes=notes)


class AcceptPacks(Change, frozen=True, kw_only=True):
    """Ends the warnings about homebrew that has changed since the character took it."""

    do = "accept-packs"

    def make(self, library: Library, character: Character) -> Character:
        return tidied(library, character, restamp=True)


class Buy(Change, frozen=True, kw_only=True):
    """Buys items with coins. A player can buy only where the scene has a shop."""

    do = "buy"
    item: Id
    """The item."""
    count: Positive = 1
    """How many."""

    def make(self, library: Library, character: Character) -> Character:
        item = find(library, "items", self.item)
        if item.price is None:
            raise IllegalAnswerError(f"{item.name} is not for sale.")
        price = item.price * self.count
        return with_items(with_coins(character, -price), item, self.count)


class Drop(Change, frozen=True, kw_only=True):
    """Throws away coins or items."""

    do = "drop"
    item: Id | None = None
    """The item. Coins, if none is named."""
    count: Annotated[int, Meta(ge=1, le=99_999)] = 1
    """How many."""

    def make(self, library: Library, character: Character) -> Character:
        return with_goods(library, character, self.item, -self.count)


class Equip(Change, frozen=True, kw_only=True):
    """Puts on an item or takes it off."""

    do = "equip"
    item: Id
    """The item."""
    on: bool = True
    """Put it on, in place of whatever was there, or else take it off."""

    def make(self, library: Library, character: Character) -> Character:
        """It takes the place of whatever was there."""
        item = item_or_stand_in(library, self.item)
        with_items(character, item, -1)
        stacks = []
        for stack in character.items:
            place = item_or_stand_in(library, stack.id).equip
            is_displaced = self.on and place is not None and place == item.equip
            stays = stack.equipped and not is_displaced
            stacks.append(replace(stack, equipped=self.on if stack.id == item.id else stays))
        return replace(character, items=tuple(stacks))


class Gain(Change, frozen=True, kw_only=True):
    """Awards coins or items."""

    do = "gain"
    is_the_gms = True
    item: Id | None = None
    """The item. Coins, if none is named."""
    count: Difference = 1
    """How many. Below 0, they are taken away."""

    def make(self, library: Library, character: Character) -> Character:
        if self.item and self.count > 0:
            find(library, "items", self.item)
        return with_goods(library, character, self.item, self.count)


class AwardXp(Change, frozen=True, kw_only=True):
    """Awards XP."""

    do = "award-xp"
    is_the_gms = True
    xp: Difference
    """How much. Below 0, it is taken away."""

    def make(self, library: Library, character: Character) -> Character:
        if not 0 <= character.xp + self.xp <= MOST_XP:
            raise IllegalAnswerError(f"A character has from 0 to {MOST_XP:,} XP.")
        return replace(character, xp=character.xp + self.xp)


class Unlearn(Change, frozen=True, kw_only=True):
    """Takes back a purchase or a level."""

    do = "take-back"
    is_the_gms = True
    bought: Id | None = None
    """The perk or ability that was bought. With none, the last level is taken back."""

    def make(self, library: Library, character: Character) -> Character:
        if self.bought is None and character.levels:
            return replace(character, levels=character.levels[:-1])
        if self.bought not in character.bought_perks + character.abilities:
            raise IllegalAnswerError(f"{character.name} has no such thing to take back.")
        perks = tuple(each for each in character.bought_perks if each != self.bought)
        abilities = tuple(each for each in character.abilities if each != self.bought)
        return replace(character, bought_perks=perks, abilities=abilities)


def with_goods(library: Library, character: Character, item: str | None, number: int) -> Character:
    if item is None:
        return with_coins(character, number)
    return with_items(character, item_or_stand_in(library, item), number)


CHANGES = {kind.do: kind for kind in Change.__subclasses__()}
