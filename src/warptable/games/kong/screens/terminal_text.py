"""The climb in a terminal."""

from collections.abc import Iterator

from warptable.engine.errors import MalformedAnswerError
from warptable.engine.prompts import Prompt
from warptable.engine.wording import listing, quote, whole_number
from warptable.games.kong.rules import cards
from warptable.games.kong.rules.state import Site
from warptable.games.kong.screens.diagram import diagram
from warptable.games.kong.screens.narration import card_name
from warptable.games.kong.screens.presenter import KongPresenter
from warptable.kit.drawing import initial
from warptable.kit.terminal_text import TerminalText


class KongTerminalText(TerminalText[KongPresenter]):
    def board(self, site: Site) -> Iterator[str]:
        yield from diagram(
            self.presenter.game.board, site, [initial(name) for name in self.presenter.game.players]
        )
        for name, climber in zip(self.presenter.game.players, site.climbers, strict=True):
            hand = listing(map(card_name, cards.spread(climber.hand)))
            yield f"{name} holds {hand or 'no card'}."

    def menu(self, site: Site, prompt: Prompt) -> Iterator[str]:
        if tip := self.presenter.tip(site, prompt):
            yield f"Tip: {tip}"
        if prompt.kind == "choice":
            for number, option in enumerate(prompt.options, start=1):
                yield f"  {number}) {self.presenter.label(site, prompt, option)}"

    def typing_help(self, site: Site, prompt: Prompt) -> str:
        if prompt.kind == "choice":
            return f"1 to {len(prompt.options)}"
        return super().typing_help(site, prompt)

    def read_typed(self, site: Site, prompt: Prompt, typed: str) -> object:
        number = whole_number(typed)
        if prompt.kind == "choice" and number in range(1, len(prompt.options) + 1):
            return prompt.options[int(number) - 1]
        if prompt.topic != "route":
            return super().read_typed(site, prompt, typed)
        routes = [route for route in prompt.options if route[-1] == typed.lower()]
        if len(routes) != 1:
            why = "has more than one route" if routes else "is not within reach"
            raise MalformedAnswerError(f"{quote(typed)} {why}. Type a route's number.")
        return routes[0]
