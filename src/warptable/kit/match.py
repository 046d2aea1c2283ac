"""The public way to play from Python."""

from collections.abc import Mapping, Sequence
from typing import Any

from warptable.engine.capabilities.commands import is_command
from warptable.engine.capabilities.revisions import revision_of
from warptable.engine.errors import AnswerError
from warptable.engine.names import read_new_players
from warptable.engine.position import Played, Position
from warptable.engine.prompts import Answer, Prompt
from warptable.engine.records import read_record, write_record
from warptable.kit.registry import set_up
from warptable.kit.wrong_files import must_carry_the_right_files


class Match:
    """A game in progress. Get one from `start` or `replay`."""

    def __init__(self, position: Position) -> None:
        self._position = position
        self._answers: list[Answer] = []
        self._revision = revision_of(position.game, position.state)

    @property
    def prompt(self) -> Prompt | None:
        """What must be answered next, or None once the game is over."""
        return self._position.prompt

    def answer(self, answer: object) -> None:
        """Answer the prompt, or give a command. A wrong answer raises `AnswerError`."""
        try:
            self._keep(self._position.play(answer))
        except AnswerError:
            if is_command(answer):
                must_carry_the_right_files(self._position.game.id, answer)
            raise

    def summary(self) -> dict[str, Any]:
        """Where the game stands, as plain JSON values."""
        return self._position.summary()

    def record(self) -> dict[str, Any]:
        """The game so far, as plain JSON values that `replay` takes."""
        return write_record(self._position.game, self._answers, self._revision)

    def _keep(self, played: Played) -> None:
        self._position = played.position
        self._answers.append(played.answer)


def start(game: str, players: Sequence[str], **options: object) -> Match:
    """Start a game. A wrong game, name or option raises `SetupError`."""
    return Match(Position.opening(set_up(game, read_new_players(players), options)))


def replay(record: Mapping[str, Any]) -> Match:
    """Play a record to its last answer. A wrong one raises `RecordError` or `SetupError`."""
    checked = read_record(record)
    opening = Position.opening(
        set_up(checked.game, checked.players, checked.options), checked.revision
    )
    match = Match(opening)
    for played in opening.play_through(checked.answers):
        match._keep(played)
    return match
