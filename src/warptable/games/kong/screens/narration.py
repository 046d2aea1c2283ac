"""The log and the story: what happened, and which rule made it so."""

from collections import Counter
from collections.abc import Iterator, Sequence

from warptable.engine.game import Event
from warptable.engine.wording import count, listing
from warptable.games.kong.rules import events as did
from warptable.games.kong.rules.board import START, TOP
from warptable.games.kong.rules.cards import POINTS, is_hammer
from warptable.games.kong.rules.game import Kong
from warptable.kit.presenter import Line
from warptable.kit.rolloff import tell_roll_off

MEETINGS = {
    ("barrel", "track"): ("A barrel rolls into {who} on {space}.", 10),
    ("barrel", "ladder"): ("A barrel slides down the ladder onto {who} on {space}.", 16),
    ("barrel", "bump"): ("A barrel bounces off another into {who} on {space}.", 18),
    ("barrel", "throw"): ("Kong's new barrel lands on {who} on {space}.", 22),
    ("fireball", "track"): ("A fireball runs into {who} on {space}.", 10),
    ("fireball", "ladder"): ("A fireball climbs the ladder into {who} on {space}.", 17),
    ("fireball", "bump"): ("A fireball skips past another into {who} on {space}.", 18),
}
REMOVALS = {
    "burnt": ("A fireball burns the barrel on {space}.", 19),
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
    match event:
        case did.Drew(seat, card, space) if space == START:
            yield Line(f"{names[seat]} is dealt {card_name(card)}.", seat)
        case did.Drew(seat, card):
            yield Line(f"{names[seat]} draws {card_name(card)} on a red dot.", seat, 9, True)
        case did.Rolled(seat, white, red):
            yield Line(f"{names[seat]} rolls white {white}, and red {red or 'rest'}.", seat)
        case did.Walked(seat, path, arrived=True) if path[-1] != TOP:
            yield Line(f"{names[seat]} moves to {path[-1]}.", seat)
        case did.ReachedTop(seat):
            yield Line(f"{names[seat]} reaches the top, for {game.options.bonus}!", seat, 23)
        case did.RanOutOfTime(winners=winners):
            yield Line(f"Time is up. Most points: {listing(names[s] for s in winners)}!", rule=26)


def _tell_obstacles(event: Event) -> Iterator[Line]:
    match event:
        case did.Stirred(0):
            yield Line("Kong rests, so nothing rolls.", rule=14)
        case did.Stirred(steps):
            yield Line(f"Every fireball, then every barrel, moves {steps}.", rule=15)
        case did.Moved(kind, "ladder", start) if "+" not in start:
            yield Line(f"A {kind} stops on {start}, and takes the ladder.", rule=16)
        case did.Moved(leg="throw"):
            yield Line("Kong throws a new barrel.", rule=22)
        case did.PassedLadder(space):
            yield Line(f"A pawn on the ladder keeps the barrel on {space} from taking it.", rule=17)
        case did.Removed(_, space, why):
            text, rule = REMOVALS[why]
            yield Line(text.format(space=space), rule=rule)


def _tell_meeting(game: Kong, event: Event) -> Iterator[Line]:
    if not isinstance(event, did.Met | did.Played | did.Forfeited):
        return
    who, rule = game.players[event.seat], 12
    match event:
        case did.Met(_, kind, space, None):
            text, rule = f"{who} runs into a {kind} on {space}.", 10
        case did.Met(_, kind, space, leg) if leg:
            text, rule = MEETINGS[kind, leg]
            text = text.format(who=who, space=space)
        case did.Played(_, card, kind):
            does = "hammers" if is_hammer(card) else "jumps"
            text, rule = f"{who} {does} the {kind}, and scores {POINTS[card]}.", 11
        case did.Forfeited(card=str(card), to=to):
            fate = "" if to is None else f" to {game.players[to]}"
            text = f"{who} has no card to play, and loses {POINTS[card]} points{fate}."
        case _:
            text = f"{who} has no card to play, and loses nothing."
    yield Line(text, event.seat, rule, is_news=True)


def story(names: Sequence[str], events: Sequence[Event]) -> Iterator[Line]:
    end = next(event for event in events if isinstance(event, did.ReachedTop | did.RanOutOfTime))
    points = f"{end.scores[end.winners[0]]:,} points"
    winners = listing(names[seat] for seat in end.winners)
    if isinstance(end, did.RanOutOfTime):
        yield Line(f"Time ran out, and {winners} won with {points}.")
    elif end.seat in end.winners:
        yield Line(f"{names[end.seat]} reached the top, and won with {points}.", end.seat)
    else:
        yield Line(f"{names[end.seat]} reached the top, but {winners} won with {points}.")

    played = Counter((e.seat, is_hammer(e.card)) for e in events if isinstance(e, did.Played))
    lost = Counter(e.seat for e in events if isinstance(e, did.Forfeited) and e.card)
    for seat in sorted(range(len(names)), key=lambda seat: -end.scores[seat]):
        feats = count(played[seat, False], "jump"), count(played[seat, True], "hammer")
        tally = listing([*feats, f"{count(lost[seat], 'card')} lost"])
        yield Line(f"{names[seat]} scored {end.scores[seat]:,}: {tally}.", seat)
