"""One member's record, over every season."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from typing import NamedTuple

from warptable.clubs.games import Game
from warptable.clubs.history import History
from warptable.clubs.model import Member
from warptable.engine.errors import SetupError
from warptable.kit.registry import find_plugin
from warptable.kit.scorekeeper import Highlight, Total

ROWS_IN_A_HIGHLIGHT, RECENT_GAMES = 3, 5


class HeadToHead(NamedTuple):
    """The games in which one finished above the other, level with them and below them."""

    rival: Member
    above: int
    level: int
    below: int

    @property
    def games(self) -> int:
        return self.above + self.level + self.below


class GameRecord(NamedTuple):
    game_id: str
    title: str
    played: int
    won: int
    highlights: Sequence[Highlight]


class Profile(NamedTuple):
    member: Member
    played: int
    won: int
    streak: int
    """Wins in a row, up to their last game."""
    best_streak: int
    cups: int
    seasons: int
    """How many they have won."""
    by_game: Sequence[GameRecord]
    rivals: Sequence[HeadToHead]
    recent: Sequence[Game]


def profile(history: History, member: Member) -> Profile:
    games = [game for game in history.finished if member.id in game.who]
    wins = [member.id in game.winners for game in games]
    runs = [len(list(run)) if has_won else 0 for has_won, run in groupby(wins)] or [0]
    podiums = map(history.season_scores, range(1, history.this_season))
    return Profile(
        member,
        played=len(games),
        won=sum(wins),
        streak=runs[-1],
        best_streak=max(runs),
        cups=sum(member.id in cup.champions for cup in history.cups),
        seasons=sum(s.who == member.id and s.place == 1 for each in podiums for s in each),
        by_game=list(_by_game(games, member)),
        rivals=_rivals(games, member, history.club.members),
        recent=games[: -RECENT_GAMES - 1 : -1],
    )


def totals(games: Iterable[Game], member_id: int) -> list[Total]:
    tries, successes = Counter[str](), Counter[str]()
    for game in games:
        who = game.who
        for seat, subject, tried, succeeded in game.result.tallies:
            if who[seat] == member_id:
                tries[subject] += tried
                successes[subject] += succeeded
    return [Total(subject, tried, successes[subject]) for subject, tried in tries.items()]


def _by_game(games: Sequence[Game], member: Member) -> Iterator[GameRecord]:
    by_id = defaultdict(list)
    for game in games:
        by_id[game.result.game_id].append(game)
    for game_id, own in sorted(by_id.items(), key=lambda each: -len(each[1])):
        found: list[Highlight] = []
        with suppress(SetupError):  # Its game is no longer installed.
            found += find_plugin(game_id).scorekeeper.highlights(totals(own, member.id))
        short = [Highlight(title, rows[:ROWS_IN_A_HIGHLIGHT]) for title, rows in found if rows]
        won = sum(member.id in game.winners for game in own)
        yield GameRecord(game_id, own[-1].result.game_title, len(own), won, short)


def _rivals(games: Sequence[Game], member: Member, members: Sequence[Member]) -> list[HeadToHead]:
    met = Counter(
        (who, (place > own) - (place < own))
        for game in games
        if (own := game.places.get(member.id))
        for who, place in game.places.items()
    )
    rivals = (HeadToHead(m, met[m.id, 1], met[m.id, 0], met[m.id, -1]) for m in members)
    played = (each for each in rivals if each.rival != member and each.games)
    return sorted(played, key=lambda each: -each.games)
