"""What the party chooses, and what comes of it."""

from warptable.engine.game import Event


class RunnerChanged(Event, frozen=True):
    is_the_table: bool


class BallotCast(Event, frozen=True):
    player: str
    seat: int
    choice: str


class ChoiceMade(Event, frozen=True):
    choice: str
    is_by_lot: bool


class Told(Event, frozen=True):
    text: str


class Rested(Event, frozen=True):
    pass


class FightSettled(Event, frozen=True):
    scene: str
    is_won: bool
    is_a_stand_off: bool
    reaction: str = ""


class StoryEnded(Event, frozen=True):
    scene: str
    title: str
    is_good: bool


VotingEvent = BallotCast | ChoiceMade
PlotEvent = RunnerChanged | VotingEvent | Told | Rested | FightSettled | StoryEnded
