"""A whole game as JSON: who played, with which options, and every answer."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from msgspec import UNSET, Struct, UnsetType

from warptable.engine.capabilities.revisions import newest_revision
from warptable.engine.capabilities.roster import starters_of
from warptable.engine.errors import RecordError
from warptable.engine.game import AnyGame
from warptable.engine.options import recorded_options
from warptable.engine.prompts import Answer
from warptable.engine.wording import quote, suggestion

FORMAT = 2
"""Format 2 adds `rules`. A game that began under revision 1 is still written as format 1."""
MOST_ANSWERS = 50_000


class Record(Struct, frozen=True, kw_only=True):
    format: int | UnsetType = UNSET
    game: str
    rules: int | UnsetType = UNSET
    players: list[str]
    options: dict[str, Any] = {}
    answers: list[Any] = []

    @property
    def revision(self) -> int | None:
        """The revision of the rules that it begins under. None is the newest."""
        if self.rules is not UNSET:
            return self.rules
        return 1 if self.format == 1 else None


_SHAPES: dict[str, tuple[tuple[type, ...], str]] = {
    "format": ((int,), "a whole number"),
    "game": ((str,), "the name of a game"),
    "rules": ((int,), "the number of a revision of the rules"),
    "players": ((list, tuple), "a list of names"),
    "options": ((dict,), 'an object, such as {"lives": 3}'),
    "answers": ((list, tuple), "a list"),
}


def read_record(data: object, most_answers: int = MOST_ANSWERS) -> Record:
    """Check a record's shape. Its players, options and answers are checked by playing it."""
    if not isinstance(data, Mapping):
        raise RecordError(f'A record is an object with "game" and "players", not {quote(data)}.')
    _check_format(data.get("format", FORMAT))
    for field, value in data.items():
        if field not in _SHAPES:
            raise RecordError(f"A record has no field {quote(field)}. {suggestion(field, _SHAPES)}")
        types, shape = _SHAPES[field]
        if type(value) not in types:
            raise RecordError(f'The record\'s "{field}" must be {shape}, not {quote(value)}.')
    for field in ("game", "players"):
        if field not in data:
            raise RecordError(f'The record has no "{field}".')
    record = Record(**data)
    _check_rules(record)
    if len(record.answers) > most_answers:
        raise RecordError(f"The record has more than {most_answers:,} answers.")
    return record


def write_record(
    game: AnyGame, answers: Sequence[Answer], revision: int | None = None
) -> dict[str, Any]:
    """The record of a game that began under this revision, or else the newest, as JSON values.

    Default options are written out too, so that the record outlives a change to them.
    """
    revision = revision or newest_revision(game)
    record = Record(
        format=1 if revision == 1 else FORMAT,
        game=game.id,
        rules=UNSET if revision == 1 else revision,
        players=list(starters_of(game)),
        options=recorded_options(game.options),
        answers=list(answers),
    )
    return msgspec.json.decode(msgspec.json.encode(record), type=dict[str, Any])


def _check_rules(record: Record) -> None:
    if record.format == 1 and record.rules is not UNSET:
        raise RecordError('A record with "rules" is in format 2, not format 1.')
    if record.format == FORMAT and record.rules is UNSET:
        raise RecordError('A record in format 2 has "rules", the revision that it begins under.')
    if record.rules is not UNSET and record.rules < 1:
        raise RecordError(f"There is no revision {quote(record.rules)} of the rules.")


def _check_format(version: object) -> None:
    if type(version) is int and version > FORMAT:
        raise RecordError(
            f"The record is in format {quote(version)}, and this Warptable reads up to format "
            f"{FORMAT}. Update Warptable to open it."
        )
    if type(version) is int and version < 1:
        raise RecordError(f"There is no record format {quote(version)}.")
