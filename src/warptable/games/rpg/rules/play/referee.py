"""A working copy of the stage for one step, and the small changes that every rule is made of."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import replace

from warptable.engine.errors import IllegalAnswerError
from warptable.engine.game import Event
from warptable.engine.names import matching
from warptable.engine.wording import quote, suggestion
from warptable.games.rpg.rules.characters.sheet import Sheet, sheet_of
from warptable.games.rpg.rules.content.library import Library
from warptable.games.rpg.rules.content.packs import Status
from warptable.games.rpg.rules.options import Options
from warptable.games.rpg.rules.play.events import KnockedOut, Noted, Paid, Who
from warptable.games.rpg.rules.play.stage import Battle, Condition, Figure, Stage


class Referee:
    def __init__(self, library: Library, options: Options, stage: Stage) -> None:
        self.library, self.options, self.stage = library, options, stage
        self.events: list[Event] = []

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
        statuses = tuple((each.status, each.amount) for each in figure.conditions)
        return sheet_of(
            self.library, figure.character, statuses, frozenset((*self.stage.climate, *tags))
        )

    def change(self, who: str, /, **changes: Any) -> None:
        figures = (
            replace(each, **changes) if each.name == who else each for each in self.stage.figures
        )
        self.stage = replace(self.stage, figures=tuple(figures))

    def change_battle(self, **changes: Any) -> None:
        self.stage = replace(self.stage, battle=replace(self.battle, **changes))

    def say(self, text: str, rule: int | None = None, *, is_secret: bool = False) -> None:
        self.events.append(Noted(text, None, rule, "" if is_secret else None))

    def tell(
        self, who: str, words: str, rule: int | None = None, veiled: str | None = None
    ) -> None:
        """Words to follow a figure's name. If they give its numbers, `veiled` does not."""
        figure, for_players = self[who], None
        if figure.is_hidden:
            for_players = ""
        elif figure.is_veiled and veiled is not None:
            for_players = veiled and f"{who} {veiled}."
        self.events.append(Noted(f"{who} {words}.", figure.seat, rule, for_players))

    def pay(self, who: str, fp: int) -> None:
        if fp:
            self.change(who, fp=self[who].fp - fp)
            self.events.append(Paid(Who.of(self[who]), fp))

    def restore(self, who: str, fp: int, rule: int | None = None) -> None:
        figure = self[who]
        if (gain := min(fp, self.sheet(figure)["fp"] - figure.fp)) > 0:
            self.change(who, fp=figure.fp + gain)
            self.tell(who, f"regains {gain} FP", rule, veiled="regains some FP")

    def heal(self, who: str, hp: int) -> None:
        """Rule 17: healing revives."""
        figure = self[who]
        if (gain := min(hp, self.sheet(figure)["hp"] - figure.hp)) > 0:
            self.change(who, hp=figure.hp + gain)
            up = "" if figure.hp else ", and gets up"
            self.tell(
                who, f"regains {gain} HP{up}", 17 if up else None, veiled=f"regains some HP{up}"
            )

    def hurt(self, who: str, damage: int) -> None:
        """Rule 21: a hit for 0 ends no power-up, and one hit ends only one."""
        if damage <= 0:
            return None
        shields = [each for each in self.sheet(self[who]).working if each.effect.absorb]
        if not shields:
            return self.lose_hp(who, damage)
        shield = min(shields, key=lambda each: each.effect.absorb or 0).entry
        self.tell(who, "shrugs off the damage", 21)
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
        self.tell(who, f"is now {self.library.title(status)}")

    def end_conditions(self, who: str, ends: Callable[[Condition], object]) -> None:
        conditions = self[who].conditions
        if ended := [each for each in conditions if ends(each)]:
            self.change(who, conditions=tuple(each for each in conditions if each not in ended))
        for condition in ended:
            self.tell(who, f"is no longer {condition.status.name}")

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
