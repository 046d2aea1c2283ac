"""Who cannot hurt whom. As the rules are written, that is common."""

from collections.abc import Callable, Iterator

from warptable.engine.wording import listing
from warptable.games.rpg.rules.play.actions import find_action
from warptable.games.rpg.rules.play.attacks import Forecast, every_attack, forecast
from warptable.games.rpg.rules.play.referee import Referee
from warptable.games.rpg.rules.play.stage import Figure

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
        if one.is_against(other)
        for sums in every_attack(ref, one, other)
    )


def mismatches(ref: Referee) -> Iterator[str]:
    """Who cannot hurt whom, by any attack that they could pay for."""
    return (f"{name} {failing}" for name, failing in _failings(ref, every_attack))


def plain_mismatches(ref: Referee) -> list[str]:
    """Who cannot hurt whom with a plain attack. Those who fail alike share a sentence."""
    alike: dict[str, list[str]] = {}
    for name, failing in _failings(ref, _plain_attack):
        alike.setdefault(failing, []).append(name)
    return [f"{listing(names)} {failing}" for failing, names in alike.items()]


def _failings(
    ref: Referee, attacks: Callable[[Referee, Figure, Figure], Iterator[Forecast]]
) -> Iterator[tuple[str, str]]:
    """Creatures of one kind are named once."""
    kinds = {(f.side, f.character.name): f for f in ref.stage.figures if f.hp}.values()
    for one in kinds:
        failings: dict[str, list[str]] = {"hit": [], "hurt": []}
        for other in filter(one.is_against, kinds):
            hits = [sums for sums in attacks(ref, one, other) if sums.chance]
            if not any(sums.dealt for sums in hits):
                failings["hurt" if hits else "hit"].append(other.character.name)
        for verb, whom in failings.items():
            if whom:
                yield one.character.name, f"cannot {verb} {listing(whom, 'or')}."


def _plain_attack(ref: Referee, one: Figure, other: Figure) -> Iterator[Forecast]:
    yield forecast(ref, one, find_action(ref, one, "ability", "attack"), other)
