"""Words for chat, handouts and Bright Ideas."""

from warptable.games.rpg.rules.play.events import talk as did
from warptable.kit.presenter import Line

IDEAS = {
    "proposed": "{who} has a Bright Idea: {name}.",
    "approved": "The GM approves. {who} can now use {name}!",
    "dropped": "{who}'s idea, {name}, is dropped.",
}


def line(event: did.TalkEvent) -> Line:
    match event:
        case did.Said(did.Message(by, text, to)) if to:
            seat = by.seat if to.seat is None else to.seat
            return Line(f"{by.name} whispers to {to.name}: “{text}”", seat, is_news=seat == to.seat)
        case did.Said(message):
            return Line(f"{message.by.name}: “{message.text}”", message.by.seat)
        case did.HandoutShown(title):
            return Line(f"The party is handed “{title}”.")
        case did.IdeaMoved(who, name, to):
            words = IDEAS[to].format(who=who.name, name=name)
            return Line(words, who.seat, 30, is_news=to != "proposed")
