"""The race on a screen."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import ClassVar

from msgspec.structs import replace

from warptable.engine.game import Event
from warptable.engine.prompts import Prompt
from warptable.engine.wording import count, whole_number
from warptable.games.world.rules import events as did
from warptable.games.world.rules.game import World
from warptable.games.world.rules.mistakes import doubts
from warptable.games.world.rules.route import COIN
from warptable.games.world.rules.state import Move, Race
from warptable.games.world.rules.turns import lead
from warptable.games.world.screens import narration, story
from warptable.games.world.screens.drawing.board import Board
from warptable.games.world.screens.drawing.crowds import Stand, crowd_on
from warptable.games.world.screens.drawing.layout import is_laid_out, layout_of
from warptable.games.world.screens.goal import goal_of
from warptable.games.world.screens.show import WorldShow
from warptable.kit.cues import Cue, Leg, Point, Sound, Travel
from warptable.kit.forms import Form
from warptable.kit.presenter import Line, Presenter, Standing


class WorldPresenter(Presenter[World, Race]):
    throws: ClassVar = {"order": "Die", "move": "Die", "coin": "Coin"}
    roster_rules = (18, 19, 20)
    show_type = WorldShow

    @property
    def board(self) -> Board:
        return Board(self.game.overworld, self.game.route)

    def slow_preparation(self) -> Callable[[], object] | None:
        overworld = self.game.overworld
        return None if is_laid_out(overworld) else partial(layout_of, overworld)

    def doubts(self) -> Iterator[str]:
        return (each.text for each in doubts(self.game.overworld))

    @property
    def view_box(self) -> str:
        return layout_of(self.game.overworld).view_box

    def task(self, race: Race, prompt: Prompt) -> str:
        if race.move is None:
            return "roll to see who starts" if race.roll_off else "roll the die"
        tile = self.game.tiles[race.move.tile]
        if prompt.topic == "coin":
            return f"flip the coin at {tile.name}"
        if tile.kind == "door":
            boss = self.game.overworld.map.boss
            return f"play {tile.name} and {f'beat {boss}' if boss else 'clear it to win'}"
        if not tile.secret:
            return f"play {tile.name}"
        way = self.game.route.way_out(race.move.tile, race.move.coin)
        return f"play {tile.name} and reach the {way.exit.upper()} exit"

    def hint(self, race: Race, prompt: Prompt) -> str:
        if race.roll_off:
            return "The highest roll goes first."
        if race.move is None:
            return f"Setting out from {self.game.tiles[race.racer.space].name}."
        if prompt.topic == "coin":
            ways = ((coin, self.game.route.way_out(race.move.tile, coin)) for coin in COIN)
            return " ".join(
                f"{coin.capitalize()}: {self.game.tiles[way.to].name}." for coin, way in ways
            )
        return self._stakes(race, race.move)

    def tell(self, event: Event) -> Iterator[Line]:
        return narration.tell(self.game, event)

    def story(self, events: Sequence[Event]) -> Iterator[Line]:
        return story.story(self.game, events)

    def standings(self, race: Race) -> list[Standing]:
        to_go = self.game.route.steps_to_go
        standings = [
            Standing(
                seat,
                place=self.game.tiles[race.pawn(seat)].name,
                score=f"♥ {racer.lives}",
                progress=1 - to_go[race.pawn(seat)] / max(to_go.values()),
                out=not racer.lives,
            )
            for seat, racer in enumerate(race.racers)
        ]
        if race.attendance.is_time_called:
            return self._standings_on_time(race, standings)
        return sorted(
            standings, key=lambda s: (s.seat not in race.winners, s.out, to_go[race.pawn(s.seat)])
        )

    def cues(self, event: Event) -> Iterator[Cue]:
        match event:
            case did.Walked(seat, path) | did.WentOn(seat, path):
                legs = (
                    Leg(self.spot(end), "warp" if self._is_warp(start, end) else "hop")
                    for start, end in pairwise(path)
                )
                yield Travel(f"pawn-{seat}", self.spot(path[0]), tuple(legs))
            case (
                did.SentBack(seat, tile, back_to)
                | did.WentOut(seat, tile, back_to)
                | did.TurnVoided(seat, tile, back_to)
                | did.Overshot(seat, tile, _, back_to)
            ):
                yield Travel(f"pawn-{seat}", self.spot(tile), (Leg(self.spot(back_to), "slide"),))
            case did.GainedLives():
                yield Sound("bonus")
            case did.Cleared():
                yield Sound("good")
            case did.Died():
                yield Sound("bad")
            case did.Won():
                yield Sound("win")

    def roll_label(self, prompt: Prompt) -> str:
        return "Flip the coin" if prompt.topic == "coin" else "Roll the die"

    def read_form(self, form: Form) -> object:
        result = super().read_form(form)
        return with_one_ups(result, form["one_ups"]) if form.get("one_ups") else result

    def pawns(self, race: Race) -> dict[int, Stand]:
        """Where to draw each pawn, and how large."""
        tiles = [race.pawn(seat) for seat in range(len(race.racers))]
        layout = layout_of(self.game.overworld)
        crowds = {tile: iter(crowd_on(layout, tile, tiles.count(tile))) for tile in set(tiles)}
        return {seat: next(crowds[tile]) for seat, tile in enumerate(tiles)}

    def spot(self, tile: str) -> Point:
        return layout_of(self.game.overworld).spots[tile].at

    def _is_warp(self, start: str, end: str) -> bool:
        return self.game.tiles[start].is_free and self.game.tiles[end].is_free

    def _standings_on_time(self, race: Race, standings: list[Standing]) -> list[Standing]:
        """In the last round, they show and follow what will decide it."""
        route, goal = self.game.route, goal_of(self.game).place
        standings = sorted(
            standings,
            key=lambda s: (s.seat in race.winners, not s.out, lead(route, race, s.seat)),
            reverse=True,
        )
        steps = (route.fewest_steps[race.racers[each.seat].space] for each in standings)
        return [
            replace(each, place=f"{left} from {goal} · {each.place}") if left else each
            for each, left in zip(standings, steps, strict=True)
        ]

    def _stakes(self, race: Race, move: Move) -> str:
        if race.racer.lives == 1:
            stakes = "This is the last life!"
        elif spare := self.game.options.attempts - move.deaths - 1:
            stakes = f"{count(spare, 'more try', 'more tries')} after this one."
        else:
            stakes = f"Die, and it is back to {self.game.tiles[race.racer.space].name}."
        return stakes + (
            " Wrong exit? Play it again, free." if self.game.tiles[move.tile].secret else ""
        )


def with_one_ups(result: object, typed: str) -> object:
    return {"result": result, "one_ups": whole_number(typed)}
