"""The race as a show: each level's card, who leads, and the awards."""

from collections import Counter
from collections.abc import Iterator, Sequence

from warptable.engine.game import Event
from warptable.engine.wording import count
from warptable.games.world.rules import events as did
from warptable.games.world.rules.game import World
from warptable.games.world.rules.state import Race
from warptable.games.world.rules.turns import lead
from warptable.games.world.screens.goal import goal_of
from warptable.games.world.screens.story import took_the_short_cut
from warptable.kit.cues import Billing, Moment
from warptable.kit.show import Award, Merit, Show, for_the_most


class WorldShow(Show[World, Race]):
    ranks_by_place = True

    def merit(self, race: Race, seat: int) -> Merit:
        """A tile counts once its level is cleared. Lives count only when time is called."""
        racer = race.racers[seat]
        if race.attendance.is_time_called:
            return racer.lives > 0, *lead(self.game.route, race, seat)
        return racer.lives > 0, -self.game.route.steps_to_go[racer.space]

    def match_point(self, race: Race, seat: int) -> str:
        is_at_a_door = (
            race.move and seat == race.turn and self.game.tiles[race.move.tile].kind == "door"
        )
        do = goal_of(self.game).do
        return f"{do[0].upper()}{do[1:]} to win the game." if is_at_a_door else ""

    def result(self, events: Sequence[Event]) -> Moment | None:
        for event in reversed(events):
            match event:
                case did.Cleared(seat, tile):
                    return Moment(
                        "result", "Cleared!", self.game.tiles[tile].name, (Billing(seat),)
                    )
                case did.WentOut(seat):
                    return _setback(seat, "Out of lives", "That was the last one.")
                case did.SentBack(seat, _, back_to):
                    return _setback(seat, "Ouch!", f"Back to {self.game.tiles[back_to].name}.")
                case did.TriesAgain(seat, tries):
                    return _setback(seat, "Ouch!", f"{count(tries, 'try', 'tries')} left.")
        return None

    def versus(self, events: Sequence[Event], race: Race) -> Moment | None:
        prompt = self.game.prompt(race)
        has_moved = any(isinstance(event, did.Rolled | did.Flipped) for event in events)
        if not (has_moved and race.move and prompt and prompt.topic == "level"):
            return None
        tile, lives = self.game.tiles[race.move.tile], count(race.racer.lives, "life", "lives")
        title = (tile.kind == "door" and self.game.overworld.map.boss) or tile.name
        way = tile.secret and self.game.route.way_out(race.move.tile, race.move.coin)
        goal = f"Reach the {way.exit} exit." if way else ""
        return Moment("versus", title, goal, (Billing(race.turn, lives),))

    def awards(self, events: Sequence[Event]) -> Iterator[Award]:
        cleared = Counter(event.seat for event in events if isinstance(event, did.Cleared))
        deaths = Counter(event.seat for event in events if isinstance(event, did.Died))
        one_ups: Counter[int] = Counter()
        for event in events:
            if isinstance(event, did.GainedLives):
                one_ups[event.seat] += event.one_ups

        for seat in sorted(cleared.keys() - deaths.keys()):
            yield Award(seat, "Untouchable", f"{count(cleared[seat], 'level')}, and no life lost")
        yield from for_the_most("Level master", cleared, lambda n: f"Cleared {count(n, 'level')}")
        yield from for_the_most("Life saver", one_ups, lambda n: f"Won {count(n, '1-UP')}")
        for seat in sorted(cleared):
            if took_the_short_cut(self.game, seat, events):
                yield Award(seat, "Star traveller", "Took the Star World short cut")
        yield from _rematches(self.game, events)
        for seat in sorted(cleared):
            yield Award(seat, "Explorer", f"Cleared {count(cleared[seat], 'level')}")
        for event in reversed(events):
            if isinstance(event, did.Died):
                yield Award(event.seat, "Daredevil", f"Took on {self.game.tiles[event.tile].name}")


def _setback(seat: int, title: str, subtitle: str) -> Moment:
    return Moment("result", title, subtitle, (Billing(seat),), is_good=False)


def _rematches(game: World, events: Sequence[Event]) -> Iterator[Award]:
    """For clearing a level that had taken a life, their own or another's."""
    victims: dict[str, set[int]] = {}
    for event in events:
        if isinstance(event, did.Died):
            victims.setdefault(event.tile, set()).add(event.seat)
        elif isinstance(event, did.Cleared) and event.tile in victims:
            level = game.tiles[event.tile].name
            if event.seat in victims[event.tile]:
                yield Award(event.seat, "Never gives up", f"Came back to clear {level}")
            else:
                yield Award(event.seat, "Giant killer", f"Cleared {level}, where another fell")
