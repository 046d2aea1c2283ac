"""A character in the making: what the builder's form holds, and what it can still offer."""

from msgspec import to_builtins
from msgspec.structs import replace

from warptable.engine.names import slug
from warptable.engine.shapes import read_leniently
from warptable.games.rpg.characters import legality
from warptable.games.rpg.characters.character import Character
from warptable.games.rpg.characters.sheet import sheet_of
from warptable.games.rpg.content.effects import STATS, Stat
from warptable.games.rpg.content.library import Library
from warptable.games.rpg.content.packs import Entry, Perk
from warptable.games.rpg.screens.sheets import sheet_view
from warptable.kit.forms import Form

METHODS = ("points", "rolls", "stats")
AT_CREATION = ("name", "race", "hometown", "perks", "flaws", "choices", *METHODS)
NAMELESS = "Your character"


def read_draft(form: Form, before: Character | None) -> dict[str, object]:
    """The form's choices, on top of all that a saved character has gained since."""
    method = form["method"] if form["method"] in METHODS else METHODS[0]
    chosen = {name: value for name, value in form.data().items() if name in AT_CREATION}
    table = chosen.get(method)
    table = table if isinstance(table, dict) else {}
    usual = {"points": {}, "rolls": {}, "stats": dict.fromkeys(STATS, 3)}[method]
    chosen = {name: value for name, value in chosen.items() if name not in METHODS}
    chosen[method] = usual | {
        stat: n for stat, n in table.items() if n != "0" or method != "points"
    }
    kept = {k: v for k, v in to_builtins(before).items() if k not in AT_CREATION} if before else {}
    return kept | chosen


class Draft:
    starting_points = legality.STARTING_POINTS
    covers = {
        "heart": "Health, and half your FP",
        "smarts": "Noticing, machines, magic",
        "coolness": "Charm, and half your FP",
        "power": "Damage and carrying",
        "defense": "Dodge, and taking hits",
        "speed": "Hitting, Dodge, moving",
    }

    def __init__(self, library: Library, character: Character, slips: list[str]) -> None:
        self.library, self.character = library, character
        self.view = sheet_view(sheet_of(library, character))
        self.slips = slips + [each.text for each in self.view.problems if not each.is_warning]
        self.name = "" if character.name == NAMELESS else character.name
        self.method = next(each for each in METHODS if getattr(character, each) is not None)
        self.points_left = legality.STARTING_POINTS - sum((character.points or {}).values())

    @classmethod
    def of(cls, library: Library, data: dict[str, object]) -> "Draft":
        character, slips = read_leniently(Character, {"name": NAMELESS, **data})
        return cls(library, character or Character(name=NAMELESS, points={}), slips)

    def pips(self, stat: Stat) -> list[tuple[int, int, bool]]:
        """Each number of points that the cap allows, the stat it gives, and if it is affordable."""
        spent, pips = (self.character.points or {}).get(stat, 0), []
        for points in range(legality.STARTING_POINTS + 1):
            trial = replace(self.character, levels=(), points={stat: points})
            if points > spent and self._objections(trial, stat):
                break
            is_affordable = points <= spent or points - spent <= self.points_left
            pips.append((points, sheet_of(self.library, trial).own_points(stat), is_affordable))
        return pips

    def why_not(self, perk: Perk) -> str:
        if perk.id in self.character.perks:
            return ""
        trial = replace(self.character, perks=(*self.character.perks, perk.id))
        return self._objections(trial, legality.part("perks", perk.id)) or self._objections(
            trial, "pairs"
        )

    def has_flaw(self, flaw: Entry) -> bool:
        return flaw.id in map(slug, self.character.flaws)

    def _objections(self, trial: Character, about: str) -> str:
        found = legality.problems(self.library, trial)
        return " ".join(each.text for each in found if each.about == about and not each.is_warning)
