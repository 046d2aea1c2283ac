"""What can happen in a game."""

from warptable.engine.game import Event


class Shuffled(Event, frozen=True):
    """The last fighter of a shuffled track has been drawn."""

    fighters: tuple[str, ...]


class PickedItem(Event, frozen=True):
    seat: int
    item: str
    is_drawn: bool = False
    """The picker had left."""


class PickedStage(Event, frozen=True):
    seat: int
    stage: str
    is_drawn: bool = False


class StageChosen(Event, frozen=True):
    stage: str
    loser: int | None


class StageStruck(Event, frozen=True):
    stage: str


class FighterDrawn(Event, frozen=True):
    seat: int
    fighter: str


class Placed(Event, frozen=True):
    """One player's result in a match. After the last match, nobody has steps or a path."""

    seat: int
    fighter: str
    place: int
    tied: bool
    start: int
    steps: int = 0
    mercy: bool = False
    path: tuple[int, ...] = ()
    shuffled_fighter: str | None = None
    """On a shuffled track, the fighter of the space that they end on."""


class SetOutLate(Event, frozen=True):
    seat: int
    space: int
    shuffled_fighter: str | None = None


class Won(Event, frozen=True):
    seat: int
    is_on_time: bool = False


RaceEvent = (
    Shuffled
    | PickedItem
    | PickedStage
    | StageChosen
    | StageStruck
    | FighterDrawn
    | Placed
    | SetOutLate
    | Won
)
