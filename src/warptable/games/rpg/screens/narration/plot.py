"""Words for what the party chooses, and what comes of it."""

from warptable.games.rpg.rules.play.events import plot as did
from warptable.games.rpg.rules.progress import ABSTAIN
from warptable.kit.presenter import Line


def line(event: did.PlotEvent) -> Line:
    match event:
        case did.RunnerChanged(is_the_table):
            words = (
                "The table runs the story now." if is_the_table else "The host takes over as GM."
            )
        case did.BallotCast() | did.ChoiceMade():
            return _voting(event)
        case did.Told(text):
            words = text
        case did.Rested():
            words = "Everyone has all their HP and FP again."
        case did.FightSettled(is_a_stand_off=True):
            return Line("Nobody is winning, so the party gives way.", rule=34)
        case did.FightSettled(is_won=is_won):
            words = "The party wins!" if is_won else "The party is beaten."
        case did.StoryEnded(title=title):
            words = f"The end: {title}."
    return Line(words)


def _voting(event: did.VotingEvent) -> Line:
    if isinstance(event, did.BallotCast):
        vote = "abstains" if event.choice == ABSTAIN else f"votes: {event.choice}"
        return Line(f"{event.player} {vote}", event.seat)
    chooser = "The dice choose" if event.is_by_lot else "The party chooses"
    return Line(f"{chooser}: {event.choice}", rule=31 if event.is_by_lot else None)
