"""A game at one moment. Matches, tables and bots all move from one position to the next."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Self

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from warptable.engine.errors import AnswerError, IllegalAnswerError, RecordError
from warptable.engine.game import AnyGame, Event, Viewer
from warptable.engine.prompts import Answer, Prompt


class Position:
    __slots__ = ("game", "prompt", "state")

    def __init__(self, game: AnyGame, state: Any) -> None:
        self.game = game
        self.state = state
        self.prompt = game.prompt(state)

    @classmethod
    def opening(cls, game: AnyGame) -> Self:
        return cls(game, game.opening())

    @classmethod
    def load(cls, game: AnyGame, saved: bytes | msgspec.Raw) -> Self:
        return cls(game, msgspec.json.decode(saved, type=game.state_type))

    def save(self) -> bytes:
        return msgspec.json.encode(self.state)

    def seen_by(self, viewer: Viewer) -> "Position":
        """For showing, not for playing on."""
        state = self.game.seen_by(self.state, viewer)
        if state is self.state:
            return self
        seen = Position(self.game, state)
        if seen.prompt and seen.prompt.is_for_the_host and seen.prompt.kind == "choice":
            seen.prompt = replace(seen.prompt, options=())
        return seen

    def pending(self) -> Prompt:
        if self.prompt is None:
            raise IllegalAnswerError("The game is over, so there is nothing to answer.")
        return self.prompt

    def play(self, answer: object) -> "Played":
        game, prompt = self.game, self.prompt or self.pending()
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
    def winners(self) -> list[str]:
        return [self.game.players[seat] for seat in self.game.winners(self.state)]

    def summary(self) -> dict[str, Any]:
        game, state = self.game, self.state
        summary = {
            "game": game.id,
            "finished": self.prompt is None,
            "winners": self.winners,
            "prompt": self.prompt and _prompt_summary(self.prompt),
            "players": [
                {"name": name, **game.player_summary(state, seat)}
                for seat, name in enumerate(game.players)
            ],
            **game.table_summary(state),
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
