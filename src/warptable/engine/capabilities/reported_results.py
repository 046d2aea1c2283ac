"""A witness reads a report from a file that the video game wrote, so nobody has to enter it."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from msgspec import Struct

from warptable.engine.prompts import Answer

ReadingT = TypeVar("ReadingT", bound=Struct)


class Verdict(NamedTuple):
    answer: Answer
    """None if the file is passed over."""
    words: str
    """The answer in words, or why there is none."""
    doubts: tuple[str, ...] = ()
    """With any, a person must confirm it."""


class Witness(ABC, Generic[ReadingT]):
    """A reading has an `id`, which is the same whenever the same match is read."""

    reading_type: ClassVar[type[Struct]]
    ports: ClassVar[range]

    @staticmethod
    @abstractmethod
    def read(saved: bytes) -> Any:
        """A reading of any file at all. It may be slow, so it is run in a worker process."""

    @abstractmethod
    def judge(self, state: Any, ports: tuple[int, ...], reading: ReadingT) -> Verdict:
        """`ports` has each seat's controller port."""

    def combine(self, earlier: ReadingT, later: ReadingT) -> ReadingT | None:
        """The two as one, if the later only finishes the match that the earlier began."""
        return None
