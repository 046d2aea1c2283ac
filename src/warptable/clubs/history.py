"""All that a club's games add up to. Nothing here is stored, and each part is worked out once."""

import time
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from math import inf
from typing import NamedTuple

from warptable.clubs import points
from warptable.clubs.games import Game, Who
from warptable.clubs.model import SECONDS_BETWEEN_NIGHTS, Club, Member
from warptable.clubs.points import CupResult, Score
from warptable.clubs.ratings import Rating, Ratings


class Person(NamedTuple):
    name: str
    colour: str
    id: int | None = None
    """A guest, a bot and one who has been removed have none."""


class Rung(NamedTuple):
    member: Member
    played: int
    won: int
    rating: Rating | None


class Ladder(NamedTuple):
    game_id: str
    title: str
    rungs: Sequence[Rung]
    """The best first, and last those who have played only bots or guests."""
    rated: Sequence[Game]
    ratings: Ratings

    def place_of(self, rating: Rating) -> int:
        """Those who show the same rating share a place."""
        rated = (rung.rating for rung in self.rungs if rung.rating)
        own = rating.is_provisional, -rating.points
        return 1 + sum((each.is_provisional, -each.points) < own for each in rated)


class History:
    def __init__(
        self,
        club: Club,
        games: Sequence[Game],
        unreadable: Sequence[str] = (),
        earlier: "History | None" = None,
    ) -> None:
        self.club, self.unreadable = club, unreadable
        self.games = sorted(games, key=lambda game: (game.result.at, game.code))
        self.finished = [game for game in self.games if game.result.is_finished]
        self._ends = [game.result.at for game in self.finished]
        self._members = {member.id: member for member in club.members}
        self._ladders: dict[int, list[Ladder]] = {}
        self._ratings: dict[tuple[int, str], Ratings] = dict(earlier._ratings) if earlier else {}

    @property
    def this_season(self) -> int:
        """Seasons are numbered from 1."""
        return len(self.club.seasons) + 1

    def season_name(self, number: int) -> str:
        is_closed = number < self.this_season
        return self.club.seasons[number - 1].name if is_closed else f"Season {number}"

    def season_games(self, number: int) -> list[Game]:
        ends = [-inf, *(season.closed for season in self.club.seasons), inf]
        first, last = (bisect_right(self._ends, end) for end in ends[number - 1 : number + 1])
        return self.finished[first:last]

    def season_scores(self, number: int) -> list[Score]:
        return points.scores(self.season_games(number), among=set(self._members))

    def ladders(self, season: int) -> list[Ladder]:
        """One for each game that has been finished in a season, the most played first."""
        if season not in self._ladders:
            games = self.season_games(season)
            self._ladders[season] = [
                self._ladder(season, [game for game in games if game.result.game_id == game_id])
                for game_id, _ in Counter(game.result.game_id for game in games).most_common()
            ]
        return self._ladders[season]

    @cached_property
    def nights(self) -> list[list[Game]]:
        """Of finished games, the oldest first."""
        return list(points.nights(self.finished))

    @property
    def tonight(self) -> list[Game]:
        is_on = self.finished and time.time() - self.finished[-1].at < SECONDS_BETWEEN_NIGHTS
        return self.nights[-1] if is_on else []

    @property
    def unfinished(self) -> list[Game]:
        """The last played first."""
        return [game for game in reversed(self.games) if not game.result.is_finished]

    def cup(self, number: int) -> CupResult:
        cup, *later = self.club.cups[number : number + 2]
        since = map(
            self.finished.__getitem__, range(bisect_left(self._ends, cup.began), len(self._ends))
        )
        return points.cup_result(cup, since, later[0].began if later else None, time.time())

    @property
    def cups(self) -> list[CupResult]:
        """Those that had a game, the oldest first."""
        last = [self.cup(len(self._earlier_cups))] if self.club.cups else []
        return [cup for cup in (*self._earlier_cups, *last) if cup.games]

    @cached_property
    def _earlier_cups(self) -> list[CupResult]:
        """Only the last can still be ended by the clock."""
        return [self.cup(number) for number in range(len(self.club.cups) - 1)]

    @property
    def tonights_cup(self) -> CupResult | None:
        """One that is under way, or was decided by tonight's latest game."""
        if not self.club.cups:
            return None
        cup = self.cup(len(self.club.cups) - 1)
        has_just_ended = cup.games and self.tonight and cup.games[-1] is self.tonight[-1]
        return cup if has_just_ended or not cup.is_over else None

    def person(self, who: Who) -> Person:
        if isinstance(who, int) and (member := self._members.get(who)):
            return Person(member.name, member.colour, member.id)
        return self._outsiders[who]

    def people_in(self, game: Game) -> list[Person]:
        """For each seat. A member has the name and colour that they have now."""
        return [
            self.person(who) if who in self._members else Person(entrant.name, entrant.colour)
            for who, entrant in zip(game.who, game.result.entrants, strict=True)
        ]

    @property
    def guests(self) -> list[str]:
        """The names in its games that are no member's."""
        return sorted({person.name for person in self._outsiders.values()}, key=str.casefold)

    @cached_property
    def _outsiders(self) -> dict[Who, Person]:
        return {
            who: Person(entrant.name, entrant.colour)
            for game in self.games
            for who, entrant in zip(game.who, game.result.entrants, strict=True)
            if who is not None and who not in self._members
        }

    def _ladder(self, season: int, games: Sequence[Game]) -> Ladder:
        result, rated = games[-1].result, [game for game in games if game.orders]
        key = season, result.game_id
        ratings = Ratings([game.orders for game in rated], self._ratings.get(key))
        self._ratings[key] = ratings
        played = Counter(who for game in games for who in set(game.who))
        won = Counter(who for game in games for who in game.winners)
        rungs = [
            Rung(member, played[member.id], won[member.id], ratings.now.get(member.id))
            for member in self.club.members
            if played[member.id]
        ]
        rungs.sort(key=lambda rung: rung.rating.standing if rung.rating else (True, inf))
        return Ladder(result.game_id, result.game_title, rungs, rated, ratings)
