"""A game's own pages, away from any table, and the files that they keep for a browser."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Any, NamedTuple, Protocol, TypeAlias

from warptable.engine.errors import WarptableError
from warptable.kit.forms import Form


class NoSuchPageError(WarptableError):
    pass


class UserFiles(Protocol):
    def files(self, kind: str) -> dict[str, bytes]:
        """The files of this kind by key, the oldest first."""

    def put(self, kind: str, key: str, saved: bytes) -> None: ...

    def remove(self, kind: str, key: str) -> None: ...


class Visit(NamedTuple):
    path: tuple[str, ...]
    query: Mapping[str, str]
    form: Form | None
    files: UserFiles
    random: Random
    table_state: Any = None
    """With `?for=CODE`, that table's state as this browser may know it."""


class Page(NamedTuple):
    """A template to render. In reply to a form, it is the part of the page to redraw."""

    template: str
    context: dict[str, Any]
    whole: str = ""
    """The page that has this part, for a form that was sent with no script."""


class Go(NamedTuple):
    path: str


class Download(NamedTuple):
    name: str
    saved: bytes


Reply: TypeAlias = Page | Go | Download


class Pages(NamedTuple):
    """One function that answers every visit under `/w/GAME/`, and the home page's link to it."""

    label: str
    visit: Callable[[Visit], Reply]
