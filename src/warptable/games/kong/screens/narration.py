"""The log: what happened, and which rule made it so."""

from collections.abc import Iterator

from warptable.engine.game import Event
from warptable.engine.rolloff import Starts
from warptable.engine.wording import count, listing
from warptable.games.kong.rules import events as did
from warptable.games.kong.rules.board import START, TOP
from warptable.games.kong.rules.cards import POINTS, is_hammer
from warptable.games.kong.rules.game import Kong
from warptable.games.kong.screens.places import girder_of, in_words, is_a_rung, place_name
from warptable.kit.presenter import Line
from warptable.kit.rolloff import tell_roll_off

MEETINGS = {
    ("barrel", "track"): ("A barrel rolls into {who}.", 10),
    ("barrel", "ladder"): ("A barrel slides down the ladder onto {who}.", 16),
    ("barrel", "bump"): ("A barrel bounces off another into {who}.", 18),
    ("barrel", "throw"): ("Kong's new barrel lands on {who}.", 22),
    ("fireball", "track"): ("A fireball runs into {who}.", 10),
    ("fireball", "ladder"): ("A fireball climbs the ladder into {who}.", 17),
    ("fireball", "bump"): ("A fireball skips past another into {who}.", 18),
}
REMOVALS = {
    "oil-lit": ("A barrel falls into the oil drum, and a fireball comes out.", 20),
    "oil": ("A barrel falls into the oil drum, but all four fireballs are out already.", 20),
    "top": ("A fireball reaches Kong, and goes out.", 21),
}


def card_name(card: str) -> str:
    return card.replace("-", " ").capitalize()


def tell(game: Kong, event: Event) -> Iterator[Line]:
    names = game.players
    yield from tell_roll_off(event, names, rule=6)
    yield from _tell_meeting(game, event)
    yield from _tell_obstacles(event)
    yield from _tell_cards(game, event)
    yield from _tell_ending(game, event)
    match event:
        case Starts(first) if game.is_arcade:
            later = sorted((n, seat) for seat, n in enumerate(game.head_starts(first)) if n)
            gifts = listing(f"{names[seat]} +{points}" for points, seat in later)
            yield Line(f"A head start for going later: {gifts}.", rule=29)
        case did.Rolled(seat, white, red):
            yield Line(f"{names[seat]} rolls white {white}, and red {red or 'rest'}.", seat)
        case did.Walked(seat, path, arrived):
            was, now = place_name(path[0]), place_name(path[-1])
            end = f"to {now}: " if arrived and now != was and path[-1] != TOP else ""
            yield Line(f"{names[seat]} moves {end}{in_words(path)}.", seat)


def _tell_cards(game: Kong, event: Event) -> Iterator[Line]:
    """A deal is told once, when it is done. The hands are there for all to see."""
    names = game.players
    match event:
        case did.Dealt(seat, number):
            who = "Everyone" if seat is None else names[seat]
            yield Line(f"{who} is dealt {count(number, 'card')}.", seat)
        case did.Drew(seat, card, is_a_top_up=True):
            yield Line(f"{names[seat]} tops up with {card_name(card)}.", seat, 27, True)
        case did.Drew(seat, card, space) if space != START:
            yield Line(f"{names[seat]} draws {card_name(card)} on a red dot.", seat, 9, True)
        case did.DeckRanOut() if game.is_arcade:
            yield Line(
                "The deck is empty. Once anyone has no card, that round is the last.", rule=28
            )
        case did.DeckRanOut():
            yield Line("The deck is empty, so red dots give nothing more.", rule=9)


def _tell_ending(game: Kong, event: Event) -> Iterator[Line]:
    names, bonus = game.players, f"{game.options.bonus:,}"
    match event:
        case did.ReachedTop(seat):
            yield Line(f"{names[seat]} reaches the top, for {bonus}!", seat, 23)
        case did.ClimbedOut(seat):
            text = f"{names[seat]} reaches the top, for {bonus}! This round is the last."
            yield Line(text, seat, 28)
        case did.RanOutOfTime(winners=winners):
            yield Line(f"Time is up. Most points: {listing(names[s] for s in winners)}!", rule=26)
        case did.LastRoundEnded(why, _, winners):
            over = "The last round is over" if why == "top" else "The cards have run out"
            yield Line(f"{over}. Most points: {listing(names[s] for s in winners)}!", rule=28)


def _tell_obstacles(event: Event) -> Iterator[Line]:
    match event:
        case did.Stirred(0):
            yield Line("Kong rests, so nothing rolls.", rule=14)
        case did.Stirred(steps):
            yield Line(f"Every barrel and fireball moves {steps}.", rule=15)
        case did.Moved(kind, "ladder", start) if not is_a_rung(start):
            way = "slides down" if kind == "barrel" else "climbs"
            yield Line(f"A {kind} {way} a ladder from girder {girder_of(start)}.", rule=16)
        case did.Moved(leg="throw"):
            yield Line("Kong throws a new barrel.", rule=22)
        case did.PassedLadder():
            yield Line("A pawn on a ladder keeps a barrel from sliding down it.", rule=17)
        case did.Removed(_, space, "burnt"):
            yield Line(f"A fireball burns a barrel on {place_name(space)}.", rule=19)
        case did.Removed(why=why):
            text, rule = REMOVALS[why]
            yield Line(text, rule=rule)


def _tell_meeting(game: Kong, event: Event) -> Iterator[Line]:
    if not isinstance(event, did.Met | did.Played | did.Forfeited):
        return
    who, rule = game.players[event.seat], 12
    match event:
        case did.Met(_, kind, _, None):
            text, rule = f"{who} runs into a {kind}.", 10
        case did.Met(_, kind, _, leg) if leg:
            text, rule = MEETINGS[kind, leg]
            text = text.format(who=who)
        case did.Played(_, card, kind):
            does = "hammers" if is_hammer(card) else "jumps"
            text, rule = f"{who} {does} the {kind}, and scores {POINTS[card]}.", 11
        case did.Forfeited(card=str(card), to=to):
            fate = "" if to is None else f" to {game.players[to]}"
            text = f"{who} has no card to play, and loses {POINTS[card]} points{fate}."
        case _:
            text = f"{who} has no card to play, and loses nothing."
    yield Line(text, event.seat, rule, is_news=True)
