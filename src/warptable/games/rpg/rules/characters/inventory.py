"""What a character carries: rule 20."""

from math import ceil

from msgspec.structs import replace

from warptable.engine.errors import IllegalAnswerError
from warptable.games.rpg.rules.characters.character import MOST_SORTS_OF_ITEM, Character, Stack
from warptable.games.rpg.rules.characters.sheet import sheet_of
from warptable.games.rpg.rules.characters.sums import Sum
from warptable.games.rpg.rules.content.library import Library
from warptable.games.rpg.rules.content.packs import Item

COINS_A_STACK = 10
MOST_OF_AN_ITEM, MOST_COINS = 999, 99_999


def load(library: Library, character: Character) -> Sum:
    """The slots that are filled."""
    filled, pouches = Sum(), 0
    for stack in character.items:
        item = item_or_stand_in(library, stack.id)
        filled = filled.plus(item.name, ceil(stack.count / item.stack))
        pouches += item.holds_coins * stack.count
    return filled.plus("Loose coins", ceil(max(character.coins - pouches, 0) / COINS_A_STACK))


def item_or_stand_in(library: Library, item: str) -> Item:
    """One whose pack is missing is still carried, and can still be dropped."""
    return library.items.get(item) or Item(id=item, name=item, stack=MOST_OF_AN_ITEM)


def with_items(character: Character, item: Item, count: int) -> Character:
    """With that many more, or fewer."""
    held = character.count(item.id)
    if held + count < 0:
        raise IllegalAnswerError(
            f"{character.name} has {f'only {held}' if held else 'no'} {item.name}."
        )
    if held + count > MOST_OF_AN_ITEM:
        raise IllegalAnswerError(f"Nobody can have more than {MOST_OF_AN_ITEM} of an item.")
    if count > 0 and not held and len(character.items) >= MOST_SORTS_OF_ITEM:
        raise IllegalAnswerError(f"Nobody can have more than {MOST_SORTS_OF_ITEM} sorts of item.")
    stacks = {stack.id: stack for stack in character.items}
    stacks[item.id] = replace(stacks.get(item.id, Stack(id=item.id)), count=held + count)
    return replace(character, items=tuple(stack for stack in stacks.values() if stack.count))


def with_coins(character: Character, coins: int) -> Character:
    if character.coins + coins < 0:
        raise IllegalAnswerError(
            f"That takes {-coins} coins, and {character.name} has {character.coins}."
        )
    if character.coins + coins > MOST_COINS:
        raise IllegalAnswerError(f"Nobody can have more than {MOST_COINS:,} coins.")
    return replace(character, coins=character.coins + coins)


def with_kit(library: Library, character: Character) -> Character:
    """Rule 24: as much of the hometown's kit as a new character can carry."""
    if not (hometown := library.hometowns.get(character.hometown or "")):
        return character

    def fits(trial: Character) -> bool:
        return load(library, trial).total <= sheet_of(library, trial)["slots"]

    for item in hometown.kit:
        if fits(more := with_items(character, library.items[item], 1)):
            character = more
    return more if fits(more := with_coins(character, hometown.coins)) else character
