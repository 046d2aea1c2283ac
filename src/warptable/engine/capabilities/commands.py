"""Commands: answers that may come at any time, and reply to no prompt."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from typing import Any, Generic, TypeAlias, TypeGuard

from warptable.engine.game import Capability, Event, StateT

Command: TypeAlias = dict[str, Any]
"""`do` names it. `by` names the player who gave it, and with no `by` it is the host's."""


class Commands(Capability, ABC, Generic[StateT]):
    """The game has commands of its own."""

    @abstractmethod
    def read_command(self, state: StateT, command: Command) -> Command:
        """Check a command, and give it in the form that `carry_out` and records use."""

    @abstractmethod
    def carry_out(self, state: StateT, command: Command) -> tuple[StateT, Sequence[Event]]:
        """The next state, and what happened. It may raise `IllegalAnswerError`."""

    @abstractmethod
    def question(self, state: StateT) -> Hashable:
        """What is being asked. A command that leaves this the same makes no answer stale."""


def is_command(answer: object) -> TypeGuard[Command]:
    return isinstance(answer, dict) and "do" in answer


def signed(command: Command, player: str) -> Command:
    """The command as this player's, whoever it claimed to be from."""
    return {**command, "by": player}
