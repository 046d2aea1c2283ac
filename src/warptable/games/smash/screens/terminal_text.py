"""The game in a terminal."""

from collections.abc import Iterator

from warptable.engine.prompts import Prompt
from warptable.games.smash.rules.state import Race
from warptable.games.smash.screens.presenter import SmashPresenter
from warptable.games.smash.screens.typed_results import read_order
from warptable.kit.terminal_text import TerminalText


class SmashTerminalText(TerminalText[SmashPresenter]):
    def board(self, race: Race) -> Iterator[str]:
        if race.shuffled:
            yield f"Board: {', '.join(race.shuffled)}."
        if race.stage and not race.winners and not self.presenter.game.is_shuffling(race):
            settings = ", ".join(self.presenter.console_settings)
            yield f"Stage: {self.presenter.stage(race)}. {settings}."
            yield f"Items: {self.presenter.item_switches(race)}."

    def typing_help(self, race: Race, prompt: Prompt) -> str:
        if prompt.topic == "shuffle":
            return 'a name, "list", or "roll" to have the table shuffle'
        if prompt.topic != "result":
            return super().typing_help(race, prompt)
        seats = " ".join(f"{seat}:{name}" for seat, name in enumerate(prompt.options, start=1))
        return f'{seats} | first to last, = for a tie, or "strike"'

    def read_typed(self, race: Race, prompt: Prompt, typed: str) -> object:
        if prompt.topic != "result":
            return super().read_typed(race, prompt, typed)
        if typed.lower() == "strike":
            return {"strike": race.stage}
        return read_order(typed, prompt.options)
