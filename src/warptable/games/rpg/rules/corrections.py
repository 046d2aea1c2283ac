"""What a new version of a pack changes in the creatures that were made from the old one."""

from msgspec.structs import replace

from warptable.games.rpg.rules.characters.character import Character
from warptable.games.rpg.rules.content.library import Library
from warptable.games.rpg.rules.options import Options
from warptable.games.rpg.rules.play.referee import Referee
from warptable.games.rpg.rules.play.stage import Condition, Figure, Stage
from warptable.games.rpg.rules.state import Encounter, Extra


class Correction:
    """Whatever the GM has set by hand stays."""

    def __init__(self, before: Library, after: Library) -> None:
        self._before, self._after = before, after

    def stage(self, stage: Stage) -> Stage:
        return replace(stage, figures=tuple(self._figure(stage, each) for each in stage.figures))

    def encounter(self, encounter: Encounter) -> Encounter:
        return replace(encounter, cast=tuple(map(self._extra, encounter.cast)))

    def _figure(self, stage: Stage, figure: Figure) -> Figure:
        """A creature keeps the damage that it has taken, but is not knocked out by a correction."""
        corrected = replace(figure, conditions=tuple(map(self._condition, figure.conditions)))
        if not figure.character.creature:
            return corrected
        character, is_boss = self._creature(figure.character, figure.is_boss)
        corrected = replace(corrected, character=character, is_boss=is_boss)
        was = Referee(self._before, Options(), stage).sheet(figure)
        now = Referee(self._after, Options(), stage).sheet(corrected)
        hp, fp = figure.hp + now["hp"] - was["hp"], figure.fp + now["fp"] - was["fp"]
        return replace(corrected, hp=figure.hp and max(hp, 1), fp=max(fp, 0))

    def _extra(self, extra: Extra) -> Extra:
        character, is_boss = self._creature(extra.character, extra.is_boss)
        return replace(extra, character=character, is_boss=is_boss)

    def _creature(self, character: Character, is_boss: bool) -> tuple[Character, bool]:
        old = self._before.creatures.get(character.creature or "")
        new = self._after.creatures.get(character.creature or "")
        if not old or not new:
            return character, is_boss
        stats = new.stats if character.stats == old.stats else character.stats
        return replace(character, stats=stats), new.boss if is_boss == old.boss else is_boss

    def _condition(self, condition: Condition) -> Condition:
        held = condition.status
        old, new = self._before.statuses.get(held.id), self._after.statuses.get(held.id)
        if not old or not new:
            return condition
        until = new.until if held.until == old.until else held.until
        return replace(condition, status=replace(new, until=until))
