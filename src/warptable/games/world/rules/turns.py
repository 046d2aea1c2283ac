"""Whose turn is next, and who wins when time is called: rules 3, 19 and 20."""

from msgspec.structs import replace

from warptable.engine.game import Event
from warptable.engine.rounds import next_turn
from warptable.games.world.rules import events as did
from warptable.games.world.rules.route import Route
from warptable.games.world.rules.state import Race


def pass_the_die(
    route: Route, race: Race, events: list[Event], *, is_skipped: bool = False
) -> Race:
    """Play goes round in seat order, past anyone who is out or away."""
    is_the_last = race.attendance.is_time_called
    following = next_turn(race.round, race.turn, race.racing, is_the_last, is_skipped=is_skipped)
    if following:
        return replace(race, turn=following[0], round=following[1], move=None)
    winners = _leaders(route, race)
    events += (did.Won(seat, "time") for seat in winners)
    return replace(race, move=None, winners=winners)


def lead(route: Route, race: Race, seat: int) -> tuple[int, int]:
    """Rule 20: the greatest is the fewest steps from a door, and then has most lives."""
    return -route.fewest_steps[race.racers[seat].space], race.racers[seat].lives


def _leaders(route: Route, race: Race) -> tuple[int, ...]:
    best = max(lead(route, race, seat) for seat in race.racing)
    return tuple(seat for seat in race.racing if lead(route, race, seat) == best)
