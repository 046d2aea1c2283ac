"""How the screen acts out each event."""

from collections.abc import Iterator
from itertools import pairwise

from warptable.engine.game import Event
from warptable.games.kong.rules import events as did
from warptable.games.kong.rules.board import OIL, START, TOP
from warptable.games.kong.rules.cards import POINTS, is_hammer
from warptable.games.kong.screens.layout import COLUMN, Layout
from warptable.kit.cues import Cue, Gait, Leg, Point, Shout, Sound, Travel, Vanish


def cues(layout: Layout, event: Event) -> Iterator[Cue]:
    at = layout.at
    match event:
        case did.Walked(seat, path):
            yield Travel(f"pawn-{seat}", at[path[0]], _legs([at[s] for s in path], "hop"))
        case did.Moved(kind, "throw", _, (space,)):
            yield Travel(f"{kind} {space}", layout.kong, (Leg(at[space], "hop"),), is_new=True)
        case did.Moved(kind, _, start, path):
            legs = _legs([at[space] for space in (start, *path)], "roll")
            yield Travel(f"{kind} {start}", at[start], legs, becomes=f"{kind} {path[-1]}")
        case did.Removed(kind, space, why):
            yield Vanish(f"{kind} {space}", at[space], kind)
            if why == "oil-lit":
                yield Travel(f"fireball {OIL}", at[OIL], (Leg(at[OIL], "hop"),), is_new=True)
        case _:
            yield from _scoring(layout, event)


def _scoring(layout: Layout, event: Event) -> Iterator[Cue]:
    match event:
        case did.Played(_, card, kind, space) if is_hammer(card):
            yield Sound("smash")
            yield Vanish(f"{kind} {space}", layout.at[space], kind)
            yield Shout(f"Hammer! +{POINTS[card]}", _above(layout, space))
        case did.Played(seat, card, _, space):
            yield Sound("good")
            yield Travel(f"pawn-{seat}", layout.at[space], (Leg(layout.at[space], "hop"),))
            yield Shout(f"Jump! +{POINTS[card]}", _above(layout, space))
        case did.Forfeited(_, space, card):
            yield Sound("bad")
            cost = f" −{POINTS[card]}" if card else ""
            yield Shout(f"No card!{cost}", _above(layout, space), is_good=False)
        case did.Drew(space=space) if space != START:
            yield Sound("bonus")
        case did.ClimbedOut():
            yield Sound("bonus")
            yield Shout("Last round!", _above(layout, TOP))
        case did.ReachedTop() | did.RanOutOfTime() | did.LastRoundEnded():
            yield Sound("win")


def _legs(points: list[Point], on_the_level: Gait) -> tuple[Leg, ...]:
    return tuple(Leg(b, "climb" if a[0] == b[0] else on_the_level) for a, b in pairwise(points))


def _above(layout: Layout, space: str) -> Point:
    x, y = layout.at[space]
    return min(max(x, 2 * COLUMN), layout.width - 2 * COLUMN), y - 50
