"""The race as a show: each match's card and result, who leads, and the awards."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from warptable.engine.game import Event
from warptable.engine.wording import count, ordinal
from warptable.games.smash.rules import events as did
from warptable.games.smash.rules.game import Smash
from warptable.games.smash.rules.state import Race
from warptable.kit.cues import Billing, Moment
from warptable.kit.show import Award, Merit, Show, for_the_most


class SmashShow(Show[Smash, Race]):
    def merit(self, race: Race, seat: int) -> Merit:
        return (race.runners[seat].space,)

    def match_point(self, race: Race, seat: int) -> str:
        return "A win on Random takes the game." if self.game.is_on_random(race, seat) else ""

    def result(self, events: Sequence[Event]) -> Moment | None:
        placed = [event for event in events if isinstance(event, did.Placed)]
        if sum(each.place == 1 for each in placed) != 1:
            return None  # No match has ended, or a screen has missed several.
        players = tuple(Billing(each.seat, each.fighter, each.place) for each in placed)
        return Moment("result", f"{self.game.players[placed[0].seat]} wins the match!", "", players)

    def versus(self, events: Sequence[Event], race: Race) -> Moment | None:
        prompt = self.game.prompt(race)
        preparations = did.Shuffled | did.StageChosen | did.FighterDrawn
        is_new = any(isinstance(event, preparations) for event in events)
        if not (is_new and race.stage and prompt and prompt.topic == "result"):
            return None
        players = (Billing(seat, self.game.fighter(race, seat)) for seat in self.game.present(race))
        return Moment("versus", race.stage, players=tuple(players))

    def awards(self, events: Sequence[Event]) -> Iterator[Award]:
        results: dict[int, list[did.Placed]] = {}
        for event in events:
            if isinstance(event, did.Placed):
                results.setdefault(event.seat, []).append(event)
        wins = Counter({s: sum(r.place == 1 for r in own) for s, own in results.items()})
        seconds = Counter({s: sum(r.place == 2 for r in own) for s, own in results.items()})
        streaks = Counter({s: run for s, own in results.items() if (run := _streak(own)) > 1})

        yield from for_the_most("On fire", streaks, lambda n: f"Won {n} matches in a row")
        yield from for_the_most("Most wins", wins, lambda n: f"Won {_matches(n)}")
        yield from _comebacks(results)
        if len(results) > 2:  # Of two, the second has simply lost.
            yield from for_the_most("So close", seconds, lambda n: f"2nd in {_matches(n)}")
        for seat, own in results.items():
            best = min(own, key=lambda result: result.place)
            if best.place == 1:
                yield Award(seat, "Signature fighter", f"Won as {best.fighter}")
            if len(fighters := {result.fighter for result in own}) > 2:
                yield Award(seat, "All-rounder", f"Played {len(fighters)} fighters")
            if 1 < best.place < len(results):
                yield Award(seat, "Finest hour", f"{ordinal(best.place)} as {best.fighter}")
            yield Award(seat, "Fighting spirit", f"Fought {_matches(len(own))}")

    def results_by_fighter(self, events: Sequence[Event], seat: int) -> list[tuple[str, list[int]]]:
        """The places that this seat took with each fighter, the best first."""
        own = (event for event in events if isinstance(event, did.Placed) and event.seat == seat)
        places: dict[str, list[int]] = {}
        for result in sorted(own, key=lambda result: result.place):
            places.setdefault(result.fighter, []).append(result.place)
        return list(places.items())


def _matches(number: int) -> str:
    return count(number, "match", "matches")


def _streak(results: Sequence[did.Placed]) -> int:
    runs = groupby(results, key=lambda result: result.place == 1)
    return max((len(list(run)) for has_won, run in runs if has_won), default=0)


def _comebacks(results: dict[int, list[did.Placed]]) -> Iterator[Award]:
    """For the longest climb from one match to the next, if it was two places or more."""
    climbs = [
        (before.place - after.place, before, after)
        for own in results.values()
        for before, after in pairwise(own)
    ]
    longest = max((climb for climb, _, _ in climbs), default=0)
    for climb, before, after in climbs:
        if climb == longest > 1:
            reason = f"From {ordinal(before.place)} to {ordinal(after.place)}, as {after.fighter}"
            yield Award(after.seat, "Comeback", reason)
