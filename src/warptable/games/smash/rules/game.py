"""The game, in the order of an evening. Rule numbers are those of rulebook.md.

What is asked next is what the state still lacks: a track, picks, a stage, fighters, a result.
Striking a stage (rule 23) is the answer `{"strike": stage}`, given in place of a result.
"""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from warptable.engine.capabilities.answers import FollowUps, HostOnlyAnswers
from warptable.engine.capabilities.revisions import Revisions
from warptable.engine.capabilities.roster import Roster
from warptable.engine.game import Event, Game
from warptable.engine.prompts import Answer, Prompt
from warptable.games.smash.rules import events as did
from warptable.games.smash.rules.editions import EDITIONS
from warptable.games.smash.rules.lists import item_list, stage_list
from warptable.games.smash.rules.moving import Runner, Stride
from warptable.games.smash.rules.names import read_choice, read_strike
from warptable.games.smash.rules.options import Options
from warptable.games.smash.rules.results import Result, placings, read_result
from warptable.games.smash.rules.settings import settle
from warptable.games.smash.rules.state import Race


class Smash(
    Game[Options, Race], Roster[Options, Race], Revisions[Race], HostOnlyAnswers, FollowUps
):
    id = "smash"
    player_counts = range(2, 9)
    options_type = Options
    state_type = Race
    event_type = did.RaceEvent
    turn_topic = "result"
    follow_up_topics = frozenset(("shuffle", "stage"))

    def __init__(self, players: tuple[str, ...], options: Options) -> None:
        super().__init__(players, options)
        self.settings = settle(options, len(players))
        picks = self.settings.picks * len(players)
        self.item_list = item_list(self.settings.edition.items, options.items, picks)
        self.stage_list = stage_list(self.settings.stages, options.stage_list, picks)
        self._has_lists = bool(self.item_list.picks or self.stage_list.picks)
        self._spaces_to_shuffle = self.settings.course.random if options.shuffle else 0

    @classmethod
    def players_for(cls, options: Options) -> range:
        if one_each := options.moves or options.head_starts:
            return range(len(one_each), len(one_each) + 1)
        return range(2, EDITIONS[options.edition].most_players + 1)

    def opening(self) -> Race:
        """Rules 4 and 28."""
        return self._next_in_order(Race(tuple(map(Runner, self.settings.starts))), None, [])

    def prompt(self, race: Race) -> Prompt | None:
        if race.winners:
            return None
        if self.is_shuffling(race):
            placed = set(race.shuffled)
            left = tuple(name for name in self.settings.fighters if name not in placed)
            return self.ask("chance", "shuffle", None, left)
        if pick := self._next_pick(race):
            return self._ask_or_draw(race, *pick)
        if race.stage is None:
            return self._ask_or_draw(race, "stage", race.loser, self.stages(race))
        if undrawn := self._to_draw_for(race):
            return self.ask("chance", "fighter", undrawn[0], self.settings.fighters)
        return self.ask("report", "result", None, self.in_the_match(race))

    def read(self, race: Race, prompt: Prompt, answer: object) -> Answer:
        if prompt.topic != "result":
            if isinstance(answer, str):
                return read_choice(self.settings.edition, race, prompt, answer)
            return super().read(race, prompt, answer)
        if isinstance(answer, dict) and answer.keys() == {"strike"}:
            return read_strike(race, self.stages(race), answer["strike"])
        return read_result(answer, prompt.options, self.players)

    def is_for_the_host(self, answer: Answer) -> bool:
        return isinstance(answer, dict)

    def step(self, race: Race, answer: Answer) -> tuple[Race, list[Event]]:
        events: list[Event] = []
        if isinstance(answer, tuple):
            return self._finish_match(race, answer, events), events
        if isinstance(answer, dict):
            return self._strike(race, answer["strike"], events), events
        if self.is_shuffling(race):
            return self._shuffle_in(race, answer, events), events
        return self._name(race, answer, events), events

    def winners(self, race: Race) -> tuple[int, ...]:
        return race.winners

    def player_summary(self, race: Race, seat: int) -> dict[str, Any]:
        space = race.runners[seat].space
        is_undrawn = len(race.shuffled) <= space < self._spaces_to_shuffle
        return {"space": space, "fighter": None if is_undrawn else self.track(race)[space]}

    def table_summary(self, race: Race) -> dict[str, Any]:
        return {"items": self.items(race), "stages": self.stages(race), "stage": race.stage}

    @property
    def present_counts(self) -> range:
        return range(2, self.settings.edition.most_players + 1)

    def seat_latecomer(self, race: Race, seat: int, events: list[Event]) -> Race:
        """Rule 24."""
        space = min(race.runners[each].space for each in self.present(race) if each != seat)
        events.append(did.SetOutLate(seat, space, _shuffled_onto(race, space)))
        return replace(race, runners=(*race.runners, Runner(space)))

    def after_leaving(self, race: Race, seat: int, events: list[Event]) -> Race:
        """Rule 25: their count of last places starts afresh."""
        afresh = Runner(race.runners[seat].space)
        return replace(race, runners=(*race.runners[:seat], afresh, *race.runners[seat + 1 :]))

    def options_for_seats(self, seats: Sequence[int]) -> Options:
        """Rule 25: `moves` gives way if its length does not fit. A latecomer has no head start."""
        fits = len(self.options.moves or ()) == len(seats)
        ahead = dict(enumerate(self.settings.starts))
        starts = tuple(ahead.get(seat, 0) for seat in seats)
        return replace(
            self.options,
            moves=self.options.moves if fits else None,
            head_starts=starts if any(starts) else None,
        )

    def is_shuffling(self, race: Race) -> bool:
        return len(race.shuffled) < self._spaces_to_shuffle

    def track(self, race: Race) -> tuple[str, ...]:
        """The name of each space, with whatever the shuffle has drawn."""
        return race.shuffled + self.settings.track[len(race.shuffled) :]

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
        track = self.track(race) if race.shuffled else self.settings.track
        tile = track[race.runners[seat].space]
        return dict(race.drawn).get(seat, tile) if race.drawn else tile

    def in_the_match(self, race: Race) -> tuple[str, ...]:
        """Rule 25: a result ranks those present."""
        if not race.attendance.away:
            return self.players
        return tuple(self.players[seat] for seat in self.present(race))

    def _next_pick(self, race: Race) -> tuple[str, int, tuple[str, ...]] | None:
        """Rules 18 and 24: round those who began, one each a lap, items before stages."""
        if not self._has_lists:
            return None
        if items := self.item_list.to_pick(race.item_picks):
            return "item-pick", len(race.item_picks) % len(self.starters), items
        if stages := self.stage_list.to_pick(race.stage_picks):
            return "stage-pick", len(race.stage_picks) % len(self.starters), stages
        return None

    def _ask_or_draw(
        self, race: Race, topic: str, seat: int | None, names: tuple[str, ...]
    ) -> Prompt:
        """Rule 25: with nobody here to pick, it is drawn."""
        picker = _if_here(race, seat)
        return self.ask("chance" if picker is None else "choice", topic, picker, names)

    def _to_draw_for(self, race: Race) -> list[int]:
        """Rule 6: the seats that still need a fighter."""
        if self.settings.edition.random_pick:
            return []
        drawn = dict(race.drawn)
        return [s for s in self.present(race) if self.is_on_random(race, s) and s not in drawn]

    def _shuffle_in(self, race: Race, fighter: str, events: list[Event]) -> Race:
        """Rule 27: the next space's fighter. Those that `length` would cut are never drawn."""
        race = replace(race, shuffled=(*race.shuffled, fighter))
        if not self.is_shuffling(race):
            events.append(did.Shuffled(race.shuffled))
        return race

    def _name(self, race: Race, name: str, events: list[Event]) -> Race:
        """Take a pick, a stage or a drawn fighter."""
        if pick := self._next_pick(race):
            topic, seat, _ = pick
            if topic == "item-pick":
                events.append(did.PickedItem(seat, name, seat in race.attendance.away))
                race = replace(race, item_picks=(*race.item_picks, name))
            else:
                events.append(did.PickedStage(seat, name, seat in race.attendance.away))
                race = replace(race, stage_picks=(*race.stage_picks, name))
            return self._next_in_order(race, None, events)
        if race.stage is None:
            events.append(did.StageChosen(name, _if_here(race, race.loser)))
            return replace(race, stage=name)
        seat = self._to_draw_for(race)[0]
        events.append(did.FighterDrawn(seat, name))
        return replace(race, drawn=(*race.drawn, (seat, name)))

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
        """Rules 8 to 13, 25 and 26."""
        placed = placings(result, self.players)
        first, course = placed[0][0], self.settings.course.for_players(len(placed))
        over = self.is_on_random(race, first)
        runners = list(race.runners)
        for seat, place, tied in placed:
            runner, fighter = runners[seat], self.fighter(race, seat)
            stride = Stride(runner, 0, False, ()) if over else course.stride(runner, place)
            runners[seat], steps, mercy, path = stride
            onto = _shuffled_onto(race, runners[seat].space) if race.shuffled else None
            events.append(
                did.Placed(seat, fighter, place, tied, runner.space, steps, mercy, path, onto)
            )
        if over:
            events.append(did.Won(first))
            return replace(race, winners=(first,))
        if race.attendance.is_time_called:
            return _end_on_time(replace(race, runners=tuple(runners)), placed, events)

        loser = None
        if self.options.stages == "losers-pick":
            loser = min(seat for seat, place, _ in placed if place == placed[-1][1])
        moved = replace(race, runners=tuple(runners), stage=None, loser=loser, drawn=())
        return self._next_in_order(moved, race.stage, events)


def _end_on_time(race: Race, placed: list[tuple[int, int, bool]], events: list[Event]) -> Race:
    """Rule 26: the furthest along wins, and then whoever placed better."""
    leads = {seat: (race.runners[seat].space, -place) for seat, place, _ in placed}
    winners = tuple(seat for seat in sorted(leads) if leads[seat] == max(leads.values()))
    events += (did.Won(seat, is_on_time=True) for seat in winners)
    return replace(race, winners=winners, drawn=())


def _shuffled_onto(race: Race, space: int) -> str | None:
    return race.shuffled[space] if space < len(race.shuffled) else None


def _if_here(race: Race, seat: int | None) -> int | None:
    return None if seat in race.attendance.away else seat
