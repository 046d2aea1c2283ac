"""Refusals. Each message is written for the person at the table, and names the cause."""

from collections.abc import Sequence


class WarptableError(ValueError):
    """Something was refused, and nothing changed."""

    def reworded(self, message: str) -> "WarptableError":
        """The same sort of refusal, in other words."""
        return type(self)(message)

    @property
    def for_a_page(self) -> str:
        """The message for someone who sees labels, and not the names that programs use."""
        return str(self)


class SetupError(WarptableError):
    """The game, the players or an option cannot be used."""


class OptionError(SetupError):
    """A refusal that names an option, which programs and pages know by different words."""

    def __init__(self, message: str, labelled: str = "") -> None:
        super().__init__(message)
        self._labelled = labelled or message

    @property
    def for_a_page(self) -> str:
        return self._labelled


class ProblemsError(SetupError):
    """Someone's file has things wrong with it. They are listed together, to be mended in one go."""

    MOST_LISTED = 40

    def __init__(self, problems: Sequence[str]) -> None:
        self.problems = list(dict.fromkeys(problems))
        lines = self.problems[: self.MOST_LISTED]
        if more := len(self.problems) - len(lines):
            lines.append(f"And {more} more.")
        listed = "\n- ".join([f"It has {len(self.problems)} problems:", *lines])
        super().__init__(listed if len(lines) > 1 else lines[0])

    def __reduce__(self) -> tuple[type["ProblemsError"], tuple[list[str]]]:
        """It may be raised in a worker process, and is made again from its problems."""
        return type(self), (self.problems,)

    def reworded(self, message: str) -> SetupError:
        return SetupError(message)


class AnswerError(WarptableError):
    """The answer was not accepted."""


class MalformedAnswerError(AnswerError):
    """It is not the sort of answer that the prompt takes: a word for a die roll, say."""


class IllegalAnswerError(AnswerError):
    """It is the right sort of answer, but the rules do not allow it now."""


class RecordError(WarptableError):
    """A record cannot be read, or breaks the rules."""
