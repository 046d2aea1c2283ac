"""Warptable's public Python interface. Anything not named here may change between releases."""

from warptable.engine.errors import (
    AnswerError,
    IllegalAnswerError,
    MalformedAnswerError,
    RecordError,
    SetupError,
    WarptableError,
)
from warptable.engine.match import Match, replay, start
from warptable.engine.prompts import Prompt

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
