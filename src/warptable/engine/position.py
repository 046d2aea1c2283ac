"""A game at one moment. Matches, tables and bots all move from one position to the next."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Self

import msgspec
from msgspec import Struct

from warptable.engine.capabilities.commands import is_command
from warptable.engine.capabilities.revisions import Revisions, newest_revision
from warptable.engine.capabilities.roster import Attendance, attendance_of, seated_for
from warptable.engine.dispatch import run_command
from warptable.engine.errors import AnswerError, IllegalAnswerError, RecordError
from warptable.engine.game import AnyGame, Event
from warptable.engine.prompts import Answer, Prompt


class Position:
    __slots__ = ("game", "prompt", "state")

    def __init__(self, game: AnyGame, state: Any) -> None:
        self.game = game
        self.state = state
        self.prompt = game.prompt(state)

    @classmethod
    def opening(cls, game: AnyGame, revision: int | None = None) -> Self:
        """The start of a game, under the newest revision of its rules unless one is given."""
        state, newest = game.opening(), newest_revision(game)
        if revision is not None and revision > newest:
            raise RecordError(
                f"The record is under revision {revision} of the rules, and this Warptable has up "
                f"to revision {newest}. Update Warptable to open it."
            )
        if revisions := Revisions.of(game):
            state = revisions.under_revision(state, revision or newest)
        return cls(game, state)

    @classmethod
    def load(cls, game: AnyGame, saved: bytes | msgspec.Raw) -> Self:
        """A saved state of this game, whoever had joined by then."""
        state = msgspec.json.decode(saved, type=game.state_type)
        return cls(seated_for(game, state), state)

    def save(self) -> bytes:
        return msgspec.json.encode(self.state)

    def pending(self) -> Prompt:
        if self.prompt is None:
            raise IllegalAnswerError("The game is over, so there is nothing to answer.")
        return self.prompt

    def play(self, answer: object) -> "Played":
        game, prompt = self.game, self.prompt or self.pending()
        if is_command(answer):
            command, state, events = run_command(game, self.state, answer)
            return Played(prompt, command, events, Position(seated_for(game, state), state))
        accepted = game.read(self.state, prompt, answer)
        state, events = game.step(self.state, accepted)
        return Played(prompt, accepted, events, Position(game, state))

    def play_through(self, answers: Iterable[object]) -> Iterator["Played"]:
        """Play a record's answers, naming the first that the rules refuse."""
        position = self
        for number, answer in enumerate(answers, start=1):
            try:
                played = position.play(answer)
            except AnswerError as error:
                raise RecordError(f"The record's answer {number} is wrong: {error}") from error
            position = played.position
            yield played

    @property
    def attendance(self) -> Attendance:
        return attendance_of(self.game, self.state)

    @property
    def winners(self) -> list[str]:
        return [self.game.players[seat] for seat in self.game.winners(self.state)]

    def summary(self) -> dict[str, Any]:
        game, state, away = self.game, self.state, self.attendance.away
        summary = {
            "game": game.id,
            "finished": self.prompt is None,
            "winners": self.winners,
            "prompt": self.prompt and _prompt_summary(self.prompt),
            "players": [
                {"name": name, **game.player_summary(state, seat), "present": seat not in away}
                for seat, name in enumerate(game.players)
            ],
            **game.table_summary(state),
            **({"time_called": True} if self.attendance.is_time_called else {}),
        }
        # The round trip makes tuples lists, and leaves the caller nothing of ours to change.
        return msgspec.json.decode(msgspec.json.encode(summary), type=dict[str, Any])


class Played(Struct, frozen=True):
    """One answer: what was asked, what was accepted, and what came of it."""

    prompt: Prompt
    answer: Answer
    events: Sequence[Event]
    position: Position


def _prompt_summary(prompt: Prompt) -> dict[str, Any]:
    return {
        "kind": prompt.kind,
        "topic": prompt.topic,
        "player": prompt.player,
        "options": prompt.options,
    }
