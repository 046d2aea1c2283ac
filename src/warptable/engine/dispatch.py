"""Hands a command to the capability that it belongs to."""

from collections.abc import Hashable, Sequence
from typing import Any

from warptable.engine.capabilities.commands import Command, Commands
from warptable.engine.capabilities.revisions import (
    UPDATE_RULES,
    Revisions,
    RulesUpdated,
    update_rules,
)
from warptable.engine.capabilities.roster import ROSTER_COMMANDS, Roster, RosterEvent, change_roster
from warptable.engine.errors import MalformedAnswerError
from warptable.engine.game import AnyGame, Event
from warptable.engine.wording import quote, suggestion

EngineEvent = RosterEvent | RulesUpdated
"""What the engine's own commands give. Everyone may know of these."""


def run_command(
    game: AnyGame, state: Any, command: Command
) -> tuple[Command, Any, Sequence[Event]]:
    """The command as records keep it, the state after it, and what happened."""
    do = command["do"]
    if do in ROSTER_COMMANDS and (roster := Roster.of(game)):
        return change_roster(roster, state, command)
    if do == UPDATE_RULES and (revisions := Revisions.of(game)):
        return update_rules(revisions, state, command)
    if own := Commands.of(game):
        accepted = own.read_command(state, command)
        return accepted, *own.carry_out(state, accepted)
    hint = f" {suggestion(do, ROSTER_COMMANDS)}" if game.has(Roster) else ""
    raise MalformedAnswerError(f"This game has no command {quote(do)}.{hint}")


def question(game: AnyGame, state: Any) -> Hashable:
    """What is being asked. A command that leaves this the same makes no answer stale."""
    return own.question(state) if (own := Commands.of(game)) else game.prompt(state)


def every_event_type(game: type[AnyGame]) -> Any:
    """The union of the game's own events and those that its capabilities add."""
    union = game.event_type
    union |= RosterEvent if issubclass(game, Roster) else union
    return union | RulesUpdated if issubclass(game, Revisions) else union
