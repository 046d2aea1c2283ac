"""The public way to play from Python."""

from collections.abc import Mapping, Sequence
from typing import Any

from warptable.engine.names import read_new_players
from warptable.engine.position import Position
from warptable.engine.prompts import Answer, Prompt
from warptable.engine.records import read_record, write_record
from warptable.kit.registry import set_up


class Match:
    """A game in progress. Get one from `start` or `replay`."""

    def __init__(self, position: Position, answers: Sequence[Answer] = ()) -> None:
        self._position = position
        self._answers = list(answers)

    @property
    def prompt(self) -> Prompt | None:
        """What must be answered next, or None once the game is over."""
        return self._position.prompt

    def answer(self, answer: object) -> None:
        """Answer the prompt. A wrong answer raises `AnswerError` and changes nothing."""
        played = self._position.play(answer)
        self._position = played.position
        self._answers.append(played.answer)

    def summary(self) -> dict[str, Any]:
        """Where the game stands, as plain JSON values."""
        return self._position.summary()

    def record(self) -> dict[str, Any]:
        """The game so far, as plain JSON values that `replay` takes."""
        return write_record(self._position.game, self._answers)


def start(game: str, players: Sequence[str], **options: object) -> Match:
    """Start a game. A wrong game, name or option raises `SetupError`."""
    return Match(Position.opening(set_up(game, read_new_players(players), options)))


def replay(record: Mapping[str, Any]) -> Match:
    """Play a record to its last answer. A wrong one raises `RecordError` or `SetupError`."""
    checked = read_record(record)
    opening = Position.opening(set_up(checked.game, checked.players, checked.options))
    position, answers = opening, []
    for played in opening.play_through(checked.answers):
        position = played.position
        answers.append(played.answer)
    return Match(position, answers)
