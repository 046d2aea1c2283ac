"""Warptable's public Python interface. Anything not named here may change between releases."""

from warptable.engine.errors import (
    AnswerError,
    IllegalAnswerError,
    MalformedAnswerError,
    RecordError,
    SetupError,
    WarptableError,
)
from warptable.engine.prompts import Prompt
from warptable.kit.match import Match, replay, start

__all__ = [
    "AnswerError",
    "IllegalAnswerError",
    "MalformedAnswerError",
    "Match",
    "Prompt",
    "RecordError",
    "SetupError",
    "WarptableError",
    "replay",
    "start",
]
