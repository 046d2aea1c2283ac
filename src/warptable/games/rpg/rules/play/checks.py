"""Checks and contests: rules 6, 7 and 9."""

from msgspec.structs import replace

from warptable.engine.prompts import DIE
from warptable.games.rpg.rules.characters.sums import Sum, just
from warptable.games.rpg.rules.content.effects import Stat, label
from warptable.games.rpg.rules.play.boosts import boosted, reward
from warptable.games.rpg.rules.play.events.rolls import Checked, ContestTied, ContestWon, Degree
from warptable.games.rpg.rules.play.referee import Referee
from warptable.games.rpg.rules.play.stage import NO_BOOST, Boost, Saved

EXTREME_MARGIN = 4


class Rival(Saved, frozen=True, kw_only=True):
    name: str
    total: int | None = None
    """None until they have rolled."""
    timed: int = 0


class Check(Saved, frozen=True, kw_only=True):
    who: str
    stat: Stat
    about: str = ""
    difficulty: int | None = None
    rival: Rival | None = None
    is_offered: bool = False
    """A player has asked for it, and the GM has yet to agree."""
    is_secret: bool = False
    hides_difficulty: bool = False
    boost: Boost = NO_BOOST


def bonus(ref: Referee, check: Check) -> Sum:
    sheet = ref.sheet(ref[check.who], [check.stat, *check.boost.tags])
    usual = sheet.lasting.stats[check.stat]
    passing = sheet.stats[check.stat].parts[len(usual.parts) :]
    total = just(label(check.stat), usual.total) + Sum(passing, sheet[check.stat] - usual.total)
    return boosted(total + sheet.number("check"), check.boost)


def chance(ref: Referee, check: Check) -> float | None:
    if check.difficulty is None:
        return None
    return sum(face + bonus(ref, check).total >= check.difficulty for face in DIE) / len(DIE)


def degree(margin: int) -> Degree:
    if margin >= 0:
        return "triumph" if margin >= EXTREME_MARGIN else "success"
    return "disaster" if margin <= -EXTREME_MARGIN else "failure"


def roll(ref: Referee, check: Check, die: int, waiting: tuple[Check, ...]) -> tuple[Check, ...]:
    """The checks that still wait afterwards."""
    total = just("Die", die) + bonus(ref, check)
    margin = None if check.difficulty is None else total.total - check.difficulty
    ref.events.append(
        Checked(
            who=ref.who(check.who),
            stat=check.stat,
            about=check.about,
            roll=total,
            difficulty=check.difficulty,
            degree=None if margin is None else degree(margin),
            is_secret=check.is_secret,
            hides_difficulty=check.hides_difficulty,
        )
    )
    if check.is_secret:
        return waiting  # Nothing that players can see may change.
    ref.pay(check.who, check.boost.fp)
    if margin is not None and margin >= 0:
        reward(ref, check.who, check.boost.timed)
    mine = Rival(name=check.who, total=total.total, timed=check.boost.timed)
    if check.rival and check.rival.total is not None:
        _settle_contest(ref, mine, check.rival)
    ref.end_conditions(check.who, lambda condition: "check" in condition.status.ends_on)
    return tuple(
        replace(each, rival=mine) if is_other_half(check, each) else each for each in waiting
    )


def is_other_half(check: Check, other: Check) -> bool:
    """Are they the two sides of one contest?"""
    return all(
        one.rival and one.rival.name == two.who for one, two in ((check, other), (other, check))
    )


def _settle_contest(ref: Referee, one: Rival, other: Rival) -> None:
    if one.total == other.total:
        return ref.events.append(ContestTied(ref.who(other.name), ref.who(one.name)))
    winner, loser = sorted((one, other), key=lambda each: -(each.total or 0))
    ref.events.append(ContestWon(ref.who(winner.name), ref.who(loser.name)))
    return reward(ref, winner.name, winner.timed)
