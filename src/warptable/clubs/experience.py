"""What a club's games tell the lab: how well each member plays, and how fast they all are.

It looks across seasons, since nobody's skill starts clean.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations, islice

from warptable.clubs.games import Game
from warptable.clubs.history import History
from warptable.clubs.model import GUEST
from warptable.clubs.profiles import totals
from warptable.kit.plugin import Plugin
from warptable.kit.scorekeeper import Experience, Order
from warptable.lab.quick import Measured

GAMES_LOOKED_AT = 100
ENOUGH_TIMED_GAMES, TIMED_GAMES_LOOKED_AT = 3, 20
BELIEVABLE_PACES = 0.1, 10
"""A game outside these was typed in afterwards, or played by a program."""
ROUNDS_OF_FITTING = 200


def measured(history: History, game: Plugin, members: Sequence[int]) -> Measured:
    """For a table whose seats have these members, or `GUEST`."""
    games = [each for each in reversed(history.finished) if each.result.game_id == game.id]
    own = {
        member: list(islice((each for each in games if member in each.who), GAMES_LOOKED_AT))
        for member in members
        if member != GUEST
    }
    recent = {each.code: each for theirs in own.values() for each in theirs}
    orders = [order for each in recent.values() for order in each.orders]
    strong, contests = strengths(orders), Counter(who for order in orders for who, _ in order)

    def experience(member: int) -> Experience:
        tried = totals(own.get(member, ()), member)
        tries, successes = sum(t.tries for t in tried), sum(t.successes for t in tried)
        return Experience(contests[member], strong.get(member, 1), tries, successes)

    skills = game.scorekeeper.skills([experience(member) for member in members])
    return Measured.of(skills, *_pace(games))


def strengths(orders: Iterable[Order]) -> dict[int, float]:
    """The Bradley-Terry strengths that best explain who finished above whom.

    A ladder's ratings would not do: they lean towards the latest games, and have no such scale.
    Everyone is given one tie with a player of strength 1, so that nobody's is 0 or infinite.
    """
    wins: dict[int, float] = defaultdict(lambda: 0.5)
    met: dict[int, Counter[int]] = defaultdict(Counter)
    for order, times in Counter(orders).items():
        for (one, place), (other, other_place) in combinations(order, 2):
            share = 0.5 if place == other_place else place < other_place
            wins[one] += times * share
            wins[other] += times * (1 - share)
            met[one][other] += times
            met[other][one] += times
    fitted = dict.fromkeys(wins, 1.0)
    for _ in range(ROUNDS_OF_FITTING):  # Zermelo's iteration.
        for one, own in fitted.items():
            against = sum(times / (own + fitted[other]) for other, times in met[one].items())
            fitted[one] = wins[one] / (against + 1 / (own + 1))
    return fitted


def _pace(latest_first: Iterable[Game]) -> tuple[float, int]:
    """How many times the lab's guess their games take, and how many games show it."""
    least, most = BELIEVABLE_PACES
    results = (game.result for game in latest_first if game.result.guessed_seconds)
    believed = (each for each in results if least < each.seconds / each.guessed_seconds < most)
    timed = list(islice(believed, TIMED_GAMES_LOOKED_AT))
    if len(timed) < ENOUGH_TIMED_GAMES:
        return 1, 0
    pace = sum(each.seconds for each in timed) / sum(each.guessed_seconds for each in timed)
    return round(pace, 2), len(timed)
