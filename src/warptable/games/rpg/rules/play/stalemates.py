"""Who cannot hurt whom. As the rules are written, that is common."""

from collections.abc import Iterator

from warptable.engine.wording import listing
from warptable.games.rpg.rules.play.attacks import every_attack
from warptable.games.rpg.rules.play.referee import Referee

MOST_ROUNDS = 50
ROUNDS_TO_WARM_UP = 5
"""Long enough to have used any power-up or spell that would change things."""


def is_a_stalemate(ref: Referee) -> bool:
    """For bots, who would otherwise go on for ever. People decide for themselves."""
    battle = ref.battle
    if battle.round <= ROUNDS_TO_WARM_UP or battle.has_acted:
        return False
    if battle.round > MOST_ROUNDS:
        return True
    standing = [each for each in ref.stage.present if each.hp]
    is_changing = any(
        c.status.until in ("turn-start", "turn-end") or c.status.hp_each_turn
        for f in standing
        for c in f.conditions
    )
    return not is_changing and not any(
        sums.chance and sums.dealt
        for one in standing
        for other in standing
        if one.side != other.side
        for sums in every_attack(ref, one, other)
    )


def mismatches(ref: Referee) -> Iterator[str]:
    """Creatures of one kind are named once."""
    kinds = {(each.side, each.character.name): each for each in ref.stage.figures if each.hp}
    for (side, name), one in kinds.items():
        failings: dict[str, list[str]] = {"hit": [], "hurt": []}
        for (other_side, other_name), other in kinds.items():
            hits = (
                [sums for sums in every_attack(ref, one, other) if sums.chance]
                if side != other_side
                else None
            )
            if hits is not None and not any(sums.dealt for sums in hits):
                failings["hurt" if hits else "hit"].append(other_name)
        yield from (
            f"{name} cannot {verb} {listing(whom, 'or')}."
            for verb, whom in failings.items()
            if whom
        )
