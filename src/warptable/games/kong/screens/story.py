"""A finished climb in a few lines: how it ended, and where everyone's points came from."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from warptable.engine.game import Event
from warptable.engine.rolloff import Starts
from warptable.engine.wording import listing
from warptable.games.kong.rules import events as did
from warptable.games.kong.rules.cards import POINTS, is_hammer
from warptable.games.kong.rules.game import Kong
from warptable.kit.presenter import Line

SOURCES = JUMPS, HAMMERS, THE_TOP, HEAD_START, TAKEN, LOST = (
    "jumps",
    "hammers",
    "the top",
    "head start",
    "taken from others",
    "hit with no card",
)


def story(game: Kong, events: Sequence[Event]) -> Iterator[Line]:
    names, end = game.players, next(e for e in events if isinstance(e, did.Ending))
    on_top = [e.seat for e in events if isinstance(e, did.ReachedTop | did.ClimbedOut)]
    yield Line(_outcome(names, end, on_top), end.winners[0] if len(end.winners) == 1 else None)

    points = points_by_source(game, events)
    for seat in sorted(range(len(names)), key=lambda s: (s not in end.winners, -end.scores[s])):
        parts = [f"{each} {_signed(points[seat][each])}" for each in SOURCES if points[seat][each]]
        score, sources = end.scores[seat], f": {', '.join(parts)}" if parts else ""
        was_away = ", but was away at the end" * (score > end.scores[end.winners[0]])
        yield Line(f"{names[seat]} scored {score:,}{was_away}{sources}.", seat)


def points_by_source(game: Kong, events: Sequence[Event]) -> dict[int, Counter[str]]:
    """For each seat, what each of `SOURCES` came to. They add up to its score."""
    points: dict[int, Counter[str]] = defaultdict(Counter)
    for event in events:
        match event:
            case Starts(first):
                for seat, head_start in enumerate(game.head_starts(first)):
                    points[seat][HEAD_START] = head_start
            case did.Played(seat, card):
                points[seat][HAMMERS if is_hammer(card) else JUMPS] += POINTS[card]
            case did.Forfeited(seat, _, str(card), to):
                points[seat][LOST] -= POINTS[card]
                if to is not None:
                    points[to][TAKEN] += POINTS[card]
            case did.ReachedTop(seat) | did.ClimbedOut(seat):
                points[seat][THE_TOP] = game.options.bonus
    return points


def _outcome(names: Sequence[str], end: did.Ending, on_top: Sequence[int]) -> str:
    winners, best = listing(names[seat] for seat in end.winners), end.scores[end.winners[0]]
    won = f"won with the highest score, {best:,}{_margin(end, on_top)}."
    if not on_top:
        why = "Time" if isinstance(end, did.RanOutOfTime) else "The cards"
        return f"{why} ran out, and {winners} {won}"
    climbers = listing(names[seat] for seat in on_top)
    if set(on_top) == set(end.winners):
        return f"{climbers} reached the top, and {won}"
    joint = "but" if set(on_top).isdisjoint(end.winners) else "and"
    return f"{climbers} reached the top, {joint} {winners} {won}"


def _margin(end: did.Ending, on_top: Sequence[int]) -> str:
    best = end.scores[end.winners[0]]
    others = [score for seat, score in enumerate(end.scores) if seat not in end.winners]
    if not others or max(others) > best:
        return ""
    if max(others) < best:
        return f" to {max(others):,}"
    return ", as the top breaks a tie" if end.winners[0] in on_top else ""


def _signed(points: int) -> str:
    return f"{points:+,}".replace("-", "−")
