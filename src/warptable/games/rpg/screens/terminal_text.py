"""A campaign in a terminal."""

import shlex
from collections.abc import Hashable, Iterator

from warptable.engine.errors import MalformedAnswerError
from warptable.engine.prompts import Answer, Prompt
from warptable.engine.wording import whole_number
from warptable.games.rpg.rules.commands.dispatch import COMMANDS
from warptable.games.rpg.rules.maps.squares import square_name
from warptable.games.rpg.rules.state import Campaign
from warptable.games.rpg.rules.table_gm.prompts import FLOURISH
from warptable.games.rpg.screens import decisions
from warptable.games.rpg.screens.presenter import RpgPresenter
from warptable.kit.forms import Form
from warptable.kit.terminal_text import TerminalText


class RpgTerminalText(TerminalText[RpgPresenter]):
    def board(self, campaign: Campaign) -> Iterator[str]:
        session = self.presenter.game.session(campaign)
        if campaign.progress.is_run_by_table and not campaign.stage.battle:
            yield campaign.scene.title
            yield from campaign.scene.description.splitlines()
        for figure in self.presenter.cast(campaign):
            sheet = session.sheet(figure)
            notes = [each.status.name for each in figure.conditions]
            notes += [square_name(figure.at)] if figure.at else []
            numbers = f"{figure.hp}/{sheet['hp']} HP, {figure.fp}/{sheet['fp']} FP"
            yield f"{figure.name} ({figure.side}): {', '.join([numbers, *notes])}"

    def moment(self, campaign: Campaign) -> Hashable:
        battle = campaign.stage.battle
        return campaign.progress.is_run_by_table and (campaign.scene, battle and battle.round)

    def menu(self, campaign: Campaign, prompt: Prompt) -> Iterator[str]:
        if prompt.topic == "next":
            yield f"Commands: {', '.join(COMMANDS)}."
        for number, line in enumerate(self._numbered(campaign, prompt).values(), start=1):
            yield f"  {number}) {line}".rstrip()

    def _numbered(self, campaign: Campaign, prompt: Prompt) -> dict[Answer, str]:
        """What can be chosen by its number. Nothing is timed here, so a Timed Hit is steady."""
        if prompt.kind != "choice":
            return {}
        options = ("steady", FLOURISH) if prompt.topic == "timing" else _without_moves(prompt)
        notes = {
            offer.text: f"  ({offer.note})" for offer in campaign.progress.offers if offer.note
        }
        lines = {
            each: self.presenter.label(campaign, prompt, each) + notes.get(each, "")
            for each in options
            if each in prompt.options
        }
        return self._turn(campaign, prompt, lines) if prompt.topic == "turn" else lines

    def _turn(
        self, campaign: Campaign, prompt: Prompt, lines: dict[Answer, str]
    ) -> dict[Answer, str]:
        session, figure = self.presenter.game.session(campaign), campaign.asked
        assert figure
        words = {
            aim.answer: f"{action.entry.name} ({action.fp} FP): {aim.label}  {aim.preview}"
            for action, aims, _ in self.presenter.choices(session, figure)
            for aim in aims
        }
        closer = campaign.progress.is_run_by_table and decisions.closing_in(session, prompt)
        first = {closer: "Close in on the enemy"} if closer else {}
        return first | {option: words.get(option, line) for option, line in lines.items()}

    def typing_help(self, campaign: Campaign, prompt: Prompt) -> str:
        if numbered := self._numbered(campaign, prompt):
            may_move = prompt.topic == "turn" and campaign.stage.grid
            return f"1 to {len(numbered)}{', or as in: move to C4' if may_move else ''}"
        if prompt.topic == "next":
            return "as in: check who=Kip stat=speed difficulty=6"
        return super().typing_help(campaign, prompt)

    def read_typed(self, campaign: Campaign, prompt: Prompt, typed: str) -> object:
        number, options = whole_number(typed), list(self._numbered(campaign, prompt))
        if number in range(1, len(options) + 1):
            return options[int(number) - 1]
        if prompt.topic != "next":
            is_a_command = typed.partition(" ")[0] in COMMANDS
            meant = (
                None
                if is_a_command and "=" in typed
                else super().read_typed(campaign, prompt, typed)
            )
            if prompt.topic == "timing" and meant in prompt.options and meant not in options:
                raise MalformedAnswerError("There is no marker to stop here. Play it steady.")
            if not is_a_command or (prompt.topic == "vote" and meant in options):
                return meant
        try:
            do, *fields = shlex.split(typed)
        except ValueError:
            raise MalformedAnswerError("A quotation mark is not closed.") from None
        return Form([("do", do), *(field.partition("=")[::2] for field in fields)]).data()


def _without_moves(prompt: Prompt) -> list[Answer]:
    return [each for each in prompt.options if not isinstance(each, tuple) or each[0] != "move"]
