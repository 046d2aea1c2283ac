"""The game, in the order of an evening. Rule numbers are those of rulebook.md.

What is asked next follows from what the state still lacks: picks, a stage, fighters, a result.
Striking a stage (rule 23) is the answer `{"strike": stage}`, given in place of a result.
"""

from typing import Any

from msgspec.structs import replace

from warptable.engine.errors import IllegalAnswerError
from warptable.engine.game import Event, Game
from warptable.engine.names import matching
from warptable.engine.prompts import Answer, Kind, Prompt
from warptable.engine.wording import quote, suggestion
from warptable.games.smash.rules import events as did
from warptable.games.smash.rules.editions import EDITIONS, SMASH_BALL
from warptable.games.smash.rules.lists import item_list, stage_list
from warptable.games.smash.rules.moving import Runner, Stride
from warptable.games.smash.rules.options import Options
from warptable.games.smash.rules.results import Result, placings, read_result
from warptable.games.smash.rules.settings import settle
from warptable.games.smash.rules.state import Race
from warptable.games.smash.slippi.verdicts import Slippi


class Smash(Game[Options, Race]):
    id = "smash"
    title = "The Character Race"
    pitch = "The Smash Bros. select screen is the board. Play who you stand on, and win to move."
    needs = "any edition of Super Smash Bros"
    player_counts = range(2, 9)
    options_type = Options
    state_type = Race
    event_type = did.RaceEvent
    turn_topic = "result"
    turn_names = ("match", "matches")
    lab = "warptable.games.smash.lab:SmashModel"
    presenter = "warptable.games.smash.screens.presenter:SmashPresenter"

    def __init__(self, players: tuple[str, ...], options: Options) -> None:
        super().__init__(players, options)
        self.settings = settle(options, len(players))
        picks = self.settings.picks * len(players)
        self.item_list = item_list(self.settings.edition.items, options.items, picks)
        self.stage_list = stage_list(self.settings.stages, options.stage_list, picks)
        self._has_lists = bool(self.item_list.picks or self.stage_list.picks)

    @classmethod
    def players_for(cls, options: Options) -> range:
        if options.moves:
            return range(len(options.moves), len(options.moves) + 1)
        return range(2, EDITIONS[options.edition].most_players + 1)

    def opening(self) -> Race:
        """Rule 4."""
        return self._next_in_order(Race((Runner(),) * len(self.players)), None, [])

    def prompt(self, race: Race) -> Prompt | None:
        if race.winner is not None:
            return None
        if pick := self._next_pick(race):
            return pick
        if race.stage is None:
            kind: Kind = "chance" if race.loser is None else "choice"
            return self.ask(kind, "stage", race.loser, self.stages(race))
        if undrawn := self._to_draw_for(race)[len(race.drawn) :]:
            return self.ask("chance", "fighter", undrawn[0], self.settings.fighters)
        return self.ask("report", "result", None, self.players)

    def read(self, race: Race, prompt: Prompt, answer: object) -> Answer:
        if prompt.topic != "result":
            if isinstance(answer, str):
                return self._read_name(race, prompt, answer)
            return super().read(race, prompt, answer)
        if isinstance(answer, dict) and answer.keys() == {"strike"}:
            return self._read_strike(race, answer["strike"])
        return read_result(answer, self.players)

    def is_for_the_host(self, answer: Answer) -> bool:
        return isinstance(answer, dict)

    def witness(self) -> Slippi | None:
        return Slippi(self) if self.options.edition == "melee" else None

    def step(self, race: Race, answer: Answer) -> tuple[Race, list[Event]]:
        events: list[Event] = []
        if isinstance(answer, tuple):
            return self._finish_match(race, answer, events), events
        if isinstance(answer, dict):
            return self._strike(race, answer["strike"], events), events
        return self._name(race, answer, events), events

    def winners(self, race: Race) -> tuple[int, ...]:
        return () if race.winner is None else (race.winner,)

    def player_summary(self, race: Race, seat: int) -> dict[str, Any]:
        space = race.runners[seat].space
        return {"space": space, "fighter": self.settings.track[space]}

    def table_summary(self, race: Race) -> dict[str, Any]:
        return {"items": self.items(race), "stages": self.stages(race), "stage": race.stage}

    def items(self, race: Race) -> tuple[str, ...]:
        return self.item_list.allowed(race.item_picks)

    def stages(self, race: Race) -> tuple[str, ...]:
        if not race.stage_picks and not race.struck and not self.stage_list.picks_allow:
            return self.settings.stages  # The usual case, and it is asked before every match.
        return tuple(s for s in self.stage_list.allowed(race.stage_picks) if s not in race.struck)

    def is_on_random(self, race: Race, seat: int) -> bool:
        return race.runners[seat].space == self.settings.course.random

    def fighter(self, race: Race, seat: int) -> str:
        """Who this seat plays in the coming match."""
        tile = self.settings.track[race.runners[seat].space]
        if not race.drawn:
            return tile
        return dict(zip(self._to_draw_for(race), race.drawn, strict=False)).get(seat, tile)

    def _next_pick(self, race: Race) -> Prompt | None:
        """Rule 18: round the table, one each a lap, items before stages."""
        if not self._has_lists:
            return None
        if items := self.item_list.to_pick(race.item_picks):
            return self.ask("choice", "item-pick", len(race.item_picks) % len(self.players), items)
        if stages := self.stage_list.to_pick(race.stage_picks):
            seat = len(race.stage_picks) % len(self.players)
            return self.ask("choice", "stage-pick", seat, stages)
        return None

    def _to_draw_for(self, race: Race) -> list[int]:
        """Rule 6."""
        if self.settings.edition.random_pick:
            return []
        return [seat for seat in range(len(self.players)) if self.is_on_random(race, seat)]

    def _name(self, race: Race, name: str, events: list[Event]) -> Race:
        """Take a pick, a stage or a drawn fighter."""
        if pick := self._next_pick(race):
            assert pick.seat is not None
            if pick.topic == "item-pick":
                events.append(did.PickedItem(pick.seat, name))
                race = replace(race, item_picks=(*race.item_picks, name))
            else:
                events.append(did.PickedStage(pick.seat, name))
                race = replace(race, stage_picks=(*race.stage_picks, name))
            return self._next_in_order(race, None, events)
        if race.stage is None:
            events.append(did.StageChosen(name, race.loser))
            return replace(race, stage=name)
        events.append(did.FighterDrawn(self._to_draw_for(race)[len(race.drawn)], name))
        return replace(race, drawn=(*race.drawn, name))

    def _next_in_order(self, race: Race, after: str | None, events: list[Event]) -> Race:
        """Rule 21: under In Order nobody is asked for a stage."""
        if self.options.stages != "in-order" or self._next_pick(race):
            return race
        every, allowed = self.settings.stages, self.stages(race)
        later = every[every.index(after) + 1 :] if after else every
        stage = next((stage for stage in later if stage in allowed), allowed[0])
        events.append(did.StageChosen(stage, None))
        return replace(race, stage=stage)

    def _strike(self, race: Race, stage: str, events: list[Event]) -> Race:
        """Rule 23."""
        events.append(did.StageStruck(stage))
        race = replace(race, struck=(*race.struck, stage), stage=None)
        return self._next_in_order(race, stage, events)

    def _finish_match(self, race: Race, result: Result, events: list[Event]) -> Race:
        """Rules 8 to 13."""
        placed = list(placings(result, self.players))
        first = placed[0][0]
        over = self.is_on_random(race, first)
        runners = list(race.runners)
        for seat, place, tied in placed:
            runner, fighter = runners[seat], self.fighter(race, seat)
            stride = (
                Stride(runner, 0, False, ()) if over else self.settings.course.stride(runner, place)
            )
            runners[seat], steps, mercy, path = stride
            events.append(did.Placed(seat, fighter, place, tied, runner.space, steps, mercy, path))
        if over:
            events.append(did.Won(first))
            return replace(race, winner=first)

        loser = None
        if self.options.stages == "losers-pick":
            loser = min(seat for seat, place, _ in placed if place == placed[-1][1])
        moved = replace(race, runners=tuple(runners), stage=None, loser=loser, drawn=())
        return self._next_in_order(moved, race.stage, events)

    def _read_name(self, race: Race, prompt: Prompt, typed: str) -> str:
        for name in matching(typed, prompt.options):
            return name
        edition = self.settings.edition
        what = prompt.topic.removesuffix("-pick")
        for name in matching(typed, {"item": edition.items, "stage": edition.stages}.get(what, ())):
            if name == SMASH_BALL:
                raise IllegalAnswerError("The Smash Ball is always on, so nobody picks it.")
            if prompt.topic != "stage" and name in race.item_picks + race.stage_picks:
                raise IllegalAnswerError(f"{name} has been picked already.")
            raise IllegalAnswerError(f"{name} is not on this game's list.")
        hint = suggestion(typed, prompt.options)
        raise IllegalAnswerError(f"There is no {what} {quote(typed)} to choose. {hint}")

    def _read_strike(self, race: Race, typed: object) -> Answer:
        assert race.stage
        if not isinstance(typed, str) or not matching(typed, [race.stage]):
            raise IllegalAnswerError(f"Only this match's stage, {race.stage}, can be struck.")
        if len(self.stages(race)) == 1:
            raise IllegalAnswerError(
                f"{race.stage} is the only stage left, so it cannot be struck."
            )
        return {"strike": race.stage}
