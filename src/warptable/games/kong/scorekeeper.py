"""The climb in a club: how each member fares against barrels and fireballs."""

from collections.abc import Iterator, Sequence

from warptable.engine.game import Event
from warptable.games.kong.rules import events as did
from warptable.games.kong.rules.game import Kong
from warptable.kit.scorekeeper import Highlight, Scorekeeper, Tally, Total, best_first, tallied


class KongScorekeeper(Scorekeeper[Kong]):
    contest_names = ("climb", "climbs")

    def tallies(self, game: Kong, events: Sequence[Event]) -> Iterator[Tally]:
        return tallied(_meetings(events))

    def highlights(self, totals: Sequence[Total]) -> Iterator[Highlight]:
        rows = [(t.subject, f"beat {t.successes} of {t.tries}") for t in best_first(totals)]
        yield Highlight("Obstacles met", rows)


def _meetings(events: Sequence[Event]) -> Iterator[tuple[int, str, bool]]:
    """Each ends with a card that is played, or with a forfeit."""
    met = ""
    for event in events:
        if isinstance(event, did.Met):
            met = f"{event.kind.capitalize()}s"
        elif isinstance(event, did.Played | did.Forfeited):
            yield event.seat, met, isinstance(event, did.Played)
