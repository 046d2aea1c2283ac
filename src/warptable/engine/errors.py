"""Refusals. Each message is written for the person at the table, and names the cause."""


class WarptableError(ValueError):
    """Something was refused, and nothing changed."""


class SetupError(WarptableError):
    """The game, the players or an option cannot be used."""


class AnswerError(WarptableError):
    """The answer was not accepted."""


class MalformedAnswerError(AnswerError):
    """It is not the sort of answer that the prompt takes: a word for a die roll, say."""


class IllegalAnswerError(AnswerError):
    """It is the right sort of answer, but the rules do not allow it now."""


class RecordError(WarptableError):
    """A record cannot be read, or breaks the rules."""
