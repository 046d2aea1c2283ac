"""What drawing, forfeiting and hammering do to the state."""

from msgspec.structs import replace

from warptable.engine.game import Event
from warptable.games.kong.rules import cards
from warptable.games.kong.rules import events as did
from warptable.games.kong.rules.state import Climber, Obstacle, Site


def draw(site: Site, seat: int, card: str, events: list[Event]) -> Site:
    climber, is_a_top_up = site.climbers[seat], site.phase == "top-up" and not site.dealing
    events.append(did.Drew(seat, card, climber.space, is_a_top_up))
    climbers = swap(site.climbers, seat, replace(climber, hand=cards.plus(climber.hand, card)))
    return replace(site, climbers=climbers, deck=cards.minus(site.deck, card))


def forfeit(site: Site, seat: int, card: str, events: list[Event]) -> Site:
    """Rule 12."""
    loser, taker = site.climbers[seat], site.climbers[site.turn]
    climbers = swap(site.climbers, seat, replace(loser, pile=cards.minus(loser.pile, card)))
    if seat != site.turn:
        climbers = swap(climbers, site.turn, replace(taker, pile=cards.plus(taker.pile, card)))
    events.append(did.Forfeited(seat, loser.space, card, None if seat == site.turn else site.turn))
    return replace(site, climbers=climbers, meeting=site.meeting[1:])


def destroy(site: Site, kind: Obstacle, space: str) -> Site:
    """Rules 11 and 13: nobody else need face a hammered obstacle."""
    barrels, fireballs = list(site.barrels), list(site.fireballs)
    (barrels if kind == "barrel" else fireballs).remove(space)
    return replace(site, barrels=tuple(barrels), fireballs=tuple(fireballs), mover=None, meeting=())


def swap(climbers: tuple[Climber, ...], seat: int, climber: Climber) -> tuple[Climber, ...]:
    return (*climbers[:seat], climber, *climbers[seat + 1 :])
