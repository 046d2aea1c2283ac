"""A fight, as a game of its own. A campaign runs one inside it, and the lab runs one alone.

A turn's answers are `["ability", id, target]`, `["item", id, target]`, `["move", x, y]`,
`["drop", status]` and `["end"]`. An ability that takes an amount has it last.
"""

from collections.abc import Iterator
from typing import Any

from warptable.engine.errors import IllegalAnswerError, MalformedAnswerError
from warptable.engine.game import Event, Game
from warptable.engine.prompts import DIE, Answer, Kind, Prompt
from warptable.engine.wording import quote
from warptable.games.rpg.rules.content.library import Library
from warptable.games.rpg.rules.options import Options
from warptable.games.rpg.rules.play import actions, attacks, moving, turns
from warptable.games.rpg.rules.play.events import PlayEvent
from warptable.games.rpg.rules.play.referee import Referee
from warptable.games.rpg.rules.play.stage import Attack, Condition, Figure, Stage
from warptable.games.rpg.rules.revisions import NEWEST

END = ("end",)


class Fight(Game[Options, Stage]):
    id = title = "fight"
    state_type = Stage
    event_type = PlayEvent
    turn_topic = "turn"

    def __init__(
        self,
        players: tuple[str, ...],
        options: Options,
        library: Library,
        stage: Stage,
        revision: int = NEWEST,
    ) -> None:
        super().__init__(players, options)
        self.library, self._opening, self._revision = library, stage, revision

    def referee(self, stage: Stage) -> Referee:
        return Referee(self.library, self.options, stage, self._revision)

    def opening(self) -> Stage:
        return self._opening

    def prompt(self, stage: Stage) -> Prompt | None:
        if not (asked := question(stage)):
            return None
        topic, figure = asked
        if topic == "turn":
            return self.ask_for(
                figure, "choice", topic, tuple(_options(self.referee(stage), figure))
            )
        return self.ask_for(figure, "chance", topic, DIE)

    def ask_for(
        self, figure: Figure | None, kind: Kind, topic: str, options: tuple[Answer, ...]
    ) -> Prompt:
        """Whoever plays this figure is asked, and the GM plays all the rest."""
        seat = figure.seat if figure else None
        return self.ask(kind, topic, seat, options, is_for_the_host=seat is None)

    def read(self, stage: Stage, prompt: Prompt, answer: object) -> Answer:
        if prompt.topic != "turn":
            return super().read(stage, prompt, answer)
        if not isinstance(answer, list | tuple) or any(type(p) not in (str, int) for p in answer):
            raise MalformedAnswerError(
                f"A turn takes a list such as {quote(prompt.options[0])}, not {quote(answer)}."
            )
        return tuple(answer)

    def step(self, stage: Stage, answer: Answer) -> tuple[Stage, list[Event]]:
        ref, asked = self.referee(stage), question(stage)
        assert asked
        topic, figure = asked
        if ref.battle.attack and topic == "attack":
            attacks.roll(ref, ref.battle.attack, answer)
        elif topic == "turn":
            _take(ref, figure, answer)
        else:
            turns.roll_initiative(ref, figure, answer)
        turns.carry_on(ref)
        ref.cap()
        return ref.stage, ref.events

    def winners(self, stage: Stage) -> tuple[int, ...]:
        """Alone, its two seats are the party and the enemy."""
        sides = stage.sides_standing if turns.is_decided(stage) else set()
        return tuple(seat for seat, side in enumerate(("party", "enemy")) if side in sides)

    def player_summary(self, stage: Stage, seat: int) -> dict[str, Any]:
        return {}


def question(stage: Stage) -> tuple[str, Figure] | None:
    battle = stage.battle
    if battle is None or turns.is_decided(stage):
        return None
    if battle.attack:
        return "attack", stage.named[battle.attack.who]
    if figure := turns.to_roll(stage):
        return "dice-off" if figure.initiative else "initiative", figure
    assert battle.turn
    return "turn", stage.named[battle.turn]


def _options(ref: Referee, figure: Figure) -> Iterator[Answer]:
    for action in actions.actions_of(ref, figure):
        if actions.why_not_use(ref, figure, action):
            continue
        names = [target.name for target in actions.targets(ref, figure, action)]
        for name in names if action.is_aimed else [""] * bool(names):
            for amount in actions.amounts(ref, figure, action):
                yield (action.kind, action.entry.id, name, *([amount] if amount else []))
    yield from (("drop", condition.status.id) for condition in _droppable(ref, figure))
    yield from (("move", *square) for square in moving.reach(ref, figure))
    yield END


def _droppable(ref: Referee, figure: Figure) -> list[Condition]:
    has_begun = ref.battle.has_acted or ref.battle.has_moved
    return [] if has_begun else [each for each in figure.conditions if each.status.optional]


def _take(ref: Referee, figure: Figure, answer: Answer) -> None:
    match answer:
        case ("ability" | "item" as kind, str(wanted), str(target), *rest) if len(rest) < 2:
            amount = rest[0] if rest else 0
            action = actions.find_action(ref, figure, kind, wanted)
            reached = actions.aim(ref, figure, action, target, amount)
            if action.usage.is_attack:
                target = reached[0].name if action.is_aimed else ""
                attack = Attack(
                    who=figure.name, kind=kind, action=action.entry.id, target=target, amount=amount
                )
                ref.change_battle(attack=attack)
            else:
                actions.help_with(ref, figure, action, reached, amount)
        case ("move", int(x), int(y)):
            moving.move(ref, figure, (x, y))
        case ("drop", str(status)):
            found = ref.library.resolve(("statuses",), status)
            if all(each.status.id != found for each in _droppable(ref, figure)):
                raise IllegalAnswerError(f"{figure.name} cannot end {quote(status)} now.")
            ref.end_conditions(figure.name, lambda condition: condition.status.id == found)
        case ("end",):
            turns.pass_turn(ref)
        case _:
            raise MalformedAnswerError(f"{quote(answer)} is nothing that can be done on a turn.")
