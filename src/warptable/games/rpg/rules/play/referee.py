"""A working copy of the stage for one step, and the small changes that every rule is made of."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import replace

from warptable.engine.errors import IllegalAnswerError
from warptable.engine.game import Event
from warptable.engine.names import matching
from warptable.engine.wording import quote, suggestion
from warptable.games.rpg.rules.characters.sheet import Sheet, sheet_of
from warptable.games.rpg.rules.characters.sums import Sum
from warptable.games.rpg.rules.content.effects import Number
from warptable.games.rpg.rules.content.library import Library
from warptable.games.rpg.rules.content.packs import Status
from warptable.games.rpg.rules.options import Options
from warptable.games.rpg.rules.play.events.base import Who
from warptable.games.rpg.rules.play.events.health import (
    Absorbed,
    Healed,
    KnockedOut,
    Paid,
    Restored,
    StatusSet,
)
from warptable.games.rpg.rules.play.stage import Battle, Condition, Figure, Stage
from warptable.games.rpg.rules.revisions import NEWEST, REVISIONS


class Referee:
    def __init__(
        self, library: Library, options: Options, stage: Stage, revision: int = NEWEST
    ) -> None:
        self.library, self.options, self.stage = library, options, stage
        self.events: list[Event] = []
        self.house_rules = options.sure_six, options.chip_damage
        self.revision = REVISIONS[revision]

    def __getitem__(self, name: str) -> Figure:
        return self.stage.named[name]

    def find(self, typed: str, *, hidden_too: bool = False) -> Figure:
        names = [each.name for each in (self.stage.figures if hidden_too else self.stage.present)]
        found = matching(typed, names)
        if len(found) != 1:
            hint = f" {suggestion(typed, names)}" if names else ""
            raise IllegalAnswerError(f"Nobody here is called {quote(typed)}.{hint}")
        return self[found[0]]

    @property
    def battle(self) -> Battle:
        if self.stage.battle is None:
            raise IllegalAnswerError("There is no fight.")
        return self.stage.battle

    def sheet(self, figure: Figure, tags: Iterable[str] = ()) -> Sheet:
        library, climate = key = self.library, self.stage.climate
        if not (sheet := figure.sheets.get(key)):
            statuses = tuple((each.status, each.amount) for each in figure.conditions)
            sheet = sheet_of(library, figure.character, statuses, frozenset(climate))
            figure.sheets[key] = sheet
        return sheet.with_tags(tags) if tags else sheet

    def number(self, figure: Figure, number: Number) -> Sum:
        total = self.sheet(figure).number(number)
        has_a_floor = number == "initiative" and not self.revision.has_open_initiative
        return total.at_least(0) if has_a_floor else total

    def change(self, who: str, /, **changes: Any) -> None:
        figures = (
            replace(each, **changes) if each.name == who else each for each in self.stage.figures
        )
        self.stage = replace(self.stage, figures=tuple(figures))

    def change_battle(self, **changes: Any) -> None:
        self.stage = replace(self.stage, battle=replace(self.battle, **changes))

    def who(self, name: str) -> Who:
        """A figure as an event names it."""
        return Who.of(self[name])

    def pay(self, who: str, fp: int) -> None:
        if fp:
            self.change(who, fp=self[who].fp - fp)
            self.events.append(Paid(self.who(who), fp))

    def restore(self, who: str, fp: int, *, is_for_a_timed_hit: bool = False) -> None:
        figure = self[who]
        if (gain := min(fp, self.sheet(figure)["fp"] - figure.fp)) > 0:
            self.change(who, fp=figure.fp + gain)
            self.events.append(Restored(self.who(who), gain, is_for_a_timed_hit))

    def heal(self, who: str, hp: int) -> None:
        """Rule 17: healing revives."""
        figure = self[who]
        if (gain := min(hp, self.sheet(figure)["hp"] - figure.hp)) > 0:
            self.change(who, hp=figure.hp + gain)
            self.events.append(Healed(self.who(who), gain, is_revived=not figure.hp))

    def hurt(self, who: str, damage: int) -> None:
        """Rule 21: a hit for 0 ends no power-up, and one hit ends only one."""
        if damage <= 0:
            return None
        shields = [each for each in self.sheet(self[who]).working if each.effect.absorb]
        if not shields:
            return self.lose_hp(who, damage)
        shield = min(shields, key=lambda each: each.effect.absorb or 0).entry
        self.events.append(Absorbed(self.who(who)))
        return self.end_conditions(who, lambda condition: condition.status.id == shield.id)

    def lose_hp(self, who: str, hp: int) -> None:
        """Rule 4."""
        figure = self[who]
        self.change(who, hp=max(figure.hp - hp, 0))
        if 0 < figure.hp <= hp and not figure.is_hidden:
            self.events.append(KnockedOut(Who.of(figure)))

    def give_status(self, who: str, status: Status, anchor: str, amount: int = 0) -> None:
        """It takes the place of the same status, so none stacks."""
        battle = self.stage.battle
        is_fresh = battle is not None and battle.turn == anchor
        others = (each for each in self[who].conditions if each.status.id != status.id)
        condition = Condition(status=status, amount=amount, anchor=anchor, is_fresh=is_fresh)
        self.change(who, conditions=(*others, condition))
        self.events.append(StatusSet(self.who(who), self.library.title(status), is_on=True))

    def end_conditions(self, who: str, ends: Callable[[Condition], object]) -> None:
        conditions = self[who].conditions
        if ended := [each for each in conditions if ends(each)]:
            self.change(who, conditions=tuple(each for each in conditions if each not in ended))
        for condition in ended:
            self.events.append(StatusSet(self.who(who), condition.status.name, is_on=False))

    def end_everyones(self, ends: Callable[[Condition], object]) -> None:
        for figure in self.stage.figures:
            if figure.conditions:
                self.end_conditions(figure.name, ends)

    def cap(self) -> None:
        """Rule 17: when a maximum falls, the current value falls with it."""
        for figure in self.stage.figures:
            sheet = self.sheet(figure)
            if figure.hp > sheet["hp"] or figure.fp > sheet["fp"]:
                self.change(
                    figure.name, hp=min(figure.hp, sheet["hp"]), fp=min(figure.fp, sheet["fp"])
                )
