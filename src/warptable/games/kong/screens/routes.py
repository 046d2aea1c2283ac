"""What a route does, in the few words that fit on its button."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from warptable.engine.wording import count
from warptable.games.kong.rules import arcade, cards
from warptable.games.kong.rules.board import TOP, Route
from warptable.games.kong.rules.game import Kong
from warptable.games.kong.rules.state import Obstacle, Site
from warptable.games.kong.screens import places


class Effect(Struct, frozen=True):
    text: str
    tone: Literal["gain", "loss", "draw", "plain"]


class RouteLabel(Struct, frozen=True):
    effects: list[Effect]
    """The weightiest first. There is always one."""
    words: str
    arrows: str
    progress: str
    points: int
    """What it scores, if the best cards are played."""

    def __str__(self) -> str:
        effects = ". ".join(effect.text for effect in self.effects)
        return f"{effects} ({self.words}; {self.progress})"


def describe(game: Kong, site: Site, route: Route) -> RouteLabel:
    """The pawn's own move only. What the obstacles then do is left for the player to see."""
    climber, end = site.climbers[site.turn], route[-1]
    met = [kind for space in route if (kind := site.obstacle_on(space))]
    hand = sorted(cards.spread(climber.hand), key=cards.POINTS.__getitem__, reverse=True)
    played, bonus = hand[: len(met)], game.options.bonus * (end == TOP)
    at_stake = game.options.forfeit * (sum(climber.pile) + len(played))
    effects = [
        *([Effect(f"Reach the top: +{bonus:,}", "gain")] if end == TOP else []),
        *_beaten(met[: len(played)], played),
        *_hit(met[len(played) :], at_stake),
        *_drawn(game, site, end, held=len(hand) - len(played)),
    ]
    path, to_top = (climber.space, *route), game.board.steps_to_top
    return RouteLabel(
        effects or [Effect(_plain_move(climber.space, end), "plain")],
        places.in_words(path),
        places.in_arrows(path),
        _progress(to_top[climber.space] - to_top[end]),
        bonus + _worth(played),
    )


def _beaten(met: Sequence[Obstacle], played: Sequence[str]) -> Iterator[Effect]:
    if played:
        ways = {"Hammer" if cards.is_hammer(card) else "Jump" for card in played}
        verb = ways.pop() if len(ways) == 1 else "Beat"
        yield Effect(f"{verb} {_obstacles(met)}: +{_worth(played):,}", "gain")


def _hit(met: Sequence[Obstacle], at_stake: int) -> Iterator[Effect]:
    if lost := min(len(met), at_stake):
        yield Effect(f"Hit {_obstacles(met)}: −{count(lost, 'card')}", "loss")
    elif met:
        yield Effect(f"Hit {_obstacles(met)}: no points", "plain")


def _drawn(game: Kong, site: Site, end: str, held: int) -> Iterator[Effect]:
    """In the arcade style the top-up comes first, and may take the last of the deck."""
    top_up = game.is_arcade * max(arcade.FULL_HAND - held, 0)
    if game.draws_on(site, end) and sum(site.deck) > top_up:
        yield Effect("Draw an extra card" if top_up else "Draw a card", "draw")


def _plain_move(start: str, end: str) -> str:
    if places.is_a_rung(end):
        return "Stop on a ladder"
    before, after = max(places.girder_of(start), 1), places.girder_of(end)
    if after > before:
        return f"Climb to girder {after}"
    is_down = after < before or places.is_a_rung(start)
    return f"Down to girder {after}" if is_down else f"Walk along girder {after}"


def _progress(steps: int) -> str:
    if not steps:
        return "no nearer"
    return f"{steps} nearer" if steps > 0 else f"{-steps} back"


def _obstacles(met: Sequence[Obstacle]) -> str:
    if len(met) == 1:
        return f"a {met[0]}"
    return count(len(met), met[0] if len(set(met)) == 1 else "obstacle")


def _worth(played: Sequence[str]) -> int:
    return sum(cards.POINTS[card] for card in played)
