"""How a table treats some of a game's prompts and answers."""

from abc import ABC, abstractmethod
from typing import ClassVar

from warptable.engine.game import AnyGame, Capability
from warptable.engine.prompts import Answer


class FollowUps(Capability):
    """Some chances need no button, such as the second of two dice. Pages roll them unasked."""

    follow_up_topics: ClassVar[frozenset[str]]


class HostOnlyAnswers(Capability, ABC):
    """Some answers to a prompt that anyone may answer are the host's alone."""

    @abstractmethod
    def is_for_the_host(self, answer: Answer) -> bool:
        """May only the host give this answer, which `read` has accepted?"""


def follow_up_topics(game: AnyGame) -> frozenset[str]:
    return follow_ups.follow_up_topics if (follow_ups := FollowUps.of(game)) else frozenset()
