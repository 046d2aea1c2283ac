"""Which commands there are when the table is the GM, and whose they are."""

from warptable.engine.capabilities.commands import Command
from warptable.engine.errors import IllegalAnswerError
from warptable.games.rpg.rules.commands.base import Session

FOR_THE_PARTY = ("take-over", "pick", "say", "note", "delete-note")
FOR_A_HERO = (
    *("bring", "look", "prepare", "cancel", "use", "end-effect", "give", "answer-trade"),
    *("buy", "drop", "equip", "level-up", "buy-perk", "learn", "choose", "accept-packs"),
)


def acting_seat(session: Session, command: Command) -> int | None:
    """The host plays like anyone else, so what they do for a hero is that hero's player's."""
    if command["do"] not in FOR_THE_PARTY + FOR_A_HERO:
        raise IllegalAnswerError("That needs a GM. The host can take over between scenes.")
    if command["do"] == "say" and command.get("to"):
        raise IllegalAnswerError("There are no whispers without a GM.")
    if session.seat is not None or command["do"] in FOR_THE_PARTY:
        return session.seat
    who = command.get("who")
    if command["do"] == "answer-trade" and command["accept"]:
        who = next((each.to for each in session.campaign.trades if each.who == who), who)
    seat = session.find(who).seat if who else session.seat_of(command.get("player", ""))
    if seat is None:
        raise IllegalAnswerError("Say which player's hero that is for.")
    return seat
