"""What a new version of a pack changes in the creatures that were made from the old one."""

from typing import TypeVar

from msgspec.structs import replace

from warptable.games.rpg.rules.characters.character import LARGEST_ADJUSTMENT, Character
from warptable.games.rpg.rules.characters.sheet import sheet_of
from warptable.games.rpg.rules.content.effects import NUMBERS
from warptable.games.rpg.rules.content.library import Library
from warptable.games.rpg.rules.content.packs import Creature
from warptable.games.rpg.rules.options import Options
from warptable.games.rpg.rules.play.referee import Referee
from warptable.games.rpg.rules.play.stage import Condition, Figure, Stage
from warptable.games.rpg.rules.state import Encounter, Extra
from warptable.games.rpg.rules.story.format import Member, Story

T = TypeVar("T")
OnStage = TypeVar("OnStage", Figure, Extra)


class Correction:
    """Whatever the GM has set by hand stays."""

    def __init__(self, before: Library, after: Library) -> None:
        self._before, self._after = before, after

    def stage(self, stage: Stage) -> Stage:
        old = stage.figures
        stage = replace(stage, figures=tuple(self._figure(stage, each) for each in old))
        for was, now in zip(old, stage.figures, strict=True):
            name = now.character.name + was.name.removeprefix(was.character.name)
            if now.character.name != was.character.name and name not in stage.named:
                stage = _renamed(stage, was.name, name)
        return stage

    def encounter(self, encounter: Encounter) -> Encounter:
        return replace(encounter, cast=tuple(map(self._corrected, encounter.cast)))

    def story(self, story: Story) -> Story:
        """Those of a cast who go by their creature's id need nothing."""

        def member(each: Member) -> Member:
            return replace(each, character=each.character and self._character(each.character))

        scenes = (replace(scene, cast=tuple(map(member, scene.cast))) for scene in story.scenes)
        return replace(story, scenes=tuple(scenes))

    def _figure(self, stage: Stage, figure: Figure) -> Figure:
        """A creature keeps the damage that it has taken, but is not knocked out by a correction."""
        corrected = replace(figure, conditions=tuple(map(self._condition, figure.conditions)))
        if not figure.character.creature:
            return corrected
        corrected = self._corrected(corrected)
        was = Referee(self._before, Options(), stage).sheet(figure)
        now = Referee(self._after, Options(), stage).sheet(corrected)
        hp, fp = figure.hp + now["hp"] - was["hp"], figure.fp + now["fp"] - was["fp"]
        return replace(corrected, hp=figure.hp and max(hp, 1), fp=max(fp, 0))

    def _corrected(self, one: OnStage) -> OnStage:
        if not (versions := self._versions(one.character)):
            return one
        old, new = versions
        return replace(
            one,
            character=self._character(one.character),
            is_boss=_follows(one.is_boss, old.boss, new.boss),
            look=replace(one.look, drawing=_follows(one.look.drawing, old.drawing, new.drawing)),
        )

    def _character(self, character: Character) -> Character:
        if not (versions := self._versions(character)):
            return character
        old, new = versions
        name = _follows(character.name, old.name, new.name)
        stats = _follows(character.stats, old.stats, new.stats)
        corrected = replace(character, name=name, stats=stats, adjustments={})
        for number in filter(character.adjustments.__contains__, NUMBERS):  # Stats come first.
            wanted = sheet_of(self._before, character)[number]
            by = wanted - sheet_of(self._after, corrected)[number]
            by = max(-LARGEST_ADJUSTMENT, min(by, LARGEST_ADJUSTMENT))
            corrected = replace(corrected, adjustments=corrected.adjustments | {number: by})
        return corrected

    def _versions(self, character: Character) -> tuple[Creature, Creature] | None:
        old = self._before.creatures.get(character.creature or "")
        new = self._after.creatures.get(character.creature or "")
        return (old, new) if old and new and old != new else None

    def _condition(self, condition: Condition) -> Condition:
        held = condition.status
        old, new = self._before.statuses.get(held.id), self._after.statuses.get(held.id)
        if not old or not new:
            return condition
        until = _follows(held.until, old.until, new.until)
        return replace(condition, status=replace(new, until=until))


def _follows(held: T, old: T, new: T) -> T:
    return new if held == old else held


def _renamed(stage: Stage, old: str, new: str) -> Stage:
    def name(each: str) -> str:
        return _follows(each, old, new)

    figures = tuple(
        replace(
            figure,
            name=name(figure.name),
            owner=name(figure.owner),
            conditions=tuple(replace(c, anchor=name(c.anchor)) for c in figure.conditions),
        )
        for figure in stage.figures
    )
    if battle := stage.battle:
        attack = battle.attack
        battle = replace(
            battle,
            turn=battle.turn and name(battle.turn),
            done=tuple(map(name, battle.done)),
            newcomers=tuple(map(name, battle.newcomers)),
            attack=attack and replace(attack, who=name(attack.who), target=name(attack.target)),
        )
    return replace(stage, figures=figures, battle=battle)
