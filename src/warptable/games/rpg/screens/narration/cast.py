"""Words for figures coming and going, and for the GM's say over them."""

from warptable.games.rpg.rules.content.effects import label
from warptable.games.rpg.rules.play.events import cast as did
from warptable.games.rpg.screens.narration.sentences import about
from warptable.kit.presenter import Line


def line(event: did.CastEvent) -> Line:
    match event:
        case did.Appeared():
            words = "appears"
        case did.HeroArrived(level=level):
            words = f"joins the party, at level {level}"
        case did.FollowerArrived(owner=owner):
            words = f"follows {owner.name}"
        case did.Departed() | did.SightLost():
            words = "leaves" if isinstance(event, did.Departed) else "is out of sight"
        case did.VeilSet(is_on=is_on):
            words = f"has its numbers {'hidden' if is_on else 'revealed'}"
        case did.BotSet(is_on=is_on):
            words = f"is {'now' if is_on else 'no longer'} run by a bot"
        case did.SideSet(side=side):
            words = "takes no side" if side == "neutral" else f"sides with the {side}"
        case did.PlayerSet(player=player):
            words = f"is played by {player or 'the GM'}"
        case did.NumberSet(number=number, to=to):
            words = f"has {_number(number)} set to {to} by the GM"
    return about(event.who, words)


def _number(number: str) -> str:
    if number.startswith("max-"):
        return f"maximum {label(number.removeprefix('max-'))}"
    return "XP" if number == "xp" else label(number)
