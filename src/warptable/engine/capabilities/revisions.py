"""Revisions of a game's rules, so that a correction never changes an old record."""

from collections.abc import Sequence
from typing import Any, ClassVar, Generic

from msgspec.structs import replace

from warptable.engine.capabilities.commands import Command
from warptable.engine.errors import IllegalAnswerError, MalformedAnswerError
from warptable.engine.game import AnyGame, Capability, Event, StateT
from warptable.engine.wording import quote

UPDATE_RULES = "update-rules"


class RulesUpdated(Event, frozen=True):
    revision: int


class Revisions(Capability, Generic[StateT]):
    """The state has a field `revision`, with the default 1, and corrected rules ask for it."""

    newest_revision: ClassVar[int] = 1

    def under_revision(self, state: StateT, revision: int) -> StateT:
        """The state under these rules. Override it where a correction must also mend the state."""
        return replace(state, revision=revision)


def newest_revision(game: AnyGame) -> int:
    return revisions.newest_revision if (revisions := Revisions.of(game)) else 1


def revision_of(game: AnyGame, state: Any) -> int:
    return state.revision if game.has(Revisions) else 1


def update_rules(
    game: Revisions, state: Any, command: Command
) -> tuple[Command, Any, Sequence[Event]]:
    """Carry out `update-rules`, which only ever moves a game on."""
    to = command.get("to")
    if "by" in command:
        raise IllegalAnswerError("Only the host can update the rules.")
    if type(to) is not int or command.keys() != {"do", "to"}:
        raise MalformedAnswerError(f'"{UPDATE_RULES}" takes only "to", the number of a revision.')
    if to > game.newest_revision:
        raise IllegalAnswerError(
            f"This Warptable has these rules up to revision {game.newest_revision}, "
            f"not {quote(to)}. Update Warptable."
        )
    if to < state.revision:
        raise IllegalAnswerError(
            f"The game is under revision {state.revision}, and cannot go back."
        )
    events = [RulesUpdated(to)] if to > state.revision else []
    return {"do": UPDATE_RULES, "to": to}, game.under_revision(state, to), events
