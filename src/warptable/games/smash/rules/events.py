"""What can happen in a game."""

from warptable.engine.game import Event


class PickedItem(Event, frozen=True):
    seat: int
    item: str


class PickedStage(Event, frozen=True):
    seat: int
    stage: str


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


class Won(Event, frozen=True):
    seat: int


RaceEvent = PickedItem | PickedStage | StageChosen | StageStruck | FighterDrawn | Placed | Won
