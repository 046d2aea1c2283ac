"""Words for checks and contests, and for what befalls a roll before it is made."""

from warptable.engine.wording import listing
from warptable.games.rpg.rules.content.effects import label
from warptable.games.rpg.rules.play.events import rolls as did
from warptable.games.rpg.screens.narration.sentences import about
from warptable.kit.presenter import Line

DEGREES = {
    "triumph": "a triumph!",
    "success": "a success.",
    "failure": "a failure.",
    "disaster": "a disaster!",
}


def line(event: did.RollEvent) -> Line:
    match event:
        case did.CheckCalled(rollers, stat):
            names = listing(each.name for each in rollers)
            return Line(f"The GM calls for a {label(stat)} check from {names}.", rule=6)
        case did.CheckOffered(who, stat, topic):
            return about(who, f"offers a {label(stat)} check{f': {topic}' if topic else ''}")
        case did.CheckCancelled(who):
            return Line(f"{who.name}'s check is called off.")
        case did.RollWithdrawn(roller=roller, kind=kind, gone=gone):
            cost = ", at no cost" if kind == "attack" else ""
            why = f"{gone} has left" if gone else "it can no longer be made"
            return Line(f"{roller}'s {kind} is withdrawn{cost}: {why}.")
        case did.Checked():
            return _check(event)

        case did.ContestCalled() | did.ContestWon() | did.ContestTied():
            return _contest(event)
    return _timed_hit(event)


def _contest(event: did.ContestEvent) -> Line:
    match event:
        case did.ContestCalled(who, rival):
            return Line(f"The GM calls for a contest between {who.name} and {rival.name}.", rule=9)
        case did.ContestWon(who, loser):
            return Line(f"{who.name} wins the contest with {loser.name}.", rule=9)
        case did.ContestTied(who, rival):
            return Line(f"{who.name} and {rival.name} tie, so the GM settles it.", rule=9)


def _timed_hit(event: did.TimedHitEvent) -> Line:
    match event:
        case did.RollDescribed(who, description):
            return about(who, f"describes it: “{description}”")
        case did.TimedHitEarned(who, bonus):
            return about(who, f"earns a Timed Hit of +{bonus}", 10)
        case did.VoteCalled(who, bonus):
            return Line(f"The GM puts +{bonus} for {who.name} to a vote.", rule=10)
        case did.VoteClosed(who, has_passed, bonus):
            outcome = "passes" if has_passed else "fails"
            return Line(f"The vote {outcome}: {who.name} has +{bonus}.", rule=10)


def _check(check: did.Checked) -> Line:
    who, topic = check.who, check.about
    if check.stat:
        topic = f"{label(check.stat)} ({topic})" if topic else label(check.stat)
    text = f"{who.name} rolls {'in secret ' if check.is_secret else ''}for {topic}"
    if check.roll:
        text += f": {check.roll} = {check.roll.total}"
    if check.degree is None:
        return Line(f"{text}.", who.seat, 9, is_news=True)
    if check.difficulty is not None:
        text += f", against {check.difficulty}"
    rule = 7 if check.degree in ("triumph", "disaster") else 6
    return Line(f"{text}. It is {DEGREES[check.degree]}", who.seat, rule, is_news=True)
