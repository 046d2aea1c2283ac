"""The climb as a show: the line-up, who leads, and the awards."""

from collections import Counter
from collections.abc import Iterator, Sequence

from warptable.engine.game import Event
from warptable.engine.prompts import DIE
from warptable.engine.rolloff import Starts
from warptable.engine.wording import count
from warptable.games.kong.rules import events as did
from warptable.games.kong.rules.arcade import is_anyone_on_top
from warptable.games.kong.rules.cards import POINTS, is_hammer
from warptable.games.kong.rules.game import Kong
from warptable.games.kong.rules.state import Site
from warptable.kit.cues import Billing, Moment
from warptable.kit.show import Award, Merit, Show, for_the_most


class KongShow(Show[Kong, Site]):
    charts_merit = True
    match_point_title = "Nearly at the top: {}!"

    def merit(self, site: Site, seat: int) -> Merit:
        return (self.game.scores(site)[seat],)

    def match_point(self, site: Site, seat: int) -> str:
        """Within one roll of the top, which ends the game whoever leads."""
        if self.game.is_the_last_round(site):
            return ""  # Whoever has just come close has no roll left.
        is_close = self.game.board.steps_to_top[site.climbers[seat].space] <= max(DIE)
        return "One roll can reach the top. Then the highest score wins." if is_close else ""

    def last_round(self, site: Site) -> str:
        if not self.game.is_arcade or site.roll_off or not self.game.is_the_last_round(site):
            return ""
        why = "Someone is at the top" if is_anyone_on_top(site) else "The cards have run out"
        return f"{why}. The highest score wins."

    def versus(self, events: Sequence[Event], site: Site) -> Moment | None:
        first = next((event.seat for event in events if isinstance(event, Starts)), None)
        if first is None:
            return None
        notes = [f"Head start +{n}" if n else "" for n in self.game.head_starts(first)]
        notes[first] = "Goes first"
        players = (Billing(seat, notes[seat]) for seat in self.game.present(site))
        return Moment("versus", "The highest score wins", players=tuple(players))

    def awards(self, events: Sequence[Event]) -> Iterator[Award]:
        played = [event for event in events if isinstance(event, did.Played)]
        hammers = Counter(event.seat for event in played if is_hammer(event.card))
        jumps = Counter(event.seat for event in played if not is_hammer(event.card))
        losers = {e.seat for e in events if isinstance(e, did.Forfeited) and e.card}
        on_top = [e.seat for e in events if isinstance(e, did.ReachedTop | did.ClimbedOut)]
        walked: Counter[int] = Counter()
        for event in events:
            if isinstance(event, did.Walked):
                walked[event.seat] += len(event.path) - 1

        for seat in on_top:
            reason = "First to the top" if seat == on_top[0] else "Made it to the top"
            yield Award(seat, "Rescuer", reason)
        yield from for_the_most("Hammer time", hammers, lambda n: f"Swung {count(n, 'hammer')}")
        yield from for_the_most("High jumper", jumps, lambda n: f"Made {count(n, 'jump')}")
        for seat in sorted({event.seat for event in played} - losers):
            yield Award(seat, "Safe hands", "Never lost a point")
        for event in sorted(played, key=lambda event: -POINTS[event.card]):
            yield Award(event.seat, "Big moment", f"Scored {POINTS[event.card]} on a {event.kind}")
        for seat, spaces in walked.items():
            yield Award(seat, "Climber", f"Travelled {count(spaces, 'space')}")
