"""Which commands there are when the table is the GM, and whose they are."""

from warptable.engine.capabilities.commands import Command
from warptable.engine.errors import IllegalAnswerError
from warptable.games.rpg.rules.commands.base import Session

FOR_THE_PARTY = ("take-over", "load-story", "pick", "say", "note", "delete-note")
FOR_A_HERO = (
    *("bring", "look", "prepare", "cancel", "use", "end-effect", "give", "answer-trade"),
    *("buy", "drop", "equip", "level-up", "buy-perk", "learn", "choose", "accept-packs"),
)


def acting_seat(session: Session, command: Command) -> int | None:
    """The host plays like anyone else, so what they do for a hero is that hero's player's."""
    if why := _why_it_needs_a_gm(session, command):
        raise IllegalAnswerError(f"{why} The host can take over between scenes.")
    if session.seat is not None or command["do"] in FOR_THE_PARTY:
        return session.seat
    who = command.get("who")
    if command["do"] == "answer-trade" and command["accept"]:
        who = next((each.to for each in session.campaign.trades if each.who == who), who)
    seat = session.find(who).seat if who else session.seat_of(command.get("player", ""))
    if seat is None:
        raise IllegalAnswerError("Say which player's hero that is for.")
    return seat


def _why_it_needs_a_gm(session: Session, command: Command) -> str:
    do, progress = command["do"], session.progress
    if do == "say" and command.get("to"):
        return "There are no whispers without a GM."
    if do == "prepare" and command.get("toggle"):
        return "It takes a GM to judge whether that counts."
    if do == "load-story" and (progress.taken or progress.trying):
        return "This adventure has begun."
    return "" if do in FOR_THE_PARTY + FOR_A_HERO else "That needs a GM."
