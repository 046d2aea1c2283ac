"""The race in a terminal."""

from warptable.engine.prompts import Prompt
from warptable.games.world.rules.state import Race
from warptable.games.world.screens.presenter import WorldPresenter, with_one_ups
from warptable.kit.terminal_text import TerminalText


class WorldTerminalText(TerminalText[WorldPresenter]):
    def typing_help(self, race: Race, prompt: Prompt) -> str:
        one_ups = ', then any 1-UPs, as in "c 2"' if prompt.topic == "level" else ""
        return super().typing_help(race, prompt) + one_ups

    def read_typed(self, race: Race, prompt: Prompt, typed: str) -> object:
        result, _, one_ups = typed.replace("+", " ").strip().partition(" ")
        if prompt.topic != "level" or not one_ups:
            return super().read_typed(race, prompt, typed)
        return with_one_ups(super().read_typed(race, prompt, result), one_ups)
