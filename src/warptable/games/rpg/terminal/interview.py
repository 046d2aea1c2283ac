"""Building a character by question and answer."""

from collections.abc import Callable, Mapping
from random import Random

import rich_click as click
from msgspec import to_builtins
from msgspec.structs import replace

from warptable.engine.errors import ProblemsError, WarptableError
from warptable.engine.names import matching, read_name
from warptable.engine.wording import listing, quote, suggestion, whole_number
from warptable.games.rpg.rules.characters import legality
from warptable.games.rpg.rules.characters.character import Character
from warptable.games.rpg.rules.characters.files import read_character, tidied
from warptable.games.rpg.rules.characters.inventory import with_kit
from warptable.games.rpg.rules.characters.sheet import sheet_of
from warptable.games.rpg.rules.characters.surprise import roll_stats, surprise
from warptable.games.rpg.rules.content.effects import STATS, Number, label
from warptable.games.rpg.rules.content.library import Library
from warptable.games.rpg.rules.content.packs import Kind
from warptable.games.rpg.screens.sheets import sheet_view
from warptable.games.rpg.terminal.sheets import described
from warptable.kit.console import complain, say

SHOWN: tuple[Number, ...] = (*STATS, "hp", "fp")
LATER = "later"
IN_ORDER = listing(map(label, STATS))


def build(library: Library, random: Random, *, is_a_surprise: bool) -> Character:
    character = surprise(library, random) if is_a_surprise else _Interview(library, random).hold()
    return tidied(library, with_kit(library, character))


class _Interview:
    """Each answer is tried on the character, and asked again if the rules object."""

    def __init__(self, library: Library, random: Random) -> None:
        self._library, self._random = library, random
        self._character = surprise(library, random)

    def hold(self) -> Character:
        say("Press Enter at any question to take what is in brackets.")
        drawn = self._character
        self._character = replace(drawn, perks=(), flaws=(), choices={}, points={})
        self._ask("Name", drawn.name, lambda typed: {"name": read_name(typed, "name")})
        self._offer("races")
        self._ask("Race", drawn.race or "", lambda typed: {"race": self._pick("races", typed)})
        self._offer("hometowns")
        self._ask(
            "Hometown", drawn.hometown or "", lambda t: {"hometown": self._pick("hometowns", t)}
        )
        self._tally()
        say()
        say(f"Spend {legality.STARTING_POINTS} points on {IN_ORDER}, as in 2 0 0 2 1 2.")
        say('Or "roll" for the table\'s dice, or "dice" and the six that you rolled.')
        self._ask("Stats", "roll", self._stats)
        self._tally()
        self._offer("perks")
        self._offer("flaws")
        say("Give a perk and a flaw, with a comma between. A flaw may be in your own words.")
        self._ask("Perk, flaw", ", ".join(drawn.perks + drawn.flaws) or "none", self._pair)
        self._tally()
        while self._character.perks and self._ask("Another", "none", self._pair):
            self._tally()
        for offer in sheet_of(self._library, self._character).offers:
            self._choose(str(offer.choose), offer.options)
        say()
        return self._character

    def _ask(self, question: str, usual: str, read: Callable[[str], Mapping[str, object]]) -> bool:
        """Did the answer change anything?"""
        while True:
            try:
                changes = read(click.prompt(question, default=usual))
                self._character = read_character(
                    self._library, to_builtins(self._character) | changes
                )
            except WarptableError as error:
                complain(str(error))
            else:
                return bool(changes)

    def _tally(self) -> None:
        sheet = sheet_of(self._library, self._character)
        say(", ".join(f"{label(each)} {sheet[each]}" for each in SHOWN))

    def _choose(self, name: str, options: tuple[str, ...]) -> None:
        def read(typed: str) -> Mapping[str, object]:
            return {} if typed == LATER else {"choices": self._character.choices | {name: typed}}

        question = name.replace("-", " ").capitalize()
        if options:
            question += f" ({listing(options, 'or')})"
        self._ask(question, options[0] if options else LATER, read)

    def _offer(self, kind: Kind) -> None:
        view = sheet_view(sheet_of(self._library, self._character))
        say()
        say(f"{kind.capitalize()}:")
        for entry in self._library.all(kind).values():
            say(f"  {described(view, entry)}")
            for ability in view.granted(entry):
                say(f"    {described(view, ability)}")

    def _pick(self, kind: Kind, typed: str) -> str:
        known = self._library.all(kind)
        if len(found := matching(typed, known, begun=True)) > 1:
            raise ProblemsError([f"{quote(typed)} could be {listing(found, 'or')}."])
        if not found:
            raise ProblemsError([f"{quote(typed)} is not one of them. {suggestion(typed, known)}"])
        return found[0]

    def _stats(self, typed: str) -> Mapping[str, object]:
        words = typed.lower().replace(",", " ").split()
        if words == ["roll"]:
            return {"points": None, "rolls": roll_stats(self._random)}
        method, numbers = ("rolls", words[1:]) if words[:1] == ["dice"] else ("points", words)
        if len(numbers) != len(STATS):
            raise ProblemsError([f"Give six numbers, for {IN_ORDER}."])
        table = dict(zip(STATS, map(whole_number, numbers), strict=True))
        return {"points": None, method: {s: n for s, n in table.items() if n or method == "rolls"}}

    def _pair(self, typed: str) -> Mapping[str, object]:
        if typed.strip().lower() == "none":
            return {}
        perk, _, flaw = map(str.strip, typed.partition(","))
        flaws = [flaw] if flaw else []
        if matching(flaw, self._library.flaws, begun=True):
            flaws = [self._pick("flaws", flaw)]
        perks = [*self._character.perks, self._pick("perks", perk)]
        return {"perks": perks, "flaws": [*self._character.flaws, *flaws]}
