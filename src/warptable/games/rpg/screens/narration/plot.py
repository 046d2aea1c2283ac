"""Words for what the party chooses, and what comes of it."""

from warptable.games.rpg.rules.play.events import plot as did
from warptable.games.rpg.rules.story.format import ABSTAIN
from warptable.kit.presenter import Line

AFTERMATHS = {
    "pose": "The party wins, and strikes a pose.",
    "look-modest": "The party wins, and says that it was nothing.",
    "groan": "The party is beaten, and makes sure that everyone knows.",
    "play-dead": "The party is beaten, and lies very still.",
}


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
        case did.FightSettled(reaction=reaction):
            words = AFTERMATHS[reaction]
        case did.StoryEnded(title=title):
            words = f"The end: {title}."
    return Line(words)


def _voting(event: did.VotingEvent) -> Line:
    if isinstance(event, did.BallotCast):
        vote = "abstains" if event.choice == ABSTAIN else f"votes: {event.choice}"
        return Line(f"{event.player} {vote}", event.seat)
    chooser = "The dice choose" if event.is_by_lot else "The party chooses"
    return Line(f"{chooser}: {event.choice}", rule=31 if event.is_by_lot else None)
