"""A legal new character, at random."""

from random import Random

from msgspec.structs import replace

from warptable.games.rpg.rules.characters.character import Character
from warptable.games.rpg.rules.characters.legality import STARTING_POINTS, errors
from warptable.games.rpg.rules.characters.sheet import sheet_of
from warptable.games.rpg.rules.content.effects import STATS, Stat
from warptable.games.rpg.rules.content.library import Library

BEGINNINGS = [
    "Bonk",
    "Crum",
    "Dunk",
    "Fizz",
    "Grub",
    "Klop",
    "Mump",
    "Nib",
    "Plod",
    "Scut",
    "Tuff",
    "Wob",
]
ENDINGS = ["bert", "by", "ella", "ington", "kins", "let", "o", "ric", "sworth", "y"]


def roll_stats(random: Random) -> dict[Stat, int]:
    return {stat: random.randint(1, 6) for stat in STATS}


def surprise(library: Library, random: Random, name: str = "") -> Character:
    character = Character(
        name=name or random.choice(BEGINNINGS) + random.choice(ENDINGS),
        race=random.choice(list(library.races)),
        hometown=random.choice(list(library.hometowns)),
        points={},
    )
    for _ in range(STARTING_POINTS):
        spent = character.points or {}
        raised = [replace(character, points=spent | {s: spent.get(s, 0) + 1}) for s in STATS]
        character = _any_legal(library, raised, random) or character
    flaws = (random.choice(list(library.flaws)),)
    paired = [replace(character, perks=(perk,), flaws=flaws) for perk in library.perks]
    character = _any_legal(library, paired, random) or character
    offers = sheet_of(library, character).offers
    return replace(
        character,
        choices={e.choose: random.choice(e.options) for e in offers if e.choose and e.options},
    )


def _any_legal(library: Library, characters: list[Character], random: Random) -> Character | None:
    random.shuffle(characters)
    return next((each for each in characters if not errors(library, each)), None)
