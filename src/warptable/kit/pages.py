"""A game's own pages, away from any table, and the shelf where they keep a browser's files.

A workshop is one function from a `Visit` to a reply. It is served under `/w/GAME/`.
"""

from collections.abc import Mapping
from random import Random
from typing import Any, NamedTuple, Protocol, TypeAlias

from warptable.engine.errors import WarptableError
from warptable.kit.forms import Form


class NoSuchPageError(WarptableError):
    pass


class UserFiles(Protocol):
    def files(self, kind: str) -> dict[str, bytes]:
        """By key, the oldest first."""

    def put(self, kind: str, key: str, saved: bytes) -> None: ...

    def remove(self, kind: str, key: str) -> None: ...


class Visit(NamedTuple):
    path: tuple[str, ...]
    query: Mapping[str, str]
    form: Form | None
    shelf: UserFiles
    random: Random


class Page(NamedTuple):
    """In reply to a form, it is the part of the page to redraw."""

    template: str
    context: dict[str, Any]


class Go(NamedTuple):
    path: str


class Download(NamedTuple):
    name: str
    saved: bytes


Reply: TypeAlias = Page | Go | Download
