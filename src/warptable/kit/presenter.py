"""How a game is put into words and pictures. A presenter describes; it never decides a rule."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import force_setattr

from warptable.engine.capabilities.commands import Command
from warptable.engine.capabilities.secrets import HOST, Viewer
from warptable.engine.game import AnyGame, Event
from warptable.engine.prompts import Answer, Prompt
from warptable.engine.wording import listing
from warptable.kit import default_words
from warptable.kit.cues import Cue, Point
from warptable.kit.forms import Form
from warptable.kit.pages import Download, Page
from warptable.kit.pictures import Cutout, ReadPicture
from warptable.kit.show import AnyShow, Show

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
    progress: float | None = None
    """From 0 at the start to 1 at the finish, in a game that is a race."""
    out: bool = False


class Presenter(Generic[GameT, StateT]):
    """Every member has a default, which is worked out from the game's prompts and summary.

    The states and events that it is given have already had this viewer's secrets taken out.
    """

    throws: ClassVar[Mapping[str, str]] = {"roll": "Die"}
    """For each topic that is a die or a coin, which one."""
    turn_names: ClassVar[tuple[str, str]] = ("turn", "turns")
    round_name: ClassVar[str] = "round"
    keeps_old_dice_in_view: ClassVar[bool] = True
    """The last roll stays on the screen while the next is awaited."""
    roster_rules: ClassVar[tuple[int | None, int | None, int | None]] = (None, None, None)
    """The numbers of its rules for joining, leaving and calling time."""
    is_played_on_the_board: ClassVar[bool] = False
    """A phone opens on the board, and not on the standings."""
    show_type: ClassVar[type[AnyShow]] = Show
    own_regions: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    """For a game with its own `play.html`: what the "host", "tv" and "phone" have on it."""

    def __init__(self, game: GameT, viewer: Viewer = HOST) -> None:
        self.game = game
        self.viewer = viewer

    @property
    def show(self) -> AnyShow:
        return self.show_type(self.game)

    def slow_preparation(self) -> Callable[[], object] | None:
        """Slow work that its board still needs, which a server does off its event loop."""
        return None

    def doubts(self) -> Iterator[str]:
        """What is allowed in these options, but may be a slip."""
        return iter(())

    @property
    def view_box(self) -> str:
        """The SVG view box that the board and its pieces share."""
        return "0 0 1600 1000"

    def task(self, state: StateT, prompt: Prompt) -> str:
        """What must be done, to follow a name: "roll the die"."""
        return default_words.task(prompt, self.throws.get(prompt.topic))

    def tell(self, event: Event) -> Iterator[Line]:
        """The log's lines for an event."""
        yield Line(default_words.event(event, self.game.players), getattr(event, "seat", None))

    def standings(self, state: StateT) -> list[Standing]:
        """Every player, the leader first. By default, the summary's first field is the score."""
        facts = [self.game.player_summary(state, seat) for seat in range(len(self.game.players))]
        return [
            Standing(seat, *default_words.place_and_score(facts[seat]))
            for seat in default_words.ranking(facts, self.game.winners(state))
        ]

    def story(self, events: Sequence[Event]) -> Iterator[Line]:
        """A finished game in a few lines, the first of which says how it was won."""
        return iter(())

    def hint(self, state: StateT, prompt: Prompt) -> str:
        """A line below the headline, on what hangs on the answer."""
        return default_words.facts(self.game.table_summary(state))

    def cues(self, event: Event) -> Iterator[Cue]:
        """How a screen acts out an event."""
        return iter(())

    def spot(self, place: str, /) -> Point:
        """Where one of the lab's places is drawn."""
        raise NotImplementedError

    def roll_label(self, prompt: Prompt) -> str:
        """The button that has the table roll."""
        return "Roll the die"

    def label(self, state: StateT, prompt: Prompt, option: Answer) -> str:
        """An option's button."""
        return str(option).capitalize()

    def read_form(self, form: Form) -> object:
        """The answer in a prompt's form, whose buttons carry JSON."""
        return form.json("answer")

    def headline(self, state: StateT, prompt: Prompt) -> str:
        """Who must do what."""
        return f"{self.asked(state, prompt)}: {self.task(state, prompt)}"

    def ending(self, state: StateT) -> str:
        """The headline once the game is over."""
        winners = [self.game.players[seat] for seat in self.game.winners(state)]
        return f"{listing(winners) or 'Nobody'} {'win' if len(winners) > 1 else 'wins'}!"

    def asked(self, state: StateT, prompt: Prompt) -> str:
        """The name that the headline begins with."""
        return prompt.player or "Everyone"

    def region_inputs(self, state: StateT) -> Mapping[str, object]:
        """For any of its own regions, all of the state that it shows.

        A region is rendered again only when that has changed. One that is left out always is.
        """
        return {}

    def warning(self, state: StateT, command: Command) -> str:
        """The question to ask before a form's command, if that would replace or lose something."""
        return ""

    def panel(self, state: StateT, name: str, query: Form) -> Page | None:
        """What this viewer gets from `/t/CODE/panel/NAME`, which opens over the table."""
        return None

    def download(self, state: StateT, name: str, read: ReadPicture) -> Download | None:
        """A file that this viewer may take away from the table. `read` has secret pictures too."""
        return None

    def picture(self, state: StateT, name: str) -> Cutout | None:
        """What this viewer gets from `/t/CODE/picture/NAME`.

        Browsers keep it, so one name must never stand for two different cutouts.
        """
        return None

    def preview(self, state: StateT, query: Form) -> object:
        """The JSON that this viewer gets from `/t/CODE/preview`, such as what a move would cost."""
        return None


AnyPresenter = Presenter[Any, Any]
