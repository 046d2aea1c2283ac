"""What a replay means for a table."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from warptable.engine.capabilities.reported_results import Verdict, Witness
from warptable.engine.wording import listing, ordinal
from warptable.games.smash.rules.screen import RANDOM
from warptable.games.smash.rules.state import Race
from warptable.games.smash.slippi.reading import TILES, Reading, read_replay

if TYPE_CHECKING:
    from warptable.games.smash.rules.game import Smash


class Slippi(Witness[Reading]):
    reading_type = Reading
    ports = range(1, 5)
    read = staticmethod(read_replay)

    def __init__(self, game: "Smash") -> None:
        self._game = game

    def judge(self, race: Race, ports: tuple[int, ...], reading: Reading) -> Verdict:
        players, order = self._game.players, reading.order
        if not order:
            return Verdict(None, reading.reason or "It has no result.")
        if len(order) != len(players) or len(set(order)) != len(order):
            if reading.is_sudden_death:
                return Verdict(
                    None, "It is a Sudden Death, and the match that led to it is not waiting."
                )
            return Verdict(None, f"It has {len(order)} players, and this table has {len(players)}.")

        doubts = []
        if set(order) != set(ports):
            spare = iter(sorted(set(order) - set(ports)))
            ports = tuple(port if port in order else next(spare) for port in ports)
            doubts.append(
                f"The ports differ, so {listing(players)} are taken to be on {listing(ports)}."
            )
        for seat, port in enumerate(ports):
            played, due = reading.characters.get(port, "nobody"), self._game.fighter(race, seat)
            if due not in (RANDOM, played, TILES.get(played)):
                doubts.append(f"{players[seat]} played {played}, but is on {due}.")
        if reading.is_sudden_death:
            doubts.append("It went to Sudden Death.")
        elif reading.is_a_time_out:
            doubts.append(
                "Time ran out, and a replay does not show ties. Play any Sudden Death first."
            )
        if doubts and not reading.is_a_time_out:
            doubts.append("If this match has been entered by hand, leave it out.")
        names = tuple(players[ports.index(port)] for port in order)
        words = ", ".join(f"{name} {ordinal(place)}" for place, name in enumerate(names, start=1))
        return Verdict(names, f"{words}.", tuple(doubts))

    def combine(self, earlier: Reading, later: Reading) -> Reading | None:
        """Rule 7: Sudden Death orders those who tied for first, and the rest stay as they were."""
        if not (earlier.is_a_time_out and later.is_sudden_death and earlier.order and later.order):
            return None
        if not set(later.order) <= set(earlier.order):
            return None
        rest = (port for port in earlier.order if port not in later.order)
        return replace(later, order=(*later.order, *rest), characters=earlier.characters)
