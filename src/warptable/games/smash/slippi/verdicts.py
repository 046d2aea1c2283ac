"""What a replay means for the game as it stands."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from warptable.engine.prompts import Answer
from warptable.engine.wording import listing, ordinal
from warptable.games.smash.rules.game import Smash
from warptable.games.smash.rules.screen import RANDOM
from warptable.games.smash.rules.state import Race
from warptable.games.smash.slippi.reading import TILES, Reading


class Verdict(NamedTuple):
    answer: Answer
    """None if the replay is passed over."""
    words: str
    """The answer in words, or why there is none."""
    doubts: tuple[str, ...] = ()
    """With any, a person must confirm it."""


def judge(game: Smash, race: Race, ports: Mapping[str, int], reading: Reading) -> Verdict:
    """The result that a replay gives. `ports` has the port of each player present."""
    order = reading.order
    if not order:
        return Verdict(None, reading.reason or "It has no result.")
    if len(order) != len(ports) or len(set(order)) != len(order):
        if reading.is_sudden_death:
            return Verdict(
                None, "It is a Sudden Death, and the match that led to it is not waiting."
            )
        return Verdict(None, f"It has {len(order)} players, and this table has {len(ports)}.")

    doubts = ["The fighters have not been shuffled yet."] * game.is_shuffling(race)
    if set(order) != set(ports.values()):
        spare = iter(sorted(set(order) - set(ports.values())))
        ports = {name: port if port in order else next(spare) for name, port in ports.items()}
        doubts.append(
            f"The ports differ, so {listing(ports)} are taken to be on {listing(ports.values())}."
        )
    for name, port in ports.items():
        played = reading.characters.get(port, "nobody")
        due = game.fighter(race, game.players.index(name))
        if due not in (RANDOM, played, TILES.get(played)) and not game.is_shuffling(race):
            doubts.append(f"{name} played {played}, but is on {due}.")
    if reading.is_sudden_death:
        doubts.append("It went to Sudden Death.")
    elif reading.is_a_time_out:
        doubts.append("Time ran out, and a replay does not show ties. Play any Sudden Death first.")
    if doubts and not reading.is_a_time_out:
        doubts.append("If this match has been entered by hand, leave it out.")
    names = tuple(sorted(ports, key=lambda name: order.index(ports[name])))
    words = ", ".join(f"{name} {ordinal(place)}" for place, name in enumerate(names, start=1))
    return Verdict(names, f"{words}.", tuple(doubts))


def combine(earlier: Reading, later: Reading) -> Reading | None:
    """Rule 7: Sudden Death orders those who tied for first, and the rest stay as they were."""
    if not (earlier.is_a_time_out and later.is_sudden_death and earlier.order and later.order):
        return None
    if not set(later.order) <= set(earlier.order):
        return None
    rest = (port for port in earlier.order if port not in later.order)
    return replace(later, order=(*later.order, *rest), characters=earlier.characters)
