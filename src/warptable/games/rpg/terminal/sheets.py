"""A character sheet in a terminal."""

import json

from warptable.engine.wording import count
from warptable.games.rpg.rules.characters.character import Character
from warptable.games.rpg.rules.characters.sheet import sheet_of
from warptable.games.rpg.rules.content.effects import STATS
from warptable.games.rpg.rules.content.library import Library
from warptable.games.rpg.rules.content.packs import Ability, Entry
from warptable.games.rpg.screens.sheets import DERIVED, SheetView, sheet_view
from warptable.kit.console import complain, say


def show(library: Library, character: Character, *, as_json: bool) -> None:
    sheet = sheet_of(library, character)
    view = sheet_view(sheet)
    for problem in view.problems:
        complain(f"Warning: {problem.text}")
    if as_json:
        derived = {number.replace("-", "_"): sheet[number] for number in DERIVED}
        say(json.dumps({"name": character.name, "stats": {s: sheet[s] for s in STATS}, **derived}))
        return

    say(f"{character.name}: {view.background}")
    for numbers in (view.stats, view.derived):
        say()
        for name, number in numbers:
            say(f"  {name:<15}{number.total:>3}   {number}")
    say()
    for entry in view.features:
        say(f"  {described(view, entry)}")
    chosen = (
        f"{name.replace('-', ' ').capitalize()}: {each}" for name, each in character.choices.items()
    )
    for line in (*view.own_flaws, *chosen, *view.reminders, *character.notes.splitlines()):
        say(f"  {' '.join(line.split())}")
    say()
    for stack, item in view.carried:
        say(f"  {library.title(item)} ×{stack.count}{' (equipped)' * stack.equipped}")
    coins = count(character.coins, "coin")
    say(f"  {coins}, and {view.load.total} of {sheet['slots']} slots filled")
    say(f"  {view.spare_xp} XP to spend")


def described(view: SheetView, entry: Entry) -> str:
    """`Blast (1 FP): A spell.`, on one line."""
    fp = view.fp(entry) if isinstance(entry, Ability) else 0
    title = view.library.title(entry) + (f" ({fp} FP)" if fp else "")
    return f"{title}: {' '.join(entry.text.split())}" if entry.text else title
