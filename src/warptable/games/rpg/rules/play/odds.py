"""The exact odds of one attack, found by rolling every face of its die through the rules."""

from fractions import Fraction
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from warptable.engine.errors import IllegalAnswerError
from warptable.engine.position import Position
from warptable.games.rpg.rules.characters.character import Character
from warptable.games.rpg.rules.content.library import Library
from warptable.games.rpg.rules.options import Options
from warptable.games.rpg.rules.play import actions, spawning
from warptable.games.rpg.rules.play.events.fights import Attacked
from warptable.games.rpg.rules.play.fight import Fight
from warptable.games.rpg.rules.play.referee import Referee
from warptable.games.rpg.rules.play.stage import Battle, Stage


class Odds(NamedTuple):
    hit: Fraction
    damage: int
    attacks_to_ko: Fraction | None
    """The mean, if the same attack could be paid for every time."""


def odds(
    library: Library,
    options: Options,
    attacker: Character,
    defender: Character,
    ability: str | None,
) -> Odds:
    ref = Referee(library, options, Stage())
    user = spawning.enter(ref, attacker, "party", initiative=(2,))
    target = spawning.enter(ref, defender, "enemy", initiative=(1,))
    ref.stage = replace(ref.stage, battle=Battle(turn=user.name, round=1))
    action = (
        actions.find_action(ref, user, "ability", ability)
        if ability
        else actions.actions_of(ref, user)[0]
    )
    if not action.usage.is_attack:
        raise IllegalAnswerError(f"{action.entry.name} is not an attack.")

    opening = Position.opening(Fight((), options, library, ref.stage))
    aimed = opening.play(
        ("ability", action.entry.id, target.name, actions.amounts(ref, user, action)[-1])
    ).position
    prompt, hit, damage = aimed.pending(), Fraction(0), 0
    for face, weight in zip(prompt.options, prompt.weights or (), strict=True):
        (attacked,) = (each for each in aimed.play(face).events if isinstance(each, Attacked))
        hit += Fraction(weight * attacked.is_hit, sum(prompt.weights or ()))
        damage = attacked.dealt or 0
    return Odds(hit, damage, ceil(target.hp / damage) / hit if hit and damage else None)
