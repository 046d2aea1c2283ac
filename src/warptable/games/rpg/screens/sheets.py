"""What a character sheet shows beyond its numbers: what can be bought, and why the rest cannot."""

from functools import cached_property, lru_cache

from warptable.engine.ids import as_id
from warptable.games.rpg.rules.characters import changes, inventory, legality
from warptable.games.rpg.rules.characters.character import Stack
from warptable.games.rpg.rules.characters.files import tidied
from warptable.games.rpg.rules.characters.sheet import Sheet
from warptable.games.rpg.rules.characters.sums import Sum
from warptable.games.rpg.rules.content.effects import STATS, Effect, Number, Stat, label
from warptable.games.rpg.rules.content.packs import Ability, Career, Entry, Flaw, Item, Perk, Status
from warptable.games.rpg.rules.play.actions import Action
from warptable.games.rpg.screens import art
from warptable.games.rpg.screens.facts import facts

DERIVED: tuple[Number, ...] = ("hp", "fp", "dodge", "defense-rating", "move", "slots")


@lru_cache(maxsize=256)
def sheet_view(sheet: Sheet) -> "SheetView":
    return SheetView(sheet)


class SheetView:
    xp_a_level = legality.XP_A_LEVEL

    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.library, self.character = sheet, sheet.library, sheet.character
        self.stats = [(label(stat), sheet.number(stat)) for stat in STATS]
        self.derived = [(label(number), sheet.number(number)) for number in DERIVED]
        self.spare_xp = legality.spare_xp(self.library, self.character)

    @cached_property
    def problems(self) -> list[legality.Problem]:
        return legality.problems(self.library, self.character)

    @property
    def drawing(self) -> art.Drawing:
        return art.drawing(self.character.creature or self.character.race or "")

    @property
    def background(self) -> str:
        """`Level 2 Koopa, Magikoopa, of Sewers`."""
        character, library = self.character, self.library

        def name(entries: dict[str, Entry], wanted: str) -> str:
            return library.title(entries[wanted]) if wanted in entries else wanted

        classes = [name(library.all("races"), character.race or "")]
        classes += [name(library.all("classes"), career) for career in character.careers]
        home = (
            f" of {name(library.all('hometowns'), character.hometown)}"
            if character.hometown
            else ""
        )
        return f"Level {character.level} {', '.join(filter(None, classes))}{home}".strip()

    @property
    def features(self) -> list[Entry]:
        """Abilities, and then the race, hometown, perks, flaws and classes."""
        shown = [
            entry
            for entry in self.sheet.entries
            if isinstance(entry, Ability | Perk | Flaw)
            or (entry.text and not isinstance(entry, Item | Status))
        ]
        return sorted(shown, key=lambda entry: not isinstance(entry, Ability))

    def facts(self, entry: Entry) -> list[str]:
        return facts(self.library, entry)

    @property
    def bought(self) -> list[tuple[str, str]]:
        """The perks and abilities that the GM can take back, by id and name."""
        character, library = self.character, self.library
        parts = [(library.all("perks"), each) for each in character.bought_perks]
        parts += [(library.all("abilities"), each) for each in character.abilities]
        return [(each, known[each].name if each in known else each) for known, each in parts]

    def fp(self, ability: Ability) -> int:
        return Action(ability, ability.use).fp if ability.use else 0

    def granted(self, entry: Entry) -> list[Ability]:
        return [self.library.abilities[effect.grant] for effect in entry.effects if effect.grant]

    @property
    def has_changed_homebrew(self) -> bool:
        now = tidied(self.library, self.character, restamp=True).homebrew
        return any(now.get(part) != stamp for part, stamp in self.character.homebrew.items())

    @property
    def own_flaws(self) -> list[str]:
        return [flaw for flaw in self.character.flaws if as_id(flaw) not in self.library.flaws]

    @property
    def reminders(self) -> list[str]:
        return [each.effect.remind for each in self.sheet.working if each.effect.remind]

    @property
    def offers(self) -> list[Effect]:
        return self.sheet.offers

    @property
    def carried(self) -> list[tuple[Stack, Item]]:
        return [(s, inventory.item_or_stand_in(self.library, s.id)) for s in self.character.items]

    @property
    def load(self) -> Sum:
        return inventory.load(self.library, self.character)

    @property
    def raises(self) -> list[tuple[Stat, str]]:
        return [(stat, f"{label(stat)} {self.sheet.lasting[stat]}") for stat in STATS]

    @cached_property
    def careers(self) -> list[tuple[Career, str]]:
        """Those of this race or of none, each with what it needs before this level's points."""
        character = self.character
        return [
            (career, changes.why_not(self.library, character, changes.LevelUp(career=career.id)))
            for career in self.library.classes.values()
            if career.requires.race in (None, character.race) and career.id not in character.careers
        ]

    @cached_property
    def perks(self) -> list[tuple[Perk, str]]:
        return [
            (perk, changes.why_not(self.library, self.character, changes.BuyPerk(perk=perk.id)))
            for perk in self.library.perks.values()
            if perk not in self.sheet.entries and self.character.stats is None
        ]

    @cached_property
    def abilities(self) -> list[tuple[Ability, str]]:
        """The GM's own characters may have any."""
        return [
            (each, changes.why_not(self.library, self.character, changes.Learn(ability=each.id)))
            for each in self.library.abilities.values()
            if each not in self.sheet.entries and (each.xp is not None or self.character.stats)
        ]
