"""What a replay means for the game as it stands."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from warptable.engine.wording import listing, ordinal
from warptable.games.smash.rules.game import Smash
from warptable.games.smash.rules.results import Result
from warptable.games.smash.rules.screen import RANDOM
from warptable.games.smash.rules.state import Race
from warptable.games.smash.slippi.reading import TILES, Reading

Places = Sequence[tuple[str, ...]]


class Verdict(NamedTuple):
    places: Places
    """The players in each place. There are none if the replay is passed over."""
    words: str
    """The places in words, or why there are none."""
    doubts: tuple[str, ...] = ()
    """With any, a person must confirm it."""

    @property
    def tied_for_first(self) -> tuple[str, ...]:
        return self.places[0] if self.places and len(self.places[0]) > 1 else ()

    @property
    def answer(self) -> Result:
        return tuple(names[0] if len(names) == 1 else names for names in self.places)

    def won_by(self, winner: str) -> "Verdict":
        """Rule 10: first place cannot be shared, so the others who tied for it come second."""
        others = tuple(name for name in self.tied_for_first if name != winner)
        places = [(winner,), others, *self.places[1:]]
        return Verdict(places, _in_words(places))


def passed_over(why: str) -> Verdict:
    return Verdict((), why)


def judge(game: Smash, race: Race, ports: Mapping[str, int], reading: Reading) -> Verdict:
    """The result that a replay gives. `ports` has the port of each player present."""
    order = reading.order
    if not order:
        return passed_over(reading.reason or "It has no result.")
    if len(order) != len(ports) or len(set(order)) != len(order):
        if reading.is_sudden_death:
            return passed_over("It is a Sudden Death, and the match that led to it is not waiting.")
        return passed_over(f"It has {len(order)} players, and this table has {len(ports)}.")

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
    places = [tuple(name for name in ports if ports[name] in each) for each in reading.places]
    doubts += _doubts_of_the_ending(reading, places)
    if doubts and not reading.may_go_to_sudden_death:
        doubts.append("If this match has been entered by hand, leave it out.")
    return Verdict(places, _in_words(places), tuple(doubts))


def combine(earlier: Reading, later: Reading) -> Reading | None:
    """Rule 7: Sudden Death orders those who tied for first, and the rest stay as they were."""
    if not (earlier.may_go_to_sudden_death and later.is_sudden_death):
        return None
    fought = later.order or ()
    if not fought or not set(fought) <= set(earlier.order or ()):
        return None
    rest = [tuple(port for port in each if port not in fought) for each in earlier.places]
    places = [*later.places, *rest]
    return replace(
        later,
        order=tuple(port for each in places for port in each),
        ties=tuple(each for each in places if len(each) > 1),
        characters=earlier.characters,
    )


def _doubts_of_the_ending(reading: Reading, places: Places) -> Iterator[str]:
    if reading.is_sudden_death:
        yield "It went to Sudden Death."
    if len(places[0]) > 1:
        how = "Time ran out. " * reading.is_a_time_out
        yield f"{how}First place cannot be shared. Play Sudden Death, or say who won it."
    elif reading.is_a_time_out:
        yield "Time ran out, and a replay may hide a tie. Play any Sudden Death first."
    if any(len(names) > 1 for names in places[1:]):
        yield "Check that the tie is right."


def _in_words(places: Places) -> str:
    words, place = [], 1
    for names in places:
        words.append(f"{listing(names)} {'tied ' * (len(names) > 1)}{ordinal(place)}")
        place += len(names)
    return f"{', '.join(words)}."
