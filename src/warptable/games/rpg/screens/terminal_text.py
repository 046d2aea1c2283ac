"""A campaign in a terminal."""

import shlex
from collections.abc import Iterator

from warptable.engine.errors import MalformedAnswerError
from warptable.engine.prompts import Answer, Prompt
from warptable.engine.wording import whole_number
from warptable.games.rpg.rules.commands.dispatch import COMMANDS
from warptable.games.rpg.rules.maps.squares import square_name
from warptable.games.rpg.rules.state import Campaign
from warptable.games.rpg.screens.presenter import RpgPresenter
from warptable.kit.forms import Form
from warptable.kit.terminal_text import TerminalText


class RpgTerminalText(TerminalText[RpgPresenter]):
    def board(self, campaign: Campaign) -> Iterator[str]:
        session = self.presenter.game.session(campaign)
        if campaign.progress.is_run_by_table and not campaign.asked:
            yield from filter(None, [campaign.scene.title, campaign.scene.description])
        for figure in self.presenter.cast(campaign):
            sheet = session.sheet(figure)
            notes = [each.status.name for each in figure.conditions]
            notes += [square_name(figure.at)] if figure.at else []
            numbers = f"{figure.hp}/{sheet['hp']} HP, {figure.fp}/{sheet['fp']} FP"
            yield f"{figure.name} ({figure.side}): {', '.join([numbers, *notes])}"

    def menu(self, campaign: Campaign, prompt: Prompt) -> Iterator[str]:
        if prompt.topic == "next":
            yield f"Commands: {', '.join(COMMANDS)}."
        if prompt.topic == "turn" and (figure := campaign.asked):
            words = {
                aim.answer: f"{action.entry.name} ({action.fp} FP): {aim.label}  {aim.preview}"
                for action, aims, _ in self.presenter.choices(
                    self.presenter.game.session(campaign), figure
                )
                for aim in aims
            }
            for number, option in enumerate(_without_moves(prompt), start=1):
                line = words.get(option) or self.presenter.label(campaign, prompt, option)
                yield f"  {number}) {line}".rstrip()

    def typing_help(self, campaign: Campaign, prompt: Prompt) -> str:
        if prompt.topic == "turn":
            moving = ", or as in: move to C4" if campaign.stage.grid else ""
            return f"1 to {len(_without_moves(prompt))}{moving}"
        if prompt.topic == "next":
            return "as in: check who=Kip stat=speed difficulty=6"
        return super().typing_help(campaign, prompt)

    def read_typed(self, campaign: Campaign, prompt: Prompt, typed: str) -> object:
        number, options = whole_number(typed), _without_moves(prompt)
        if prompt.topic == "turn" and number in range(1, len(options) + 1):
            return options[int(number) - 1]
        if typed.partition(" ")[0] not in COMMANDS and prompt.topic != "next":
            return super().read_typed(campaign, prompt, typed)
        try:
            do, *fields = shlex.split(typed)
        except ValueError:
            raise MalformedAnswerError("A quotation mark is not closed.") from None
        return Form([("do", do), *(field.partition("=")[::2] for field in fields)]).data()


def _without_moves(prompt: Prompt) -> list[Answer]:
    return [each for each in prompt.options if not isinstance(each, tuple) or each[0] != "move"]
