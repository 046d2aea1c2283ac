"""A plug-in joins a game's rules to its screens, its lab model and its bots."""

import inspect
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from msgspec import Struct, structs

from warptable.engine.capabilities.revisions import Revisions
from warptable.engine.capabilities.roster import Roster
from warptable.engine.errors import SetupError
from warptable.engine.game import AnyGame, Game
from warptable.engine.options import describe
from warptable.kit.bots import Bots
from warptable.kit.file_kinds import FileKind
from warptable.kit.forms import Form
from warptable.kit.lab_model import AnyModel, Model
from warptable.kit.pages import Pages
from warptable.kit.pictures import Uploaded
from warptable.kit.presenter import AnyPresenter, Presenter
from warptable.kit.reported_results import ReportedResults
from warptable.kit.scorekeeper import AnyScorekeeper, Scorekeeper
from warptable.kit.set_up import SetUp
from warptable.kit.terminal_text import AnyTerminalText, TerminalText
from warptable.kit.upgrades import Upgrade

MOST_PLAYERS = 8


class PluginError(SetupError):
    """An installed game does not keep to the contract."""


@dataclass(frozen=True, eq=False)
class Plugin:
    """What an entry point in the group `warptable.games` names. Only `rules` has no default."""

    rules: type[AnyGame]
    title: str = ""
    pitch: str = ""
    """One sentence for someone choosing a game."""
    needs: str = "nothing else"
    """What the players must bring."""
    folder: Path | None = None
    """Where `rulebook.md`, `screens/templates` and `screens/static` are, if it has any of them."""
    presenter: type[AnyPresenter] = Presenter
    terminal_text: type[AnyTerminalText] = TerminalText
    set_up: SetUp = SetUp()  # noqa: RUF009 (it has no state)
    lab: type[AnyModel] | None = None
    bots: Bots | None = None
    results: ReportedResults[Any, Any] | None = None
    scorekeeper: AnyScorekeeper = Scorekeeper()  # noqa: RUF009 (it has no state)
    pages: Pages | None = None
    read_upload: Callable[[Form], Uploaded] | None = None
    """Reads a form sent to `/t/CODE/upload`. It runs in a worker, so it is a module's function."""
    file_kinds: tuple[FileKind, ...] = ()
    """Its own kinds of file, so that one given in the wrong place is named for what it is."""
    upgrades: tuple[Upgrade, ...] = ()
    """One for each change to how its states are saved, the oldest first."""

    def __post_init__(self) -> None:
        if problems := list(_problems(self)):
            raise PluginError(" ".join(problems))
        object.__setattr__(self, "title", self.title or self.id.capitalize())

    @property
    def id(self) -> str:
        return self.rules.id

    @property
    def state_format(self) -> int:
        """The version of its saved states and events."""
        return 1 + len(self.upgrades)

    @property
    def opponents(self) -> tuple[str, ...]:
        """The bots that can have seats of their own."""
        return tuple(self.bots.by_name) if self.bots and self.bots.are_opponents else ()

    @cached_property
    def model(self) -> type[AnyModel]:
        """Its lab model, or else one in which everyone plays at random."""
        return self.lab or type("RandomPlay", (Model,), {"game_type": self.rules})

    def file(self, *path: str) -> Path | None:
        """A file or folder of its own, if it has that one."""
        return found if self.folder and (found := self.folder.joinpath(*path)).exists() else None


def _problems(plugin: Plugin) -> Iterator[str]:
    rules: Any = plugin.rules
    if not _is_a(rules, Game):
        yield "Its rules must be a subclass of Game."
        return
    if inspect.isabstract(rules):
        yield f"{rules.__name__} must define {', '.join(sorted(rules.__abstractmethods__))}."
    if not re.fullmatch(r"[a-z][a-z0-9-]*", str(getattr(rules, "id", ""))):
        yield f"{rules.__name__}.id must be lower-case letters, digits and hyphens."
    counts = getattr(rules, "player_counts", None)
    if not isinstance(counts, range) or not counts or counts[-1] > MOST_PLAYERS:
        yield f"{rules.__name__}.player_counts must be a range, of {MOST_PLAYERS} at most."
    for part, base in ((plugin.presenter, Presenter), (plugin.lab or Model, Model)):
        if not _is_a(part, base):
            yield f"{part!r} must be a subclass of {base.__name__}."
    yield from _struct_problems(rules)


def _struct_problems(rules: type[AnyGame]) -> Iterator[str]:
    for name in ("state_type", "options_type"):
        struct: Any = getattr(rules, name, None)
        if not _is_a(struct, Struct) or not struct.__struct_config__.frozen:
            yield f"{rules.__name__}.{name} must be a frozen Struct."
            return
    for capability, field in ((Roster, "attendance"), (Revisions, "revision")):
        if issubclass(rules, capability) and field not in rules.state_type.__struct_fields__:
            yield f'With {capability.__name__}, the state needs a field "{field}".'
    for option in structs.fields(rules.options_type):
        if option.required:
            yield f'The option "{option.name}" needs a default.'
    try:
        describe(rules.options_type)
    except TypeError as error:
        yield str(error)


def _is_a(part: object, base: type) -> bool:
    return isinstance(part, type) and issubclass(part, base)
