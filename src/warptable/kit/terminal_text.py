"""How a game is shown and answered in a terminal."""

from collections.abc import Hashable, Iterable
from typing import Any, Generic, TypeVar

from warptable.engine.errors import MalformedAnswerError
from warptable.engine.names import matching
from warptable.engine.prompts import Prompt
from warptable.engine.wording import MOST_LISTED, listing, quote, whole_number
from warptable.kit.presenter import AnyPresenter

PresenterT = TypeVar("PresenterT", bound=AnyPresenter)


class TerminalText(Generic[PresenterT]):
    """By default an answer is typed as its button's label, or the beginning of that."""

    def __init__(self, presenter: PresenterT) -> None:
        self.presenter = presenter

    def board(self, state: Any) -> Iterable[str]:
        """What the terminal shows below the standings."""
        return ()

    def moment(self, state: Any) -> Hashable:
        """The board is shown again when this changes, as it is when someone else is asked."""
        return None

    def menu(self, state: Any, prompt: Prompt) -> Iterable[str]:
        """What the terminal lists before it asks."""
        return ()

    def typing_help(self, state: Any, prompt: Prompt) -> str:
        """What the terminal says can be typed."""
        if len(prompt.options) > MOST_LISTED:
            return 'a name, or "list"'
        return " / ".join(self.presenter.label(state, prompt, option) for option in prompt.options)

    def read_typed(self, state: Any, prompt: Prompt, typed: str) -> object:
        """The option that these words, or their beginning, name. If none, the rules say why."""
        if isinstance(number := whole_number(typed), int) and int in map(type, prompt.options):
            return number
        labels = {self.presenter.label(state, prompt, option): option for option in prompt.options}
        meant = matching(typed, labels, begun=True)
        if 1 < len(meant) <= MOST_LISTED:
            raise MalformedAnswerError(f"{quote(typed)} could be {listing(meant, 'or')}.")
        return labels[meant[0]] if len(meant) == 1 else typed


AnyTerminalText = TerminalText[Any]
