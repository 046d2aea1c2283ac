"""What goes on any roll: FP and Timed Hits. Rules 8, 10 and 11."""

from warptable.games.rpg.rules.characters.sums import Sum
from warptable.games.rpg.rules.play.referee import Referee
from warptable.games.rpg.rules.play.stage import Boost, Figure


def has_timed_hits(figure: Figure) -> bool:
    return figure.is_hero or figure.is_boss


def boosted(bonus: Sum, boost: Boost) -> Sum:
    return bonus.plus("FP", boost.fp).plus("Timed Hit", boost.timed)


def reward(ref: Referee, who: str, timed: int) -> None:
    """Rule 11: for a roll that succeeded, once its costs are paid."""
    ref.restore(who, timed, is_for_a_timed_hit=True)
