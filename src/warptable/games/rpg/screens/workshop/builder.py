"""A character in the making: what the builder's form holds, and what it can still offer."""

from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from warptable.engine.ids import as_id
from warptable.engine.wording import whole_number
from warptable.games.rpg.rules.characters import legality
from warptable.games.rpg.rules.characters.character import Character
from warptable.games.rpg.rules.characters.files import NAMELESS, read_even_if_nameless
from warptable.games.rpg.rules.characters.sheet import sheet_of
from warptable.games.rpg.rules.content.effects import STATS, Stat
from warptable.games.rpg.rules.content.library import Library
from warptable.games.rpg.rules.content.packs import Entry, Perk
from warptable.games.rpg.screens.sheets import sheet_view
from warptable.kit.forms import Form

METHODS = ("points", "rolls", "stats")
AT_CREATION = ("name", "race", "hometown", "perks", "flaws")
USUAL_STAT = 3
STEPS = ("Race", "Stats", "Hometown", "Perk", "Flaw", "Name")


def step_of(form: Form) -> int:
    """Which part of the builder a phone shows, counted from 1. A surprise needs only a name."""
    step = whole_number(form.get("to-step", form.get("step", "")))
    is_listed = isinstance(step, int) and 1 <= step <= len(STEPS)
    return len(STEPS) if "surprise" in form else int(step) if is_listed else 1


def read_draft(library: Library, form: Form, before: Character | None) -> dict[str, Any]:
    """The form's choices, on top of all that a saved character has gained since."""
    method = form["method"] if form["method"] in METHODS else "points"
    sent = form.data()
    table = _table(sent, method)
    if method == "points":
        table = {stat: points for stat, points in table.items() if points != "0"}
    elif method == "stats":
        table = dict.fromkeys(STATS, USUAL_STAT) | table
    chosen = {field: sent[field] for field in AT_CREATION if field in sent}
    kept = _beyond_the_form(library, before) if before else {}
    choices = _table(kept, "choices") | _table(sent, "choices")
    return kept | chosen | {method: table, "choices": choices}


def _beyond_the_form(library: Library, character: Character) -> dict[str, Any]:
    """This includes what was chosen for a pack that is now missing."""
    offered = {offer.choose for offer in sheet_of(library, character).offers}
    choices = {name: each for name, each in character.choices.items() if name not in offered}
    fields = to_builtins(replace(character, choices=choices))
    return {name: value for name, value in fields.items() if name not in AT_CREATION + METHODS}


def _table(data: dict[str, Any], field: str) -> dict[str, Any]:
    return table if isinstance(table := data.get(field), dict) else {}


class CharacterDraft:
    starting_points = legality.STARTING_POINTS
    steps = STEPS
    covers = {
        "heart": "HP and FP",
        "smarts": "Noticing, machines, magic",
        "coolness": "Charm and FP",
        "power": "Damage and carrying",
        "defense": "Dodge, and taking hits",
        "speed": "Hitting, Dodge, moving",
    }

    def __init__(self, library: Library, character: Character, slips: list[str]) -> None:
        self.library, self.character = library, character
        self.view = sheet_view(sheet_of(library, character))
        self._slips = slips
        self.name = "" if character.name == NAMELESS else character.name
        self.method = next(each for each in METHODS if getattr(character, each) is not None)
        self.points_left = legality.STARTING_POINTS - sum((character.points or {}).values())

    @classmethod
    def of(cls, library: Library, data: dict[str, object]) -> "CharacterDraft":
        character, slips = read_even_if_nameless(library, {"name": NAMELESS, **data})
        return cls(library, character or Character(name=NAMELESS, points={}), slips)

    @property
    def advice(self) -> str:
        """The one thing to see to next."""
        problems = sorted(self.view.problems, key=lambda each: each.is_warning)
        nameless = [] if self.name else ["Give them a name."]
        return [*self._slips, *(each.text for each in problems), *nameless, "Ready to play."][0]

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
        return flaw.id in map(as_id, self.character.flaws)

    def _objections(self, trial: Character, about: str) -> str:
        found = legality.breaches(self.library, trial)
        return " ".join(each.text for each in found if each.about == about)
