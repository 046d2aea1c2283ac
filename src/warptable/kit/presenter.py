"""How a game is put into words and pictures. A presenter describes; it never decides a rule."""

import pkgutil
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import force_setattr

from warptable.engine.errors import MalformedAnswerError
from warptable.engine.game import HOST, AnyGame, Event, Viewer
from warptable.engine.names import matching
from warptable.engine.options import Option
from warptable.engine.prompts import Answer, Prompt
from warptable.engine.wording import MOST_LISTED, listing, quote, whole_number
from warptable.kit.cues import Cue, Point
from warptable.kit.forms import Form

GameT = TypeVar("GameT", bound=AnyGame)
StateT = TypeVar("StateT")


class Line(Struct, frozen=True):
    """A line of the log, with the number of the rule that explains it."""

    text: str
    seat: int | None = None
    rule: int | None = None
    is_news: bool = False
    """It befell this seat, so their own screen repeats it until they next answer."""

    def __post_init__(self) -> None:
        if self.text.endswith(".."):  # A name such as "Bowser Jr." has ended the sentence already.
            force_setattr(self, "text", self.text[:-1])


class Standing(Struct, frozen=True):
    seat: int
    place: str
    """Where they are, in a few words."""
    score: str
    """Lives, points or the like."""
    progress: float
    """From 0 at the start to 1 at the finish."""
    out: bool = False


class Presenter(ABC, Generic[GameT, StateT]):
    """Beside its rules a game keeps `rulebook.md`, `templates/` and `static/board.css`.

    docs/architecture.md lists the templates that it must and may have.
    """

    stock_names: ClassVar[tuple[str, ...]] = ("Mario", "Luigi")
    """Who plays if nobody types a name."""
    throws: ClassVar[Mapping[str, str]] = {}
    """For each topic that is a die or a coin, which one."""

    quick_start: ClassVar[tuple[str, Mapping[str, str]] | None] = None
    """If one click can start the game: the button, and the set-up form's fields."""
    is_played_on_the_board: ClassVar[bool] = False
    """A phone opens on the board, and not on the standings."""
    chores_label: ClassVar[str] = ""
    dice_labels: ClassVar[Mapping[str, str]] = {
        "table": "The table rolls",
        "real": "We roll real dice",
    }

    own_regions: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    """For a game with its own `play.html`: what the "host", "tv" and "phone" have on it."""
    workshop_label: ClassVar[str] = ""

    def __init__(self, game: GameT, viewer: Viewer = HOST) -> None:
        self.game = game
        self.viewer = viewer

    @classmethod
    def offer(cls, option: Option, chosen: Mapping[str, Any]) -> Option | None:
        """The option as the set-up form should offer it, given those above it. None hides it."""
        return option

    def doubts(self) -> Iterator[str]:
        """What is allowed in these options, but may be a slip."""
        return iter(())

    @property
    def view_box(self) -> str:
        """The SVG view box that the board and its pieces share, unless it has its own regions."""
        raise NotImplementedError

    @abstractmethod
    def task(self, state: StateT, prompt: Prompt) -> str:
        """What must be done, to follow a name: "roll the die"."""

    @abstractmethod
    def tell(self, event: Event) -> Iterator[Line]:
        """The log's lines for an event."""

    @abstractmethod
    def standings(self, state: StateT) -> list[Standing]:
        """Every player, the leader first."""

    def story(self, events: Sequence[Event]) -> Iterator[Line]:
        """A finished game in a few lines, the first of which says how it was won."""
        return iter(())

    def hint(self, state: StateT, prompt: Prompt) -> str:
        """What hangs on the answer."""
        return ""

    def cues(self, event: Event) -> Iterator[Cue]:
        return iter(())

    def spot(self, place: str, /) -> Point:
        """Where one of the lab's places is drawn."""
        raise NotImplementedError

    def text_board(self, state: StateT) -> Iterable[str]:
        """What the terminal shows below the standings."""
        return ()

    def roll_label(self, prompt: Prompt) -> str:
        """The button that has the table roll."""
        return "Roll the die"

    def label(self, state: StateT, prompt: Prompt, option: Answer) -> str:
        return str(option)

    def menu(self, state: StateT, prompt: Prompt) -> Iterable[str]:
        """What the terminal lists before it asks."""
        return ()

    def typing_help(self, state: StateT, prompt: Prompt) -> str:
        if len(prompt.options) > MOST_LISTED:
            return 'a name, or "list"'
        return " / ".join(self.label(state, prompt, option) for option in prompt.options)

    def read_typed(self, state: StateT, prompt: Prompt, typed: str) -> object:
        """The option that these words, or their beginning, name. If none, the rules say why."""
        if isinstance(number := whole_number(typed), int) and int in map(type, prompt.options):
            return number
        labels = {self.label(state, prompt, option): option for option in prompt.options}
        meant = matching(typed, labels, begun=True)
        if 1 < len(meant) <= MOST_LISTED:
            raise MalformedAnswerError(f"{quote(typed)} could be {listing(meant, 'or')}.")
        return labels[meant[0]] if len(meant) == 1 else typed

    def read_form(self, form: Form) -> object:
        """The answer in a prompt's form, whose buttons carry JSON."""
        return form.json("answer")

    def headline(self, state: StateT, prompt: Prompt) -> str:
        return f"{self.asked(state, prompt)}: {self.task(state, prompt)}"

    def asked(self, state: StateT, prompt: Prompt) -> str:
        return prompt.player or "Everyone"

    def download(self, state: StateT, name: str) -> tuple[str, bytes] | None:
        """A file that this viewer may take away from the table, with its name."""
        return None


AnyPresenter = Presenter[Any, Any]


def presenter_type(game: type[AnyGame]) -> type[AnyPresenter]:
    found: type[AnyPresenter] = pkgutil.resolve_name(game.presenter)
    return found


def presenter_for(game: AnyGame, viewer: Viewer = HOST) -> AnyPresenter:
    return presenter_type(type(game))(game, viewer)


def folder_of(game: type[AnyGame]) -> Path:
    """Where a game keeps its rulebook, templates and static files."""
    return Path(str(files(game.__module__.rsplit(".", 2)[0])))
